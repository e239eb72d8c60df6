/** A knockout from its first round to the final, with lines from each table to the next. */

/** @import { Tournament } from "./data.js" */

import { h } from "../lib/dom.js";
import { roundOf } from "./data.js";
import { roundChoices } from "./parts.js";
import { emptyCard, tableCard } from "./table-card.js";
import { words } from "./words.js";

/** A large bracket leaves out its past rounds, which would make it very tall, until asked. */
const ALWAYS_SHOWN = 3;

/** @type {number | undefined} */
let chosenFirst;

/** @param {Tournament} tournament */
export function bracket(tournament) {
  const { tableSize, round: latest, rounds = latest } = tournament;
  const lastFirst = Math.max(1, Math.min(latest, rounds - ALWAYS_SHOWN + 1));
  const first = Math.min(chosenFirst ?? lastFirst, lastFirst);
  const choices = roundChoices(lastFirst, first, (number) => {
    chosenFirst = number === lastFirst ? undefined : number;
  });
  const columns = range(first, rounds - first + 1).map((round) => {
    const slots = range(1, tableSize ** (rounds - round));
    // A group is the tables whose winners meet in the next round.
    const groups = range(0, Math.ceil(slots.length / tableSize)).map((group) =>
      h(
        "div.bracket-group",
        slots
          .slice(group * tableSize, (group + 1) * tableSize)
          .map((number) => h("div.bracket-slot", slot(tournament, round, number))),
      ),
    );
    const title = round === rounds ? words.final : words.round(round);
    return h("section.bracket-round", h("h2", title), groups);
  });
  const scrolling = { role: "group", "aria-label": words.tabs.bracket, tabindex: 0 };
  return [
    lastFirst > 1 && h("div.round-head", h("span.muted", words.fromRound), choices),
    h("div.bracket", { ...scrolling, key: first, vars: { size: tableSize } }, columns),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {number} number
 */
function slot(tournament, round, number) {
  const { table, bye } = occupant(tournament, round, number);
  if (table) return tableCard(tournament, round, table);
  if (bye) return emptyCard(tournament, [bye.playerId], words.bye);
  if (round <= tournament.round) return emptyCard(tournament, [undefined]);
  const { tableSize } = tournament;
  const coming = range((number - 1) * tableSize + 1, tableSize).map((earlier) => {
    const { table, bye } = occupant(tournament, round - 1, earlier);
    return table?.winner ?? bye?.playerId;
  });
  return emptyCard(tournament, coming);
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {number} number
 */
function occupant(tournament, round, number) {
  const { tables = [], byes = [] } = roundOf(tournament, round) ?? {};
  const isThere = (/** @type {{ table: number }} */ { table }) => table === number;
  return { table: tables.find(isThere), bye: byes.find(isThere) };
}

/**
 * @param {number} first
 * @param {number} length
 */
function range(first, length) {
  return Array.from({ length }, (_, index) => first + index);
}
