/** @import { CashOutLine } from "../client/types.js" */

import { h } from "../lib/dom.js";
import { formatMoney } from "../lib/format.js";
import { lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";

/** @type {Record<string, string>} The catalog's list for a line's key, by its source. */
const LINE_LISTS = { rent: "jokers", card: "traits" };

/**
 * What a round paid.
 * @param {CashOutLine[]} lines
 * @param {number} shown How many lines have been printed so far. The total is the last.
 */
export function receipt(lines, shown = Infinity) {
  const total = lines.reduce((sum, { money }) => sum + money, 0);
  const rows = [
    ...lines.map((line) => ({ name: nameOf(line), money: line.money })),
    { name: text.shop.earned, money: total },
  ];
  return h(
    "dl.receipt",
    rows.map(({ name, money }, place) =>
      h("div", { class: { "is-due": place >= shown } }, h("dt", name), h("dd", formatMoney(money))),
    ),
  );
}

/** @param {CashOutLine} line */
function nameOf({ source, key }) {
  const name = key ? lookUp(LINE_LISTS[source] ?? `${source}s`, key).name : text.shop.lines[source];
  return source === "rent" ? text.shop.rent(name) : (name ?? source);
}
