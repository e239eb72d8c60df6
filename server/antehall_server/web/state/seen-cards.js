/** A classic view does not list the deck, so the page notes each card that it has been dealt. */

/** @import { View } from "../client/types.js" */

import { stored } from "../lib/storage.js";

const seen = stored("seen", { room: "", cards: /** @type {string[]} */ ([]) });

/** @param {View} view */
export function cardsSeen({ room }) {
  const noted = seen.get();
  return noted.room === room ? noted.cards : [];
}

/** @param {View | null} view */
export function noteSeenCards(view) {
  if (!view?.you?.hand.length || view.you.deck) return;
  seen.set({ room: view.room, cards: [...new Set([...cardsSeen(view), ...view.you.hand])] });
}
