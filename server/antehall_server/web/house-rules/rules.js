/** A set of house rules as a value: what the editor changes, and what is saved and shared. */

/** @import { ModeName, Start, View } from "../client/types.js" */

import { entries } from "../state/catalog.js";

/**
 * @typedef {object} Rules
 * @property {ModeName} mode
 * @property {string} deck
 * @property {string} stake
 * @property {boolean} endless
 * @property {string[]} mods
 * @property {string[]} bans
 * @property {Start} start
 */
/** @typedef {"jokers" | "consumables" | "vouchers" | "tags"} StartList */

export const MODES = /** @type {const} */ (["run", "versus", "coop"]);
export const START_LISTS = /** @type {const} */ (["jokers", "consumables", "vouchers", "tags"]);
/** The server's limit on `bans` and `start`. A frame far past it would close the socket. */
const MAX_BYTES = 14_000;

/** The catalog's lists that can be banned, and where in `start` each goes. */
export const LISTS = /** @type {const} */ ({
  jokers: "jokers",
  tarots: "consumables",
  planets: "consumables",
  spectrals: "consumables",
  vouchers: "vouchers",
  packs: undefined,
  tags: "tags",
  bosses: "boss",
});

/** @typedef {keyof typeof LISTS} ListName */

export function allItems() {
  const lists = /** @type {ListName[]} */ (Object.keys(LISTS));
  return lists.flatMap((list) => entries(list).map((entry) => ({ ...entry, list })));
}

/** @param {string | { id: string }} written */
export function keyOf(written) {
  return typeof written === "string" ? written : written.id;
}

/**
 * A link may hold anything, so only values of the right shape are kept. The server checks the rest.
 * @param {any} given A room's options with its mode, or what was saved.
 * @returns {Rules}
 */
export function readRules(given) {
  const { mode, deck, stake, endless, mods, bans, start } = given ?? {};
  return {
    mode: MODES.includes(mode) ? mode : "run",
    deck: isText(deck) ? deck : "red_deck",
    stake: isText(stake) ? stake : "white_stake",
    endless: endless === true,
    mods: listOf(mods, isText) ?? [],
    bans: listOf(bans, isText) ?? [],
    start: readStart(start ?? {}),
  };
}

/** @param {View} view */
export function rulesOfRoom(view) {
  return readRules({ ...view.options, mode: view.mode });
}

/**
 * For `createRoom` and `setOptions`, where a null takes an option away.
 * @param {Rules} rules
 */
export function asOptions({ mode, deck, stake, endless, mods, bans, start }) {
  /** @param {object} value */
  const unlessEmpty = (value) => (Object.keys(value).length ? value : null);
  return {
    deck,
    stake,
    mods: unlessEmpty(mods),
    bans: unlessEmpty(bans),
    start: unlessEmpty(start),
    ...(mode === "coop" && { endless: endless || null }),
  };
}

/** @param {Rules} rules */
export function isTooLarge({ bans, start }) {
  return new Blob([JSON.stringify([bans, start])]).size > MAX_BYTES;
}

/**
 * @param {any} start
 * @returns {Start}
 */
function readStart({ ante, blind, money, jokers, consumables, vouchers, tags, ...more }) {
  const levels = Object.entries(more.levels ?? {}).filter(([, level]) => Number.isInteger(level));
  return withoutGaps({
    ante: Number.isInteger(ante) ? ante : undefined,
    blind: ["small", "big", "boss"].includes(blind) ? blind : undefined,
    money: Number.isInteger(money) ? money : undefined,
    jokers: listOf(jokers, isItem),
    consumables: listOf(consumables, isItem),
    vouchers: listOf(vouchers, isText),
    tags: listOf(tags, isText),
    levels: levels.length ? Object.fromEntries(levels) : undefined,
    cards: listOf(more.cards, isText),
    boss: isText(more.boss) ? more.boss : undefined,
  });
}

/**
 * @template {object} T
 * @param {T} fields
 */
export function withoutGaps(fields) {
  const kept = Object.entries(fields).filter(([, value]) => value !== undefined);
  return /** @type {T} */ (Object.fromEntries(kept));
}

/**
 * @param {unknown} given
 * @param {(each: unknown) => boolean} isValid
 */
function listOf(given, isValid) {
  return Array.isArray(given) ? given.filter(isValid).slice(0, 1000) : undefined;
}

/** @param {unknown} given */
function isText(given) {
  return typeof given === "string";
}

/** @param {any} given */
function isItem(given) {
  const isFlat = () => Object.values(given).every((value) => typeof value !== "object");
  return isText(given) || (isText(given?.id) && isText(given.edition ?? "") && isFlat());
}
