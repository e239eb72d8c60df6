/** Searching the catalog, to ban items or to start with them. */

/** @import { Item } from "../client/types.js" */
/** @typedef {ReturnType<typeof allItems>[number]} Listed */

import { blindEmblem, tagEmblem } from "../art/emblems.js";
import { itemArt } from "../art/item.js";
import { button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { showFeedback } from "../state/notices.js";
import { text } from "../text/index.js";
import { changeStart, changeStartList, draft, setBanned } from "./draft.js";
import { selectField, textField, toggle } from "./fields.js";
import { allItems, keyOf, LISTS } from "./rules.js";
import { words } from "./words.js";

const PAGE = 30;
const MOST = { jokers: 25, consumables: 100, vouchers: 100, tags: 50 };

const search = { typed: "", list: "", shown: PAGE };

export function itemsTab() {
  const found = matches();
  const keys = found.map(({ key }) => key);
  const allBanned = keys.every((key) => draft.bans.includes(key));
  const lists = Object.entries({ "": words.everything, ...words.lists, banned: words.banned });
  const showMore = () => changeSearch({ shown: search.shown + PAGE });
  return [
    h(
      "div.fields",
      textField(words.search, search.typed, (typed) => changeSearch({ typed }), { type: "search" }),
      selectField(
        words.kind,
        search.list,
        lists.map(([key, name]) => ({ key, name })),
        (list) => changeSearch({ list }),
      ),
    ),
    h(
      "div.found",
      h("span.muted", { role: "status" }, words.found(found.length)),
      keys.length > 1 &&
        button(allBanned ? words.allowAll : words.banAll, () => setBanned(keys, !allBanned)),
    ),
    h(
      "ul.catalog",
      found.slice(0, search.shown).map(itemRow),
      found.length > search.shown && h("li", { key: search.shown }, button(words.more, showMore)),
    ),
  ];
}

/** @param {Partial<typeof search>} changes */
function changeSearch(changes) {
  Object.assign(search, { shown: PAGE }, changes);
  redraw();
}

/** Those that match by name come before those that match by what they do. */
function matches() {
  const wanted = plain(search.typed).split(/\s+/);
  /** @param {(string | undefined)[]} parts */
  const has = (...parts) => wanted.every((word) => plain(parts.join(" ")).includes(word));
  const listed = allItems().filter(({ key, list }) =>
    search.list === "banned" ? draft.bans.includes(key) : [list, ""].includes(search.list),
  );
  const byName = listed.filter(({ name, key }) => has(name, key));
  const byText = listed.filter((item) => has(item.name, item.text, kindOf(item)));
  return [...new Set([...byName, ...byText])];
}

/** @param {string} typed */
function plain(typed) {
  return typed.normalize("NFKD").replace(/\p{M}|['’.!]/gu, "").toLowerCase();
}

/** @param {Listed} item */
function kindOf({ list, rarity }) {
  return rarity ? text.items.rarities[rarity] : words.lists[list];
}

/** @param {Listed} item */
function itemRow(item) {
  const { key, name } = item;
  const isBanned = draft.bans.includes(key);
  return h(
    "li",
    { key, class: { "is-banned": isBanned } },
    picture(item),
    h("div.about", h("b", name), " ", h("small.muted", kindOf(item)), h("p", item.text)),
    h(
      "div.choices",
      toggle(words.ban, isBanned, (isOn) => setBanned([key], isOn), {
        "aria-label": `${words.ban}: ${name}`,
      }),
      startChoice(item),
    ),
  );
}

/** @param {Listed} item */
function picture({ list, key }) {
  if (list === "bosses") return blindEmblem("boss", { key });
  if (list === "tags") return tagEmblem(key);
  return itemArt({ kind: /** @type {Item["kind"]} */ (list.slice(0, -1)), key });
}

/** @param {Listed} item */
function startChoice({ list, key, name }) {
  const place = LISTS[list];
  if (!place) return null;
  if (place === "boss") {
    const choose = (/** @type {boolean} */ isOn) => changeStart({ boss: isOn ? key : undefined });
    const named = { "aria-label": `${words.firstBoss}: ${name}` };
    return toggle(words.firstBoss, draft.start.boss === key, choose, named);
  }
  const chosen = draft.start[place] ?? [];
  /** @param {boolean} isOn */
  const choose = (isOn) => {
    if (isOn && chosen.length >= MOST[place]) return showFeedback(words.atMost(MOST[place]));
    changeStartList(place, (items) =>
      isOn ? [...items, key] : items.filter((item) => keyOf(item) !== key),
    );
  };
  const isChosen = chosen.some((item) => keyOf(item) === key);
  return toggle(words.startWith, isChosen, choose, { "aria-label": `${words.startWith}: ${name}` });
}
