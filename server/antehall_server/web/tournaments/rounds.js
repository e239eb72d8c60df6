/** The tables of one round at a time. */

/** @import { Tournament } from "./data.js" */

import { h } from "../lib/dom.js";
import { savedPlayerId } from "../state/saved-games.js";
import { roundOf } from "./data.js";
import { roundChoices } from "./parts.js";
import { emptyCard, tableCard } from "./table-card.js";
import { words } from "./words.js";

/** @type {number | undefined} With none, the page follows the latest. */
let chosenRound;

/** @param {Tournament} tournament */
export function rounds(tournament) {
  const latest = tournament.round;
  const shown = Math.min(chosenRound ?? latest, latest);
  const round = roundOf(tournament, shown);
  const choices = roundChoices(latest, shown, (number) => {
    chosenRound = number === latest ? undefined : number;
  });
  const isMine = (/** @type {{ players: readonly string[] }} */ { players }) =>
    Number(players.includes(savedPlayerId()));
  const tables = [...(round?.tables ?? [])].sort((one, other) => isMine(other) - isMine(one));
  return [
    h("div.round-head", h("h2", words.round(shown)), latest > 1 && choices),
    !round && h("p.resuming", words.loading),
    h(
      "div.table-cards",
      { key: shown },
      tables.map((table) => tableCard(tournament, shown, table)),
      round?.byes.map(({ playerId }) => emptyCard(tournament, [playerId], words.bye)),
    ),
  ];
}
