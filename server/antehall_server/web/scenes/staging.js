/** Views of the moments between two updates, which the server never sends. */

/** @import { Player, View } from "../client/types.js" */

/**
 * @param {View} view
 * @param {string} id
 * @param {Partial<Player>} changes
 * @returns {View}
 */
export function withPlayer(view, id, changes) {
  return { ...view, players: { ...view.players, [id]: { ...view.players[id], ...changes } } };
}

/**
 * @param {View} view
 * @param {number} money
 * @returns {View}
 */
export function withMoney(view, money) {
  return view.you?.money === undefined ? view : { ...view, you: { ...view.you, money } };
}

/**
 * @param {View} view
 * @param {string} id
 * @param {number} score It goes to the player, and to their team.
 * @returns {View}
 */
export function withScoreAdded(view, id, score) {
  /** @param {{ totalScore: number }} scorer */
  const raised = ({ totalScore }) => ({
    totalScore: Math.min(totalScore + score, Number.MAX_VALUE),
  });
  const team = view.team && { ...view.team, ...raised(view.team) };
  return { ...withPlayer(view, id, raised(view.players[id])), team };
}
