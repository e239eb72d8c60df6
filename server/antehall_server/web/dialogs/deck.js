/** The deck's contents, and what the hand types are worth. */

/** @import { Traits, View } from "../client/types.js" */

import { cardArt } from "../art/card.js";
import { cardDetails, cardName, entryDetails } from "../components/describe.js";
import { handValues } from "../components/levels.js";
import { modal } from "../components/modal.js";
import { tagsAndVouchers } from "../components/tags-and-vouchers.js";
import { RANKS, readCard, sortCards, SUITS } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { me } from "../lib/players.js";
import { hidesRank } from "../state/catalog.js";
import { cardsSeen } from "../state/seen-cards.js";
import { text } from "../text/index.js";

/** @type {Record<string, Traits>} */
const PLAIN_DECK = Object.fromEntries(
  SUITS.flatMap((suit) => RANKS.map((rank) => [rank + suit, {}])),
);

/** @param {View} view */
export function deckDialog(view) {
  const deck = view.you?.deck ?? PLAIN_DECK;
  const drawn = view.you?.drawn ?? cardsSeen(view);
  const cards = sortCards(Object.keys(deck), "suit");
  const left = me(view)?.remainingDeckCount ?? 0;
  const isExact = cards.filter((entry) => !drawn.includes(entry)).length === left;
  const rankless = cards.filter((entry) => hidesRank(deck[entry]));
  const suits = SUITS.map((suit) =>
    cards.filter((entry) => readCard(entry)?.suit === suit && !rankless.includes(entry)),
  );
  return modal(
    "deck",
    text.table.deck,
    h("p.muted", text.deck.left(left, cards.length), " ", !isExact && text.deck.someUnseen),
    suits.map((entries, place) => cardRow(text.cards.suits[SUITS[place]], entries, deck, drawn)),
    cardRow(text.deck.noSuit, rankless, deck, drawn),
    view.options.deck &&
      h(
        "div.setup",
        entryDetails("decks", view.options.deck),
        entryDetails("stakes", view.options.stake ?? ""),
      ),
  );
}

/** @param {View} view */
export function handsDialog(view) {
  return modal(
    "hands",
    text.levels.title,
    handValues(view.you),
    view.you && tagsAndVouchers(view.you),
  );
}

/**
 * @param {string} label
 * @param {string[]} entries
 * @param {Record<string, Traits>} deck
 * @param {string[]} drawn
 */
function cardRow(label, entries, deck, drawn) {
  const cards = entries.map((entry, place) => {
    const isDrawn = drawn.includes(entry);
    const name = cardName(entry, deck[entry]);
    return h(
      "span.tile",
      {
        role: "img",
        // The arrow keys lead on from the first.
        tabindex: place ? -1 : 0,
        class: { "is-drawn": isDrawn },
        vars: { place },
        "aria-label": isDrawn ? text.deck.drawn(name) : name,
        tip: () => cardDetails(entry, deck[entry]),
      },
      cardArt(entry, deck[entry]),
    );
  });
  const group = { role: "group", "aria-label": label };
  return cards.length > 0 && h("ah-row", { ...group, vars: { count: cards.length } }, cards);
}
