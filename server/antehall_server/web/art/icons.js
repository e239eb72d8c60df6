import { h } from "../lib/dom.js";

/** Filled, on a 24 by 24 grid. @type {Record<string, string>} */
export const SUIT_SHAPES = {
  S: "M12 1C9 6 2.5 9.5 2.5 14.2a4.6 4.6 0 0 0 8.3 2.7C10.6 19.5 9.8 21.3 8 23h8c-1.8-1.7-2.6-3.5-2.8-6.1a4.6 4.6 0 0 0 8.3-2.7C21.5 9.5 15 6 12 1Z",
  H: "M12 22.5C9 17.5 1.8 13.5 1.8 7.8A5.3 5.3 0 0 1 12 5.8a5.3 5.3 0 0 1 10.2 2C22.2 13.5 15 17.5 12 22.5Z",
  D: "M12 .5Q16 7 21 12Q16 17 12 23.5Q8 17 3 12Q8 7 12 .5Z",
  C: "M8.7 9.7a4.9 4.9 0 1 1 6.6 0a4.9 4.9 0 1 1-2.2 7.3c.2 2.5 1.1 4.3 2.9 6H8c1.8-1.7 2.7-3.5 2.9-6a4.9 4.9 0 1 1-2.2-7.3Z",
};

/** Stroked, on the same grid. */
const OUTLINES = {
  arch: "M4 22V11a8 8 0 0 1 16 0v11ZM12 9l3.5 5L12 19l-3.5-5Z",
  bot: "M5 9h14v11H5ZM12 9V4M9 13v2M15 13v2M2 13v3M22 13v3",
  chat: "M4 4h16v12H11l-5 4v-4H4Z",
  check: "M4 13l5 5L20 6",
  clock: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18ZM12 7v5l3 3",
  close: "M6 6l12 12M18 6L6 18",
  clover: "M8.5 8.5a4 4 0 1 1 7 0a4 4 0 1 1 0 7a4 4 0 1 1-7 0a4 4 0 1 1 0-7Z",
  coin: "M16 7c-2-3-9-2-8 2s8 2 8 6s-7 4-9 1M12 2v20",
  copy: "M9 9h11v12H9ZM5 15H4V3h11v2",
  crown: "M4 19L3 7l5.5 5L12 5l3.5 7L21 7l-1 12Z",
  deck: "M4 7h11v15H4ZM8 3h12v15",
  download: "M12 3v12M7 11l5 5l5-5M4 21h16",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0ZM12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6Z",
  gem: "M7 4h10l5 6l-10 11L2 10ZM2 10h20",
  guide: "M8 8.5a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1",
  hourglass: "M6 3h12v3l-5 6l5 6v3H6v-3l5-6l-5-6Z",
  infinity: "M12 12C7 4 2 8 2 12s5 8 10 0s10-4 10 0s-5 8-10 0Z",
  levels: "M5 20v-6M12 20V9M19 20V4",
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
  menu: "M4 6h16M4 12h16M4 18h16",
  moon: "M20 14A9 9 0 1 1 10 3a7.5 7.5 0 0 0 10 11Z",
  muted: "M3 9v6h4l5 4V5L7 9ZM16 9l6 6M22 9l-6 6",
  orbit: "M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12ZM2 17L22 7",
  plus: "M12 4v16M4 12h16",
  repeat: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  scales: "M12 3v18M8 21h8M5 6h14M5 6l-3 8a3 3 0 0 0 6 0ZM19 6l-3 8a3 3 0 0 0 6 0Z",
  shield: "M4 4h16v8c0 5-4 8-8 10c-4-2-8-5-8-10Z",
  sound: "M3 9v6h4l5 4V5L7 9ZM16 9q2 3 0 6M19 6q4 6 0 12",
  spark: "M12 2q1 9 10 10q-9 1-10 10q-1-9-10-10q9-1 10-10Z",
};

/** @typedef {keyof typeof OUTLINES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: OUTLINES[name] }),
  );
}

/** @param {string} suit */
export function suitIcon(suit) {
  const shape = h("path", { d: SUIT_SHAPES[suit] });
  return h("svg.suit", { viewBox: "0 0 24 24", "data-suit": suit, "aria-hidden": true }, shape);
}
