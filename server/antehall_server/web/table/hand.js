/** @import { Player, View } from "../client/types.js" */
/** @import { VNode } from "../lib/dom.js" */
/** @import { HandScene } from "../scenes/types.js" */

import { cardArt } from "../art/card.js";
import { actionButton, button } from "../components/button.js";
import { cardDetails, cardName } from "../components/describe.js";
import { readCard } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { isLegal, turnOf } from "../lib/players.js";
import { arrangeHand, hand, playSelection, sortHand, toggleCard } from "../state/hand.js";
import { currentFrame, hurry } from "../state/presentation.js";
import { settings } from "../state/settings.js";
import { text } from "../text/index.js";
import { actingClasses, stepEffect } from "./played.js";

const CARD_KEYS = "1234567890";

/** @param {View} view */
export function handRow(view) {
  return row(
    hand.order.map((entry, place) => heldCard(view, entry, place, toggleCard)),
    arrangeHand,
  );
}

/**
 * The cards that stay in the hand while a played one is counted.
 * @param {HandScene} scene
 */
export function heldRow({ before, held }) {
  /** @param {string} entry */
  const choose = (entry) =>
    readCard(entry) && hand.order.includes(entry) ? toggleCard(entry) : hurry();
  return row(held.map((entry, place) => heldCard(before, entry, place, choose)));
}

/**
 * @param {VNode[]} cards
 * @param {(order: string[]) => void} [onreorder]
 */
function row(cards, onreorder) {
  const group = { role: "group", "aria-label": text.table.hand };
  return h("ah-row.hand", { ...group, vars: { count: cards.length }, onreorder }, cards);
}

/**
 * @param {View} view
 * @param {Player} player
 */
export function handControls(view, player) {
  const [play, discard] = moveButtons(view, player);
  const sorting = h(
    "div.sorting",
    { role: "group", "aria-label": text.table.sort },
    h("small", { "aria-hidden": true }, text.table.sort),
    sortButton("rank"),
    sortButton("suit"),
  );
  return h("div.hand-controls", play, sorting, discard);
}

/**
 * @param {View} view
 * @param {Player} player
 */
export function moveButtons(view, player) {
  const { play, discard, selectFirst, noDiscards } = text.table;
  const isOver = !isLegal(view, "selectCards") && text.refusals.GAME_ALREADY_FINISHED;
  const disabledReason = isOver || (!hand.chosen.size && selectFirst);
  // New buttons for each turn: a boss can keep a card selected, which a second click would play.
  const key = turnOf(view);
  return [
    actionButton(play, () => playSelection("play"), {
      key,
      look: "blue",
      disabledReason,
      "aria-keyshortcuts": "P",
    }),
    actionButton(discard, () => playSelection("discard"), {
      key,
      look: "red",
      disabledReason: player.discardsLeft ? disabledReason : noDiscards,
      "aria-keyshortcuts": "D",
    }),
  ];
}

/**
 * @param {View} view
 * @param {string} entry
 * @param {number} place
 * @param {(entry: string) => void} choose
 */
function heldCard(view, entry, place, choose) {
  const traits = view.you?.cards?.[entry];
  const { step, view: staged } = currentFrame() ?? {};
  const isActing = step?.held !== undefined && staged?.you?.hand[step.held] === entry;
  return h(
    "button.tile",
    {
      key: entry,
      type: "button",
      class: actingClasses(isActing),
      vars: { place },
      "data-id": entry,
      "data-default-focus": place === 0,
      "aria-label": cardName(entry, traits),
      "aria-pressed": hand.chosen.has(entry),
      "aria-keyshortcuts": CARD_KEYS[place],
      tip: () => cardDetails(entry, traits),
      onclick: () => choose(entry),
    },
    cardArt(entry, traits),
    isActing && step.source === "card" && stepEffect(step),
  );
}

/** @param {"rank" | "suit"} by */
function sortButton(by) {
  const keys = { "aria-keyshortcuts": by === "rank" ? "R" : "S" };
  return button(text.table.sortBy[by], () => sortHand(by), {
    look: "bare",
    "aria-pressed": settings.sort === by,
    ...keys,
  });
}
