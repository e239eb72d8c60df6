/** The deck to start with: typed card by card, or a rank or a suit at a time. */

import { button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { entries } from "../state/catalog.js";
import { text } from "../text/index.js";
import { changeStart, draft } from "./draft.js";
import { toggle } from "./fields.js";
import { words } from "./words.js";

const SUITS = Object.keys(text.cards.suits);

/** Kept as it was typed for as long as it means the draft's cards. */
let typed = "";

export function cardsTab() {
  const ranks = entries("ranks").map(({ key }) => key);
  const standard = SUITS.flatMap((suit) => ranks.map((rank) => rank + suit));
  const own = draft.start.cards;
  const cards = own ?? standard;
  if (String(split(typed)) !== String(own ?? [])) typed = own?.join(" ") ?? "";

  /**
   * Switching a rank on adds it in each suit that the deck has, and the other way round.
   * @param {string} label
   * @param {(code: string) => boolean} isIn
   * @param {(code: string) => string} others
   */
  const group = (label, isIn, others) =>
    toggle(label, cards.map(codeOf).some(isIn), (isOn) => {
      const present = new Set(cards.map(codeOf).map(others));
      const added = standard.filter((code) => isOn && isIn(code) && present.has(others(code)));
      setCards([...cards.filter((card) => !isIn(codeOf(card))), ...added]);
    });
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => setCards(split((typed = target.value)));
  const area = { rows: 5, liveValue: typed, oninput, spellcheck: "false", autocapitalize: "off" };
  return [
    h(
      "div.found",
      h("b", { role: "status" }, own ? words.deckOf(own.length) : words.usualCards),
      own && button(text.create.usual, () => setCards([])),
    ),
    h(
      "div.toggles",
      SUITS.map((suit) => group(text.cards.suits[suit], (code) => suitOf(code) === suit, rankOf)),
    ),
    h(
      "div.toggles",
      ranks.map((rank) => group(rank, (code) => rankOf(code) === rank, suitOf)),
    ),
    h("label.field", h("span", words.cards), h("textarea", area)),
    h("small.muted.notation", words.cardsHelp),
  ];
}

/** @param {string[]} cards */
function setCards(cards) {
  changeStart({ cards: cards.length ? cards : undefined });
}

/** @param {string} list */
function split(list) {
  return list.split(/[\s,;，、]+/).filter(Boolean);
}

/** @param {string} card */
function codeOf(card) {
  return card.split(":")[0].toUpperCase().replace("T", "10");
}

/** @param {string} code */
function rankOf(code) {
  return code.slice(0, -1);
}

/** @param {string} code */
function suitOf(code) {
  return code.slice(-1);
}
