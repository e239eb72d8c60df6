/** @import { You } from "../client/types.js" */

import { tagEmblem } from "../art/emblems.js";
import { itemArt, nameLabel } from "../art/item.js";
import { h } from "../lib/dom.js";
import { lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { entryDetails, tagDetails } from "./describe.js";

/**
 * The tags and vouchers that a player holds.
 * @param {You} you
 */
export function tagsAndVouchers({ tags = [], vouchers = [] }) {
  const all = [
    ...tags.map((tag) => ({
      name: lookUp("tags", tag.key).name,
      art: h("span.held-tag", tagEmblem(tag.key), nameLabel(lookUp("tags", tag.key))),
      tip: () => tagDetails(tag),
    })),
    ...vouchers.map((key) => ({
      name: lookUp("vouchers", key).name,
      art: itemArt({ kind: "voucher", key }),
      tip: () => entryDetails("vouchers", key),
    })),
  ];
  const signs = all.map(({ name, art, tip }) =>
    h("span", { role: "img", tabindex: 0, "aria-label": name, tip }, art),
  );
  return all.length > 0 && h("section.panel.tags-and-vouchers", h("h3", text.items.perks), signs);
}
