/** @import { Item } from "../client/types.js" */
/** @import { ItemAction } from "../state/items.js" */

import { actionButton } from "../components/button.js";
import { itemName } from "../components/describe.js";
import { doItemAction, whyNot } from "../state/items.js";

/**
 * Buys, uses, picks or sells an item, or says why the server would not have it.
 * @param {ItemAction} itemAction
 * @param {Item} item
 * @param {string} label
 * @param {string} [look]
 */
export function itemActionButton(itemAction, item, label, look) {
  return actionButton(label, () => doItemAction(itemAction, item), {
    look,
    disabledReason: whyNot(itemAction, item),
    "aria-label": `${label}: ${itemName(item)}`,
  });
}
