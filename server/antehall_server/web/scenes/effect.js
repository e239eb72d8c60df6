/** What a consumable or a joker did, found by comparing the views before and after. */

/** @import { GameEvent, Item, View, You } from "../client/types.js" */
/** @import { EffectScene, Thing } from "./types.js" */

import { itemName } from "../components/describe.js";
import { formatMoney } from "../lib/format.js";
import { me } from "../lib/players.js";
import { entries, lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

const SHOWN_MS = 1700;
const PER_THING_MS = 200;
/** More than these of one kind of change are only counted. */
const MOST_THINGS = 6;
const CONSUMABLE_KINDS = /** @type {const} */ (["tarot", "planet", "spectral"]);

/**
 * @param {GameEvent[]} events The player's own.
 * @param {View} previous
 * @param {View} view
 * @returns {EffectScene | undefined}
 */
export function effectScene(events, previous, view) {
  const [before, after] = [previous.you, view.you];
  if (!before?.record || !after?.record || !isOneMove(before, after)) return;
  const used = usedConsumable(before, after);
  // In a shop, what a joker does could not be told from the purchase that set it off.
  const jokers = me(view)?.phase === "playing" ? actingJokers(events, before) : [];
  const sources = used ? [used] : jokers;
  if (!sources.length) return;

  const changes = changesOf(before, after, used);
  const notes = notesOf(before, after);
  // A joker acts as a round starts, which is also when a boss may shrink the hand.
  const { handSize = 0 } = after;
  if (used && handSize < (before.handSize ?? 0)) notes.push(words.handSize(handSize));
  if (!changes.length && !notes.length) {
    if (!used) return;
    notes.push(words.nothing);
  }
  const told = changes.map(({ label, things }) => words.change(label, things.map(thingName)));
  const ms = SHOWN_MS + changes.flatMap(({ things }) => things).length * PER_THING_MS;
  return {
    kind: "effect",
    sources,
    changes,
    notes,
    words: words.effect(sources.map(itemName), [...told, ...notes]),
    frames: [{ ms, item: jokers[0]?.item }],
  };
}

/**
 * @param {string} key Of the joker that let the run go on.
 * @param {View} view
 * @returns {EffectScene}
 */
export function rescueScene(key, view) {
  const joker = view.you?.jokers?.find((each) => each.key === key);
  return {
    kind: "effect",
    sources: [{ kind: "joker", key }],
    changes: [],
    notes: [words.saved],
    words: words.effect([lookUp("jokers", key).name], [words.saved]),
    frames: [{ ms: SHOWN_MS * 1.5, view, item: joker?.item, sound: "win" }],
  };
}

/** @param {Thing} thing */
export function thingName(thing) {
  const { kind, enhancement, edition, seal } = thing;
  const traits = [kind === "card" && enhancement, edition, seal].map(
    (key) => key && lookUp("traits", key).name,
  );
  return [...new Set([itemName(thing), ...traits])].filter(Boolean).join(" · ");
}

/**
 * After a lost connection, the views may lie many moves apart.
 * @param {You} before
 * @param {You} after
 */
function isOneMove(before, after) {
  return after.seq - before.seq <= 1;
}

/**
 * @param {You} before
 * @param {You} after
 * @returns {Thing | undefined}
 */
function usedConsumable(before, after) {
  const counts = Object.entries(after.record?.used ?? {});
  const [key] = counts.find(([each, count]) => count > (before.record?.used[each] ?? 0)) ?? [];
  const kind = CONSUMABLE_KINDS.find((it) => entries(`${it}s`).some((entry) => entry.key === key));
  return kind && { kind, key };
}

/**
 * @param {GameEvent[]} events
 * @param {You} before
 */
function actingJokers(events, { jokers = [] }) {
  const ids = events.map((event) => event.type === "jokerActed" && event.item);
  return jokers.filter(({ item }) => ids.includes(item));
}

/**
 * @param {You} before
 * @param {You} after
 * @param {Thing} [used]
 * @returns {EffectScene["changes"]}
 */
function changesOf(before, after, used) {
  // A boss that turns the jokers face down hides which of them are still there.
  const areJokersKnown = [before, after].every(({ jokers = [] }) => jokers.every(({ key }) => key));
  const [old, now] = [before, after].map((you) => holdings(you, areJokersKnown));
  const gone = [...old].filter(([id, { key }]) => !now.has(id) && key !== used?.key);
  const gained = [...now].filter(([id]) => !old.has(id));
  const altered = [...now].filter(
    ([id, thing]) => old.has(id) && marksOf(thing) !== marksOf(old.get(id)),
  );
  // A card with another rank or suit has another code.
  const areSameCards =
    before.record?.deckSize === after.record?.deckSize &&
    gone.length === gained.length &&
    gained.every(([, { kind }]) => kind === "card");
  /** @type {[label: string, found: [string, Thing][]][]} */
  const groups = [
    [areSameCards ? words.was : words.gone, gone],
    [areSameCards ? words.now : words.gained, gained],
    [words.now, altered],
  ];
  return groups
    .filter(([, found]) => found.length)
    .map(([label, found]) => ({
      label: found.length > MOST_THINGS ? `${label} ×${found.length}` : label,
      things: found.slice(0, MOST_THINGS).map(([, thing]) => thing),
      areGone: found === gone,
    }));
}

/**
 * @param {You} you
 * @param {boolean} withJokers
 * @returns {Map<string, Thing>} By id.
 */
function holdings({ deck = {}, jokers = [], consumables = [] }, withJokers) {
  /** @type {Item[]} */
  const cards = Object.entries(deck).map(([entry, { enhancement, edition, seal }]) => {
    return { item: entry, kind: "card", key: entry, enhancement, edition, seal };
  });
  const all = [...cards, ...(withJokers ? jokers : []), ...consumables];
  return new Map(all.map((thing) => [thing.item, thing]));
}

/** @param {Thing} [thing] */
function marksOf(thing) {
  return String([thing?.enhancement, thing?.edition, thing?.seal]);
}

/**
 * @param {You} before
 * @param {You} after
 */
function notesOf(before, after) {
  const bought = before.shop?.find(({ item }) => !after.shop?.some((it) => it.item === item));
  const money = (after.money ?? 0) - (before.money ?? 0) + (bought?.price ?? 0);
  const levels = Object.entries(after.levels ?? {})
    .filter(([type, level]) => level !== before.levels?.[type])
    .map(([type, level]) => {
      const { chips = 0, mult = 0 } = after.handTypes?.[type] ?? {};
      return words.level(text.hands[type], level, chips, mult);
    });
  return [
    ...(levels.length > MOST_THINGS ? [words.allLevels] : levels),
    ...(money ? [`${money > 0 ? "+" : ""}${formatMoney(money)}`] : []),
  ];
}
