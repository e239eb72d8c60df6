/** @import { View } from "../client/types.js" */

import { h } from "../lib/dom.js";
import { hasHouseRules } from "../lib/variants.js";
import { openDialog } from "../state/dialog.js";
import { hostMay } from "../state/session.js";
import { text } from "../text/index.js";
import { button } from "./button.js";

/**
 * Shown where there are house rules to read, or where the player may make some.
 * @param {View} view
 */
export function houseRulesButton(view) {
  const inForce = hasHouseRules(view.options) || (view.options.endless && view.mode !== "run");
  if (view.mode === "classic" || !(inForce || hostMay(view, "setOptions"))) return null;
  const label = [text.houseRules.title, inForce && h("span.badge.is-you", text.houseRules.inForce)];
  return button(label, () => openDialog("houseRules"));
}
