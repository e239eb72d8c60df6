/** The games that `versus` can be. */

/** @import { ModeName } from "../client/types.js" */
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
 * The name and description of a mode, or of its variant if that is not the usual one.
 * @param {ModeName} mode
 * @param {{ variant?: string }} options
 */
export function gameWords(mode, { variant }) {
  const own = variant !== "attrition" && text.variants[/** @type {Variant} */ (variant)];
  return own || text.modes[mode];
}
