/** House rules in words, as every seat reads them. */

/** @import { Start, StartJoker } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { entryDetails } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { formatMoney, formatNumber } from "../lib/format.js";
import { entries, lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { allItems, keyOf, LISTS, START_LISTS } from "./rules.js";
import { words } from "./words.js";

/** @param {{ bans?: string[], start?: Start, mods?: string[], endless?: boolean }} rules */
export function summary({ bans = [], start = {}, mods = [], endless }) {
  const items = new Map(allItems().map((item) => [item.key, item]));
  /** @type {(key: string, notes?: unknown[]) => Content} */
  const item = (key, notes = []) => {
    const found = items.get(key);
    const label = [found?.name ?? key, ...notes].filter(Boolean).join(" · ");
    return chip(label, found && (() => entryDetails(found.list, key)));
  };
  const modChip = (/** @type {string} */ key) =>
    chip(lookUp("mods", key).name, () => entryDetails("mods", key));
  const rows = [
    row(words.mods, mods.map(modChip)),
    row(words.position, [
      start.ante !== undefined && chip(text.blinds.ante(start.ante)),
      start.blind && chip(text.blinds.names[start.blind]),
      start.money !== undefined && chip(formatMoney(start.money)),
      endless && chip(words.endless),
    ]),
    row(words.firstBoss, [start.boss && item(start.boss)]),
    ...START_LISTS.map((name) => {
      const listed = start[name]?.map((each) => item(keyOf(each), notesOn(each)));
      return row(words.startLists[name], listed?.length === 0 ? [chip(words.none)] : listed);
    }),
    row(
      words.levels,
      Object.entries(start.levels ?? {}).map(([hand, level]) =>
        chip(`${text.hands[hand] ?? hand} ${text.levels.short(level)}`),
      ),
    ),
    start.cards && row(words.deckOf(start.cards.length), [cardList(start.cards)]),
    row(words.banned, banChips(bans, item)),
  ].filter(Boolean);
  return rows.length ? h("dl.rules-summary", rows) : h("p.muted", words.usualGame);
}

/**
 * A pool that is banned whole is one chip.
 * @param {string[]} bans
 * @param {(key: string) => Content} item
 */
function banChips(bans, item) {
  const left = new Set(bans);
  const whole = Object.keys(LISTS).filter(
    (list) => entries(list).length && entries(list).every(({ key }) => left.has(key)),
  );
  for (const list of whole) for (const { key } of entries(list)) left.delete(key);
  const singles = [...left].map((key) => item(key));
  return [...whole.map((list) => chip(words.allOf(words.lists[list]))), ...singles];
}

/** @param {string | StartJoker} written */
function notesOn(written) {
  if (typeof written === "string") return [];
  const { edition, eternal, rental, roundsLeft, value, rank, suit, sell, handsSince } = written;
  return [
    edition && lookUp("traits", edition).name,
    eternal && text.traits.eternal.name,
    rental && text.traits.rental.name,
    roundsLeft !== undefined && text.traits.perishable(roundsLeft).text,
    value !== undefined && `${text.items.now} ${formatNumber(Number(value))}`,
    rank && (text.cards.ranks[rank] ?? rank),
    suit && text.cards.suits[suit],
    sell !== undefined && text.items.sellFor(formatMoney(Number(sell))),
    handsSince && `${text.items.handsSince} ${handsSince}`,
  ];
}

/** @param {readonly string[]} cards */
function cardList(cards) {
  const counted = [...new Set(cards)].map((card) => {
    const count = cards.filter((other) => other === card).length;
    return count > 1 ? `${cardLabel(card)}×${count}` : cardLabel(card);
  });
  return h("small.card-list", counted.join(" "));
}

/**
 * With a suit's sign and the catalog's names, which need no English. A mistake stays as typed.
 * @param {string} written As in `KD:glass`.
 */
function cardLabel(written) {
  const [code, ...modifiers] = written.split(":");
  const names = modifiers.map((typed) => {
    const keys = [typed, `${typed}_card`, `${typed}_seal`];
    return entries("traits").find(({ key }) => keys.includes(key))?.name ?? typed;
  });
  const signed = code.replace(/[SHDC]$/, (suit) => "♠♥♦♣"["SHDC".indexOf(suit)]);
  return names.length ? `${signed} (${names.join(" · ")})` : signed;
}

/**
 * @param {string} label
 * @param {Content[]} [chips]
 */
function row(label, chips = []) {
  return chips.some(Boolean) && h("div", h("dt", label), h("dd", ...chips));
}

/**
 * @param {string} label
 * @param {() => Content} [tip]
 */
function chip(label, tip) {
  return h("span.chip", { tip, tabindex: tip && 0 }, label);
}
