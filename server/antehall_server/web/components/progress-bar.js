import { h } from "../lib/dom.js";
import { fraction } from "../lib/format.js";

/**
 * @param {string} label
 * @param {number} score
 * @param {number} target
 */
export function progressBar(label, score, target) {
  const filled = fraction(score, target);
  return h(
    "div.bar",
    { role: "progressbar", "aria-label": label, "aria-valuenow": Math.floor(filled * 100) },
    h("span", { vars: { filled } }),
  );
}
