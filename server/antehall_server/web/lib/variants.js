/** The games that `versus` can be. */

/** @import { ModeName, View } from "../client/types.js" */
/** @typedef {keyof typeof text.variants} Variant */
/** @typedef {keyof typeof SWITCHES} Switch */

import { text } from "../text/index.js";

/** The options that are on or off, each with the value that changes the usual game. */
export const SWITCHES = {
  ownDecks: true,
  differentSeeds: true,
  hiddenScores: true,
  failedBlindCostsLife: false,
  comebackMoney: false,
  rewardAfterLoss: false,
};

/**
 * A game's name and description. The usual variant of `versus` goes by the mode's name.
 * @param {ModeName} mode
 * @param {{ variant?: string, daily?: boolean }} options
 */
export function gameWords(mode, { variant = "attrition", daily }) {
  if (daily) return { ...text.modes[mode], name: text.dailyRun };
  const own = mode === "versus" && text.variants[/** @type {Variant} */ (variant)];
  if (!own) return text.modes[mode];
  return variant === "attrition" ? { ...own, name: text.modes[mode].name } : own;
}

/**
 * `endless` does not count, since it changes nothing until the game is won.
 * @param {View["options"]} options
 */
export function hasHouseRules({ bans, start = {}, mods, challenge }) {
  return Boolean(bans?.length || Object.keys(start).length || mods || challenge);
}
