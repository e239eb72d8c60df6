/** The jokers and consumables that the player owns. */

/** @import { Item, You } from "../client/types.js" */

import { itemArt } from "../art/item.js";
import { iconButton } from "../components/button.js";
import { itemDetails, itemName } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { formatMoney } from "../lib/format.js";
import { arrangeJokers, inspect, items } from "../state/items.js";
import { currentFrame } from "../state/presentation.js";
import { actingClasses, stepEffect } from "../table/played.js";
import { text } from "../text/index.js";
import { itemActionButton } from "./item-actions.js";

/** @param {You} you */
export function inventory({ jokers = [], jokerSlots = 0, consumables = [], consumableSlots = 0 }) {
  const order = items.jokerOrder ?? [];
  const arranged = jokers.toSorted(
    (one, other) => order.indexOf(one.item) - order.indexOf(other.item),
  );
  return h(
    "div.inventory",
    itemSlots("jokers", arranged, jokerSlots),
    itemSlots("consumables", consumables, consumableSlots),
  );
}

/**
 * @param {"jokers" | "consumables"} name
 * @param {Item[]} held
 * @param {number} slots
 */
function itemSlots(name, held, slots) {
  const inspected = held.find(({ item }) => item === items.inspected);
  return h(
    `section.item-slots.${name}`,
    { "aria-label": text.items[name] },
    h(
      "ah-row",
      { vars: { count: held.length }, onreorder: name === "jokers" && arrangeJokers },
      held.map((item, place) => tile(item, place, inspected)),
    ),
    !held.length && h("p.hint", text.items.empty[name]),
    h("small", { tip: () => text.help[name] }, `${text.items[name]} ${held.length}/${slots}`),
    inspected && inspector(inspected),
  );
}

/**
 * @param {Item} item
 * @param {number} place
 * @param {Item | undefined} inspected
 */
function tile(item, place, inspected) {
  const { item: acting, step } = currentFrame() ?? {};
  const isActing = acting === item.item;
  return h(
    "button.tile",
    {
      key: item.item,
      type: "button",
      class: actingClasses(isActing),
      vars: { place },
      // Tab goes from the open item straight to its buttons.
      tabindex: inspected && item !== inspected ? -1 : 0,
      "data-id": item.item,
      "aria-expanded": item === inspected,
      tip: item !== inspected && (() => itemDetails(item)),
      onclick: () => inspect(item.item),
    },
    h("span", { role: "img", "aria-label": itemName(item) }, itemArt(item)),
    isActing && step && stepEffect(step),
  );
}

/** @param {Item} item */
function inspector(item) {
  const { sell, sellFor, use } = text.items;
  const selling = item.sellValue === undefined ? sell : sellFor(formatMoney(item.sellValue));
  return h(
    "div.panel.inspector",
    { key: item.item },
    itemDetails(item),
    h(
      "div.buttons",
      item.kind !== "joker" && itemActionButton("use", item, use, "gold"),
      itemActionButton("sell", item, selling),
    ),
    item.maxCards && h("small", text.items.targets(item.minCards ?? 1, item.maxCards)),
    iconButton("close", text.close, () => inspect(), { tip: false }),
  );
}
