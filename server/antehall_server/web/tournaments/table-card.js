/** One table of a round, with its result and the ways to see its game. */

/** @import { TournamentTable } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { Tournament } from "./data.js" */

import { actionButton, button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { formatShort } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { join } from "../state/rooms.js";
import { savedPlayerId } from "../state/saved-games.js";
import { text } from "../text/index.js";
import { isOrganiser } from "./data.js";
import { entrantLabel } from "./parts.js";
import { askForResult } from "./questions.js";
import { words } from "./words.js";

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {TournamentTable} table
 */
export function tableCard(tournament, round, table) {
  const { players } = table;
  const note = noteOn(table);
  return h(
    "div.table-card",
    { key: table.table, class: { "is-mine": players.includes(savedPlayerId()) } },
    players.map((id) => line(tournament, id, table)),
    h(
      "div.card-foot",
      h("small", words.table(table.table), note && ` · ${note}`),
      viewingButton(tournament, table),
      mayCorrect(tournament, round) &&
        button(words.correct, () => askForResult(tournament, round, table), { look: "bare" }),
    ),
  );
}

/** @param {TournamentTable} table */
export function noteOn({ status, results, winner, corrected, timedOut }) {
  if (corrected) return words.corrected;
  if (results?.length === 0) return words.annulled;
  if (winner && results?.[1].place === 1) return words.byLot;
  return timedOut ? words.timedOut : words.tableStatus[status];
}

/**
 * For those who have no table: a bye, or in a bracket the players of a round to come.
 * @param {Tournament} tournament
 * @param {(string | undefined)[]} players
 * @param {string} [note]
 */
export function emptyCard(tournament, players, note) {
  const lines = players.map((id) =>
    h("div.card-line", id ? entrantLabel(tournament, id) : h("span.muted", "—")),
  );
  return h("div.table-card.is-empty", lines, note && h("div.card-foot", h("small", note)));
}

/**
 * @param {Tournament} tournament
 * @param {string} id
 * @param {TournamentTable} table
 */
function line(tournament, id, { results, winner }) {
  const { score, forfeit, place } = results?.find(({ playerId }) => playerId === id) ?? {};
  const result = id === winner ? "WIN" : place === 1 && !winner && !forfeit ? "DRAW" : "LOSE";
  const label = forfeit && result === "LOSE" ? words.forfeit : text.results.result[result];
  return h(
    "div.card-line",
    entrantLabel(tournament, id),
    score !== undefined && !forfeit && h("small", formatShort(score)),
    place && h(`span.result.is-${result}`, label),
  );
}

/**
 * @param {Tournament} tournament
 * @param {TournamentTable} table
 * @returns {Content}
 */
function viewingButton({ sameSeed }, { room, players, status, gameId }) {
  if (gameId) return h("a.button.bare", { href: urlOf(`/g/${gameId}`) }, words.replay);
  if (status === "finished") return null;
  if (players.includes(savedPlayerId())) {
    return actionButton(words.mySeat, () => join(room), { look: "bare" });
  }
  const options = { look: "bare", disabledReason: sameSeed && words.secret };
  return actionButton(text.invitation.watch, () => join(room, { spectate: true }), options);
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
function mayCorrect(tournament, round) {
  return isOrganiser(tournament) && (tournament.system === "swiss" || round === tournament.round);
}
