/** The shop, and an open pack. */

/** @import { Item, View, You } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { itemArt } from "../art/item.js";
import { actionButton } from "../components/button.js";
import { itemDetails } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { formatMoney } from "../lib/format.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { isLegal, turnOf } from "../lib/players.js";
import { lookUp } from "../state/catalog.js";
import { makeMove } from "../state/moves.js";
import { handRow } from "../table/hand.js";
import { text } from "../text/index.js";
import { itemActionButton } from "./item-actions.js";
import { receipt } from "./receipt.js";

const CONSUMABLE_KINDS = ["tarot", "planet", "spectral"];

/**
 * @param {View} view
 * @param {You} you
 */
export function shop(view, { shop: offers = [], rerollCost = 0, receipt: lines }) {
  return h(
    "section.shop",
    { "aria-label": text.shop.title, ...DEFAULT_FOCUS },
    h("div.shop-header", h("h2", text.shop.title), lines && receipt(lines)),
    offers.length ? h("ul.offers", offers.map(onSale)) : h("p.offers.muted", text.shop.soldOut),
    h(
      "div.shop-actions",
      actionButton(text.shop.reroll(formatMoney(rerollCost)), () => makeMove("reroll"), {
        disabledReason: !isLegal(view, "reroll") && text.items.noMoney,
      }),
      actionButton(text.shop.leave, () => makeMove("leaveShop"), {
        look: "blue",
        "aria-keyshortcuts": "N",
      }),
    ),
  );
}

/**
 * @param {View} view
 * @param {You} you
 */
export function pack(view, { pack: contents = [], openPack, hand }) {
  const { name } = lookUp("packs", openPack?.key);
  return h(
    "section.shop.opened-pack",
    { "aria-label": name, ...DEFAULT_FOCUS },
    h(
      "div.pack-head",
      h("h2", name),
      h("p", text.shop.picksLeft(openPack?.picksLeft ?? 1)),
      // Tags can open one pack after another, and each gets a button of its own.
      actionButton(text.shop.skipPack, () => makeMove("skipPack"), { key: turnOf(view) }),
    ),
    h("ul.offers", contents.map(inPack)),
    hand.length > 0 && handRow(view),
  );
}

/** @param {Item} item */
function onSale(item) {
  const { buy, buyAndUse } = text.shop;
  // The shop deals no hand to choose targets from.
  const isUsable = CONSUMABLE_KINDS.includes(item.kind) && !item.minCards;
  return offer(item, [
    itemActionButton("buy", item, buy(formatMoney(item.price ?? 0)), "gold"),
    isUsable && itemActionButton("use", item, buyAndUse),
  ]);
}

/** @param {Item} item */
function inPack(item) {
  const label = CONSUMABLE_KINDS.includes(item.kind) ? text.items.use : text.shop.take;
  return offer(item, itemActionButton("pick", item, label, "gold"));
}

/**
 * @param {Item} item
 * @param {Content} buttons
 */
function offer(item, buttons) {
  return h(
    "li.panel.offer",
    { key: item.item, "data-kind": item.kind },
    itemArt(item),
    itemDetails(item, { brief: true }),
    h("div.item-actions", buttons),
  );
}
