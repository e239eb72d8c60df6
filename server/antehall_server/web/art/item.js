/** Every item of a run: its picture, its short name, what it stands at now, and its stickers. */

/** @import { Item } from "../client/types.js" */
/** @import { CatalogEntry } from "../state/catalog.js" */

import { h } from "../lib/dom.js";
import { formatShort } from "../lib/format.js";
import { lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { cardArt, cardBack, mark } from "./card.js";
import { suitIcon } from "./icons.js";
import { narrowingText } from "./label.js";
import { initial, picture } from "./picture.js";

const STICKERS = /** @type {const} */ (["eternal", "perishable", "rental"]);
/** @type {Record<string, string>} By the catalog's `valueKind`. */
const PREFIXES = { chips: "+", mult: "+", factor: "×", money: "$", sell_value: "$" };

/** @param {Omit<Item, "item">} item */
export function itemArt(item) {
  const { kind, key, edition, debuffed } = item;
  if (!key) return cardBack();
  if (kind === "card") return cardArt(key, item);
  const entry = lookUp(`${kind}s`, key);
  return h(
    `span.art.item.${kind}`,
    { class: { "is-debuffed": debuffed }, "data-edition": edition, "aria-hidden": true },
    picture(entry, "face") ?? h("span.face.initial", initial(entry)),
    statusLabel(item, entry),
    nameLabel(entry),
    // The styles show the base game's editions, and `mark` those of mods.
    h("span.marks", [edition, ...STICKERS.filter((sticker) => item[sticker])].map(mark)),
  );
}

/** @param {CatalogEntry} entry */
export function nameLabel({ name, shortName = name, rarity }) {
  return h("span.name-label", { "data-tier": rarity }, narrowingText(shortName));
}

/**
 * What a joker has grown to, and what it looks for in this round.
 * @param {Omit<Item, "item">} item
 * @param {CatalogEntry} entry
 */
function statusLabel({ value, worth, sellValue, hand, rank, suit }, { valueKind = "count" }) {
  const amount = valueKind === "sell_value" ? sellValue : (value ?? worth);
  const figure = amount !== undefined && (PREFIXES[valueKind] ?? "") + formatShort(amount);
  const words = [figure, hand && text.hands[hand], rank].filter(Boolean).join(" ");
  if (!words && !suit) return null;
  return h(
    "span.status-label",
    { "data-kind": figure && valueKind },
    words && narrowingText(words),
    suit && suitIcon(suit),
  );
}
