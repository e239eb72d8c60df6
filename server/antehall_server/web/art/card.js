/** A playing card. All that matters is on its left edge, which a fanned hand leaves uncovered. */

/** @import { Traits } from "../client/types.js" */
/** @import { IconName } from "./icons.js" */

import { readCard } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { hidesRank, lookUp } from "../state/catalog.js";
import { icon, SUIT_SHAPES } from "./icons.js";
import { picture } from "./picture.js";

/** Each mark has a shape as well as a colour. @type {Record<string, IconName>} */
const MARKS = {
  bonus_card: "plus",
  mult_card: "close",
  wild_card: "spark",
  glass_card: "gem",
  steel_card: "shield",
  gold_card: "coin",
  lucky_card: "clover",
  gold_seal: "coin",
  red_seal: "repeat",
  blue_seal: "orbit",
  purple_seal: "moon",
  eternal: "infinity",
  perishable: "hourglass",
  rental: "coin",
  forced: "lock",
};

/** How many pips go down each side and down the middle. @type {Record<string, number[][]>} */
const PIP_ROWS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  10: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** @type {Record<string, string>} */
const HEADWEAR = {
  K: "M47 68L44 46l10 9l8-14l8 14l10-9l-3 22Z",
  Q: "M48 68L43 54q9 1 12 6q1-10 7-16q6 6 7 16q3-5 12-6l-5 14Z",
  J: "M48 68l-5-9q19-11 37-1l-4 10ZM66 54q2-14 17-16q-1 14-17 16Z",
};

/**
 * @param {string} entry
 * @param {Traits} [traits]
 */
export function cardArt(entry, traits = {}) {
  const card = readCard(entry);
  const lock = traits.forced ? "forced" : undefined;
  if (!card) return cardBack(lock);
  const { enhancement, edition, seal, debuffed } = traits;
  const face = hidesRank(traits) ? stone() : printed(card.rank, card.suit);
  return h(
    "span.art.card",
    {
      class: { "is-debuffed": debuffed },
      "data-suit": card.suit,
      "data-enhancement": enhancement,
      "data-edition": edition,
      "aria-hidden": true,
    },
    h("svg.face", { viewBox: "0 0 100 140" }, face),
    h("span.marks", [enhancement, edition, seal, lock].map(mark)),
  );
}

/** @param {string} [marked] */
export function cardBack(marked) {
  return h(
    "span.art.back",
    { "aria-hidden": true },
    h(
      "svg.face",
      { viewBox: "0 0 100 140" },
      h("rect", { x: 7, y: 7, width: 86, height: 126, rx: 5 }),
      h("path", { d: "M22 116V58a28 28 0 0 1 56 0v58ZM31 116V59a19 19 0 0 1 38 0v57" }),
      h("path.jewel", { d: "M50 60l11 18l-11 18l-11-18Z" }),
    ),
    h("span.marks", mark(marked)),
  );
}

/** @param {string | undefined} key */
export function mark(key) {
  if (!key) return null;
  // The styles show the base game's editions. A mod's trait that has no picture gets a plain sign.
  const entry = lookUp("traits", key);
  const sign = MARKS[key] ?? (entry.mod && "spark");
  const drawn = picture(entry, "icon") ?? (sign && icon(sign));
  return drawn && h("span.mark", { "data-mark": key }, drawn);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function printed(rank, suit) {
  const squeezed = rank === "10" && { textLength: 29, lengthAdjust: "spacingAndGlyphs" };
  return [
    h("text.rank", { x: 18, y: 30, ...squeezed }, rank),
    pip(suit, 18, 47, 22),
    rank in PIP_ROWS ? pips(rank, suit) : rank === "A" ? ace(suit) : court(rank, suit),
  ];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function pips(rank, suit) {
  const [sides, middle] = PIP_ROWS[rank];
  /** @type {(x: number, rows: number[]) => ReturnType<typeof pip>[]} */
  const column = (x, rows) => rows.map((row) => pip(suit, x, 44 + row * 76, 17));
  return [
    h("g.pips", column(44, sides), column(61, middle), column(78, sides)),
    h("g.lone-pip", pip(suit, 75, 113, 36)),
  ];
}

/** @param {string} suit */
function ace(suit) {
  return h("g", h("path.gilt-line", { d: "M60 40l31 44l-31 44l-31-44Z" }), pip(suit, 60, 84, 36));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function court(rank, suit) {
  return h(
    "g",
    h("path.niche", { d: "M35 130V52a27 27 0 0 1 54 0v78Z" }),
    h("path", { d: "M38 130q0-35 24-35t24 35Z" }),
    h("path.paper", { d: "M49 68h26v12a13 14 0 0 1-26 0Z" }),
    h("path.features", { d: "M54 77q2 2 5 0M65 77q3 2 5 0M59 86q3 2 6 0" }),
    h("path.gilt", { d: HEADWEAR[rank] }),
    h("g.paper", pip(suit, 62, 115, 17)),
  );
}

function stone() {
  return h("path.cracks", {
    d: "M0 40l26 8l14-20l-6-28M26 48l8 34L0 104M34 82l36 6l30-26M70 88l-8 52M40 28l36 12l24-16",
  });
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return h("path", { d: SUIT_SHAPES[suit], transform });
}
