/** @import { You } from "../client/types.js" */
/** @import { CatalogEntry } from "../state/catalog.js" */

import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { entries } from "../state/catalog.js";
import { hand } from "../state/hand.js";
import { text } from "../text/index.js";

/**
 * What each hand type is worth, best first.
 * @param {You} [you]
 */
export function handValues(you) {
  const { type, level, played } = text.levels;
  const { chips, mult } = text.table;
  const headings = you?.levels ? [type, level, chips, mult, played] : [type, chips, mult];
  return h(
    "table.hand-values",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      entries("hands")
        .toReversed()
        .map((entry) => row(entry, you)),
    ),
  );
}

/**
 * @param {CatalogEntry} entry
 * @param {You} [you]
 */
function row(entry, you) {
  const { key } = entry;
  const [level, levelled] = [you?.levels?.[key], you?.handTypes?.[key]];
  const { chips = 0, mult = 0, secret } = levelled ?? entry;
  if (secret) return null;
  return h(
    "tr",
    { class: { "is-current": key === hand.preview?.cardType } },
    h("th", { scope: "row", tip: () => text.levels.meanings[key] }, text.hands[key]),
    level && h("td", { class: { money: level > 1 } }, level),
    h("td.chips", formatNumber(chips)),
    h("td.mult", formatNumber(mult)),
    levelled && h("td", levelled.played),
  );
}
