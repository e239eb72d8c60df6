import { h } from "../lib/dom.js";

/**
 * A figure that the style sheet shrinks to fit.
 * @param {string} selector
 * @param {string} digits
 */
export function fittedText(selector, digits) {
  return h(`${selector}.fitted`, { vars: { length: digits.length } }, digits);
}
