/** The page `/collection`. Its search and filters are in its address, so a view can be shared. */

/** @import { Item, Traits } from "../client/types.js" */
/** @import { CatalogEntry } from "../state/catalog.js" */
/** @import { Row } from "./entries.js" */

import { cardArt } from "../art/card.js";
import { emblem } from "../art/emblems.js";
import { itemArt } from "../art/item.js";
import { button } from "../components/button.js";
import { ruleText, termLine, termsOf } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { formatMoney } from "../lib/format.js";
import { redraw } from "../lib/redraw.js";
import { useMods } from "../state/catalog.js";
import { text } from "../text/index.js";
import { credit, signsKey } from "./about.js";
import { collection, modsFor, search } from "./entries.js";
import { words } from "./words.js";

const CARDS = ["jokers", "tarots", "planets", "spectrals", "vouchers", "packs"];
const BASE = "base";
const NO_FILTERS = { q: "", kind: "", rarity: "", from: "" };
// Safari refuses more than a few changes of the address in a second.
const ADDRESS_DELAY_MS = 400;

const asked = new URLSearchParams(location.search);
const filters = {
  q: asked.get("q") ?? "",
  kind: asked.get("kind") ?? "",
  rarity: asked.get("rarity") ?? "",
  from: asked.get("from") ?? "",
};
/** @type {number | undefined} */
let addressTimer;

export function screen() {
  const { kind, rarity, from } = filters;
  const mods = Object.fromEntries(collection.mods.map(({ key, name }) => [key, name]));
  const rows = collection.rows.filter(
    ({ list, entry, mod }) =>
      (!kind || list === kind) &&
      (!rarity || entry.rarity === rarity) &&
      (!from || from === (mod || BASE)),
  );
  const { named, others } = search(rows, filters.q);
  const count = named.length + others.length;
  const sections = [
    section("named", words.byName, named),
    ...Object.entries(words.lists).map(([name, title]) =>
      section(
        name,
        title,
        others.filter(({ list }) => list === name),
      ),
    ),
  ];
  useMods();
  return h(
    "main.collection",
    h("h1", text.items.collection),
    h(
      "div.filters",
      { role: "search" },
      h("input", {
        type: "search",
        maxlength: 100,
        "aria-label": words.search,
        placeholder: words.search,
        liveValue: filters.q,
        oninput: (/** @type {Event} */ event) => change({ q: valueOf(event) }),
      }),
      choice("kind", words.kind, words.lists),
      choice("rarity", words.rarity, text.items.rarities),
      choice("from", words.source, { [BASE]: words.base, ...mods }),
    ),
    h("p.muted", { role: "status" }, statusText(count)),
    collection.isLoaded && !count && button(words.clear, () => change(NO_FILTERS)),
    signsKey(),
    sections,
    credit(),
  );
}

/** @param {number} count */
function statusText(count) {
  if (!collection.isLoaded) return words.loading;
  return count ? words.found(count) : words.nothing;
}

/**
 * @param {"kind" | "rarity" | "from"} name
 * @param {string} label
 * @param {Record<string, string>} choices
 */
function choice(name, label, choices) {
  const options = Object.entries({ "": words.all, ...choices }).map(([value, title]) =>
    h("option", { key: value, value, selected: value === filters[name] }, title),
  );
  /** @param {Event} event */
  const onchange = (event) => {
    const value = valueOf(event);
    // Only jokers have a rarity, so the two filters would otherwise leave nothing.
    if (name === "kind" && value !== "jokers") filters.rarity = "";
    if (name === "rarity" && value && filters.kind) filters.kind = "jokers";
    change({ [name]: value });
  };
  const select = h("select", { name, liveValue: filters[name], onchange }, options);
  return h("label", h("small", label), select);
}

/** @param {Event} event */
function valueOf({ target }) {
  return /** @type {HTMLInputElement} */ (target).value;
}

/** @param {Partial<typeof filters>} changes */
function change(changes) {
  Object.assign(filters, changes);
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(Object.entries(filters).filter(([, it]) => it)));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    if (location.pathname === address.pathname) history.replaceState(history.state, "", address);
  }, ADDRESS_DELAY_MS);
  redraw();
}

/**
 * @param {string} key
 * @param {string} title
 * @param {Row[]} rows
 */
function section(key, title, rows) {
  return rows.length > 0 && h("section", { key }, h("h2", title), h("ul", rows.map(listed)));
}

/** @param {Row} row */
function listed({ list, entry, mod }) {
  useMods(modsFor(mod));
  const terms = termsOf([entry]).map(termSign);
  const source = collection.mods.find(({ key }) => key === mod);
  return h(
    "li.panel",
    { key: `${mod}/${list}/${entry.key}` },
    art(list, entry),
    h(
      "div.details",
      h("p.title", h("b", entry.name), " ", source && h("span.badge", source.name)),
      facts(entry),
      h("p", ruleText(entry)),
      terms.length > 0 && h("p.term-names", terms),
    ),
  );
}

/** @param {CatalogEntry & { minAnte?: number, finisher?: boolean }} entry */
function facts({ rarity, cost, minAnte = 1, finisher }) {
  const arrival = finisher ? words.finisher : minAnte > 1 && words.fromAnte(minAnte);
  const plain = [cost !== undefined && formatMoney(cost), arrival].filter(Boolean);
  const tier = rarity && h("small", { "data-rarity": rarity }, text.items.rarities[rarity]);
  return (tier || plain.length > 0) && h("p", tier, " ", h("small.muted", plain.join(" · ")));
}

/** @param {CatalogEntry} term */
function termSign(term) {
  return h("span", { tabindex: 0, tip: () => h("div.details", termLine(term)) }, term.name);
}

/**
 * @param {string} list
 * @param {CatalogEntry & { slot?: keyof Traits }} entry
 */
function art(list, { key, slot }) {
  if (list === "terms") return null;
  if (list === "traits") return cardArt("AS", { [slot ?? "enhancement"]: key });
  if (!CARDS.includes(list)) return emblem(list, key);
  return itemArt({ kind: /** @type {Item["kind"]} */ (list.slice(0, -1)), key });
}
