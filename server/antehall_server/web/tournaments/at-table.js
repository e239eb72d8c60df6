/** What a table's room shows of its tournament, before the game and after it. */

/** @import { TournamentSeating, View } from "../client/types.js" */

import { houseRulesButton } from "../components/house-rules-button.js";
import { roomOptions } from "../components/room-options.js";
import { h } from "../lib/dom.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { everyone, isLegal } from "../lib/players.js";
import { chatBox } from "../multiplayer/chat.js";
import { deckChoice, seat } from "../screens/lobby.js";
import { text } from "../text/index.js";
import { followedEntry } from "./followed.js";
import { backToTournament } from "./links.js";
import { countdown } from "./parts.js";
import { words } from "./words.js";

/**
 * It has no host, and starts by itself.
 * @param {View} view
 * @param {TournamentSeating} seating
 */
export function lobby(view, seating) {
  const { tournamentId, round, table, cancelled } = seating;
  const name = followedEntry(tournamentId)?.name;
  const players = everyone(view);
  const missing = view.options.seats - players.length;
  return h(
    "main.lobby.table-lobby",
    h(
      "div.lobby-panels",
      h(
        "div.panel",
        DEFAULT_FOCUS,
        h("h1", words.roundAndTable(round, table)),
        name && h("p.muted", h("bdi", name)),
        h("p.progress", { role: "status" }, progress(view, seating)),
        roomOptions(view),
        houseRulesButton(view),
      ),
      h(
        "section.panel.seating",
        h("h2", text.lobby.seats),
        !cancelled && isLegal(view, "chooseDeck") && deckChoice(view),
        h(
          "ul.seats",
          players.map((player) => seat(view, player)),
          missing > 0 && h("li.seat.is-empty", words.missing(missing)),
        ),
      ),
      h("section.panel", h("h2", text.chat.title), chatBox(view)),
    ),
    h("div.buttons", backToTournament(view, cancelled ? "gold" : "plain")),
  );
}

/**
 * @param {View} view
 * @param {TournamentSeating} seating
 */
export function resultsNote({ you, mode, secretUntil }, { tournamentId, round, table }) {
  const note = text.sentences(
    mode === "classic" && words.byScore,
    you && whatFollows(tournamentId),
    secretUntil && words.secret,
  );
  return h("p.muted", h("b", words.roundAndTable(round, table)), h("br"), note);
}

/** @param {string} id */
function whatFollows(id) {
  const entry = followedEntry(id);
  if (entry?.isOver) return words.finished;
  return entry && (entry.isPlaying ? words.nextTable : words.noNextTable);
}

/**
 * @param {View} view
 * @param {TournamentSeating} seating
 */
function progress({ startsAt }, { cancelled, noShowDeadline }) {
  if (cancelled) return words.cancelled;
  if (startsAt) return [words.startsIn, " ", countdown(startsAt)];
  return [words.waitingForPlayers, " ", countdown(noShowDeadline)];
}
