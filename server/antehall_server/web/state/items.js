/** The items of a run: which one is being looked at, and what may be done with each. */

/** @import { GameEvent, Item, View } from "../client/types.js" */
/** @typedef {"buy" | "use" | "pick" | "sell"} ItemAction */
/** @typedef {{ code: string, message: string }} Obstacle */
/** @typedef {Record<string, Partial<Record<ItemAction, Obstacle>>>} Obstacles */

import { latestOnly } from "../lib/latest.js";
import { isLegal, me } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { text } from "../text/index.js";
import { clearSelection, selectedCards, sendWithCards } from "./hand.js";
import { sendMove } from "./moves.js";
import { refusalText, showRefusal } from "./notices.js";
import { runAction, send, session } from "./session.js";
import { playSound } from "./sound.js";

export const items = {
  /** @type {string | undefined} The owned item whose details are open. */
  inspected: undefined,
  /** @type {Obstacles} What the server would refuse now, by item. */
  obstacles: {},
  /** @type {string[] | undefined} The order of the jokers, until the server has it too. */
  jokerOrder: undefined,
};

/** @type {{ you: unknown, cards: string } | undefined} */
let lastAsked;

/**
 * @param {View | null} view
 * @param {GameEvent[]} _events
 * @param {View | null} previous
 */
export function updateItems(view, _events, previous) {
  const isSameRoom = view && view.room === previous?.room;
  if (!isSameRoom || me(view)?.phase !== me(previous)?.phase) items.inspected = undefined;
}

/** Asks the server what it would refuse, whenever the answer is on screen and may have changed. */
export function refreshObstacles() {
  const you = session.view?.you;
  const cards = String(selectedCards());
  const isVisible = you?.shop || you?.pack || items.inspected;
  if (!isVisible || (you === lastAsked?.you && cards === lastAsked?.cards)) return;
  lastAsked = { you, cards };
  askForObstacles();
}

const askForObstacles = latestOnly(
  () => send("previewItems", { selectedCards: selectedCards() }),
  (reply) => {
    items.obstacles = reply?.obstacles ?? {};
    redraw();
  },
);

/** @param {string} [id] */
export function inspect(id) {
  items.inspected = id === items.inspected ? undefined : id;
  redraw();
}

/**
 * @param {ItemAction} itemAction
 * @param {Item} item
 */
export function whyNot(itemAction, { item, minCards = 0, maxCards }) {
  const refusal = items.obstacles[item]?.[itemAction];
  const count = selectedCards().length;
  const lacksTargets = maxCards && (count < minCards || count > maxCards);
  // The commonest refusal of all is worth having in the player's language.
  if (refusal?.code === "NOT_ALLOWED" && lacksTargets && session.view?.you?.hand.length) {
    return text.items.targets(minCards, maxCards);
  }
  if (refusal) return refusalText(refusal);
  return (
    !(session.view && isLegal(session.view, commandFor(itemAction, item))) && text.items.notNow
  );
}

/**
 * @param {ItemAction} itemAction
 * @param {Item} item
 */
export function doItemAction(itemAction, { item, maxCards }) {
  const type = commandFor(itemAction, item);
  const fields = type === "buy" ? { item, use: itemAction === "use" } : { item };
  const hasTargets = maxCards && (itemAction === "use" || itemAction === "pick");
  return runAction(async () => {
    await (hasTargets ? sendWithCards(type, fields) : sendMove({ ...fields, type }));
    if (hasTargets) clearSelection();
    items.inspected = undefined;
    playSound(type === "buy" || type === "sell" ? "coin" : "score");
  });
}

/**
 * To use what is on sale is to buy it.
 * @param {ItemAction} itemAction
 * @param {string} id
 */
function commandFor(itemAction, id) {
  return session.view?.you?.shop?.some(({ item }) => item === id) ? "buy" : itemAction;
}

/** @param {string[]} order */
export async function arrangeJokers(order) {
  items.jokerOrder = order;
  redraw();
  await sendMove({ type: "arrangeJokers", order }).catch(showRefusal);
  if (items.jokerOrder === order) items.jokerOrder = undefined;
  redraw();
}
