/** @import { You } from "../client/types.js" */
/** @import { Preview } from "../state/hand.js" */

import { readCard } from "../lib/cards.js";
import { plainHandType } from "../lib/plain-hand.js";
import { hidesRank, lookUp } from "../state/catalog.js";
import { hand, selectedCards } from "../state/hand.js";
import { isOffline, isSilent } from "../state/session.js";

/**
 * What the selection would be played as. Without the server that is a guess, which knows nothing
 * of jokers, bosses or wild cards.
 * @param {You} you
 * @returns {Preview & { isGuess?: boolean } | undefined}
 */
export function preview(you) {
  if (!hand.chosen.size) return undefined;
  if (!isOffline() && !isSilent()) return hand.preview;
  const cards = selectedCards()
    .filter((entry) => !hidesRank(you.cards?.[entry]))
    .map(readCard);
  if (!cards.every((card) => card !== null)) return { cardType: "unknown" };
  const cardType = plainHandType(cards);
  const { chips, mult } = you.handTypes?.[cardType] ?? lookUp("hands", cardType);
  return { cardType, chips, mult, isGuess: true };
}
