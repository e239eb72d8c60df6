/** A player's rating in a rated room, and what the game did to it. */

/** @import { View } from "../client/types.js" */

import { h } from "../lib/dom.js";
import { formatSigned } from "../lib/format.js";
import { playerProfile, recordedGame } from "../state/api.js";
import { words } from "./words.js";

/**
 * @param {View} view
 * @param {string} id
 */
export function ratingInRoom(view, id) {
  if (view.gameId) {
    const player = recordedGame(view.gameId)?.players.find(({ playerId }) => playerId === id);
    return player?.rating !== undefined && h("small.rating", player.rating, ratingChange(player));
  }
  const ratings = playerProfile(id)?.ratings;
  if (!ratings) return null;
  const { rating, provisional } = ratings[view.mode] ?? {};
  const tip = () => (provisional ? words.provisional : words.rating);
  return h("small.rating", { tip }, rating ?? words.newcomer, provisional && "?");
}

/** @param {{ ratingChange?: number }} player */
export function ratingChange({ ratingChange: change }) {
  if (change === undefined) return null;
  return h("b.rating-change", { class: { "is-loss": change < 0 } }, formatSigned(change));
}

/**
 * Says that a game is rated, or why it turned out not to be.
 * @param {View} view
 */
export function ratedNote({ gameId }) {
  if (!gameId) return h("p.muted", words.atStake);
  return recordedGame(gameId)?.rated === false && h("p.muted", words.notCounted);
}
