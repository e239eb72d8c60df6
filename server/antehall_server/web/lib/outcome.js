/** How a game ended for a player. */

/** @import { View } from "../client/types.js" */

import { text } from "../text/index.js";
import { everyone, me } from "./players.js";

/**
 * In `classic` everyone who reaches the target has won, and only their scores rank them.
 * @param {View} view
 */
function isRace(view) {
  return view.mode === "classic" && everyone(view).length > 1;
}

/**
 * From 1. Those who ended level share a place.
 * @param {View} view
 * @param {string} id
 */
export function placeOf({ ranking = [], players }, id) {
  /** @param {string} each */
  const standing = (each) => {
    const { settlement, ante, blind } = players[each];
    return String([settlement?.result, settlement?.finalScore, ante, blind]);
  };
  return ranking.findIndex((other) => standing(other) === standing(id)) + 1;
}

/**
 * Then the tournament says who won, which need not be who was ahead.
 * @param {View} view
 */
export function wasStopped(view) {
  const stopped = everyone(view).filter(({ settlement }) => settlement?.reason === "stopped");
  const isRivalLeft = stopped.length === 0 || stopped.length < everyone(view).length - 1;
  return !isRivalLeft || me(view)?.settlement?.reason === "stopped";
}

/** @param {View} view */
export function headline(view) {
  const result = me(view)?.settlement?.result;
  if (!result || !view.you) return text.results.over;
  if (wasStopped(view)) return text.results.over;
  const place = placeOf(view, view.you.playerId);
  const isAlone = view.ranking?.filter((id) => placeOf(view, id) === 1).length === 1;
  const isWinner = result === "WIN" && place === 1 && isAlone;
  return isRace(view) && !isWinner ? text.results.reached[result] : text.results.headline[result];
}

/**
 * @param {View} view
 * @param {"WIN" | "LOSE" | "DRAW"} result
 */
export function resultWord(view, result) {
  return (isRace(view) ? text.results.raceResult : text.results.result)[result];
}
