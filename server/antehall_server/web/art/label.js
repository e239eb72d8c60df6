import { h } from "../lib/dom.js";

const MAX_EMS = 8.5;

/**
 * One line that never overflows: where it lacks room, its letters get narrower and keep their height.
 * @param {string} words
 */
export function narrowingText(words) {
  let [shown, ems] = ["", 0];
  for (const letter of words) {
    const isCut = ems > MAX_EMS;
    shown += isCut ? "…" : letter;
    ems += isCut ? 1 : widthOf(letter);
    if (isCut) break;
  }
  const width = Math.round(10 * ems);
  return h(
    "svg.narrowing",
    { viewBox: `0 0 ${width} 12`, preserveAspectRatio: "none", vars: { ems: width / 10 } },
    h("text", { y: 9.5, textLength: width, lengthAdjust: "spacingAndGlyphs" }, shown),
  );
}

/**
 * Roughly, in ems. The text is then stretched to match.
 * @param {string} letter
 */
function widthOf(letter) {
  if (letter > "\u2e80") return 1;
  if (/[ijlI.,'! ]/.test(letter)) return 0.29;
  if (/[frt-]/.test(letter)) return 0.38;
  if (/[mwMW]/.test(letter)) return 0.86;
  return /[A-Z♠-♧]/.test(letter) ? 0.68 : 0.57;
}
