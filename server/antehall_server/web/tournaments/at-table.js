/** What a table's room shows of its tournament, before the game and after it. */

/** @import { TournamentSeating, TournamentTable, View } from "../client/types.js" */
/** @import { Tournament } from "./data.js" */

import { houseRulesButton } from "../components/house-rules-button.js";
import { roomOptions } from "../components/room-options.js";
import { h } from "../lib/dom.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { everyone, isLegal } from "../lib/players.js";
import { chatBox } from "../multiplayer/chat.js";
import { deckChoice, seat } from "../screens/lobby.js";
import { text } from "../text/index.js";
import { liveTournament, roundOf } from "./data.js";
import { followedEntry } from "./followed.js";
import { backToTournament } from "./links.js";
import { countdown, nameOf } from "./parts.js";
import { noteOn } from "./table-card.js";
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
        view.mode === "classic" && h("p.muted", words.byScore),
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
  const { tournament } = liveTournament(tournamentId);
  const played = tournament && roundOf(tournament, round)?.tables.find((it) => it.table === table);
  const isDecided = played?.status === "finished";
  const heading = [words.roundAndTable(round, table), isDecided && noteOn(played)];
  const note = text.sentences(
    tournament && isDecided && tableResult(tournament, played),
    mode === "classic" && !played?.corrected && words.byScore,
    you && tournament && whatFollows(tournament, you.playerId),
    secretUntil && words.secret,
  );
  return h("p.muted", h("b", heading.filter(Boolean).join(" · ")), h("br"), note);
}

/**
 * The tournament's own, which the organiser or a lot may have decided.
 * @param {Tournament} tournament
 * @param {TournamentTable} table
 */
function tableResult(tournament, { winner, results }) {
  if (winner) return words.tableWon(nameOf(tournament, winner));
  return results?.some(({ forfeit }) => !forfeit) && words.tableDrawn;
}

/**
 * @param {Tournament} tournament
 * @param {string} playerId
 */
function whatFollows({ status, byId }, playerId) {
  const mine = byId.get(playerId)?.status ?? "removed";
  const next = status === "finished" ? words.finished : mine === "active" && words.nextTable;
  return text.sentences(mine !== "active" && words.noNextTable[mine], next);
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
