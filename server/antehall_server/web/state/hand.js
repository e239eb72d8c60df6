/** The player's hand as they have laid it out, their selection, and what it would be played as. */

/** @import { GameEvent, View } from "../client/types.js" */
/** @typedef {{ cardType: string, chips?: number, mult?: number, blockedBy?: string }} Preview */

import { sortCards } from "../lib/cards.js";
import { latestOnly } from "../lib/latest.js";
import { isLegal, me } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { stored } from "../lib/storage.js";
import { text } from "../text/index.js";
import { entries as catalogEntries, hidesRank } from "./catalog.js";
import { sendMove } from "./moves.js";
import { showFeedback } from "./notices.js";
import { runAction, send, session } from "./session.js";
import { changeSettings, settings } from "./settings.js";
import { playSound } from "./sound.js";

/** The most that `selectCards` takes. */
const MOST_SELECTED = 5;

const NOT_DRAGGED = { round: "", order: /** @type {string[]} */ ([]) };
const dragged = stored("layout", NOT_DRAGGED);

export const hand = {
  /** @type {string[]} */
  order: [],
  /** @type {Set<string>} */
  chosen: new Set(),
  /** @type {Preview | undefined} */
  preview: undefined,
};

/** @type {object | undefined} */
let sortedForTraits;

/** From left to right, which is the order that they score in. */
export function selectedCards() {
  return hand.order.filter((entry) => hand.chosen.has(entry));
}

/**
 * @param {View | null} view
 * @param {GameEvent[]} _events
 * @param {View | null} previous
 */
export function updateHand(view, _events, previous) {
  const entries = view?.you?.hand ?? [];
  const isNewDeal = dealOf(view) !== dealOf(previous);
  if (isNewDeal || String(entries.toSorted()) !== String(hand.order.toSorted())) {
    hand.order = laidOut(entries, view);
    hand.chosen.clear();
    hand.preview = undefined;
  }
  if (isNewDeal || view?.you !== previous?.you) setSelection(selectedCards());
}

/** @param {string} entry */
export function toggleCard(entry) {
  const others = selectedCards().filter((other) => other !== entry);
  if (session.view?.you?.cards?.[entry]?.forced) return showFeedback(text.traits.forced.text);
  if (others.length === MOST_SELECTED) return showFeedback(text.table.tooMany(MOST_SELECTED));
  playSound(hand.chosen.has(entry) ? "deselect" : "select");
  setSelection(hand.chosen.has(entry) ? others : [...others, entry]);
}

export function clearSelection() {
  setSelection([]);
}

/** @param {"rank" | "suit"} by */
export function sortHand(by) {
  dragged.set(NOT_DRAGGED);
  hand.order = sorted(hand.order, by, session.view);
  changeSettings({ sort: by });
}

/** The catalog says which cards have no rank, and it may arrive after the hand. */
export function sortHandForCatalog() {
  const traits = catalogEntries("traits");
  if (!traits.length || traits === sortedForTraits) return;
  sortedForTraits = traits;
  hand.order = laidOut(hand.order, session.view);
}

/**
 * Once the player has dragged a card, their order holds for the round, and new cards follow it.
 * @param {readonly string[]} cards
 * @param {View | null} view
 */
function laidOut(cards, view) {
  const all = sorted(cards, settings.sort, view);
  const { round, order } = dragged.get();
  if (round !== roundOf(view)) return all;
  const kept = [...new Set([...order.filter((entry) => cards.includes(entry)), ...all])];
  dragged.set({ round, order: kept });
  return kept;
}

/** @param {View | null} view */
function roundOf(view) {
  const player = view && me(view);
  return String([view?.room, player?.ante, player?.blind, player?.phase]);
}

/**
 * @param {readonly string[]} cards
 * @param {"rank" | "suit"} by
 * @param {View | null} view
 */
function sorted(cards, by, view) {
  return sortCards(cards, by, (entry) => hidesRank(view?.you?.cards?.[entry]));
}

/** @param {string[]} order */
export function arrangeHand(order) {
  hand.order = order;
  dragged.set({ round: roundOf(session.view), order });
  redraw();
}

/** @param {"play" | "discard"} action */
export function playSelection(action) {
  if (action === "play") changeSettings({ hasSeenGuide: true });
  return runAction(() => sendWithCards("selectCards", { action }));
}

/**
 * Sends a command with the selection, after our layout if the server has another: held cards and
 * some consumables act from left to right.
 * @param {string} type
 * @param {Record<string, unknown>} fields
 */
export function sendWithCards(type, fields) {
  const { view } = session;
  const command = { ...fields, type, selectedCards: selectedCards() };
  const isRearranged =
    view && isLegal(view, "arrangeHand") && String(view.you?.hand) !== String(hand.order);
  return isRearranged
    ? sendMove({ type: "arrangeHand", order: hand.order }, command)
    : sendMove(command);
}

/** @param {View | null} view */
function dealOf(view) {
  const player = view && me(view);
  return String([view?.room, player?.phase, player?.playsLeft, player?.discardsLeft]);
}

/** @param {string[]} entries */
function setSelection(entries) {
  const forced = hand.order.filter((entry) => session.view?.you?.cards?.[entry]?.forced);
  hand.chosen = new Set([...entries, ...forced]);
  refreshPreview();
  redraw();
}

const refreshPreview = latestOnly(
  () => (canPreview() ? send("previewHand", { selectedCards: selectedCards() }) : undefined),
  (reply) => {
    hand.preview = reply && {
      cardType: reply.cardType,
      chips: reply.chips,
      mult: reply.mult,
      blockedBy: reply.blockedBy,
    };
    redraw();
  },
);

function canPreview() {
  return hand.chosen.size > 0 && session.view && isLegal(session.view, "selectCards");
}
