/** The game that the rules are for, and where its runs begin. */

/** @import { BlindName, StartJoker } from "../client/types.js" */

import { iconButton } from "../components/button.js";
import { h } from "../lib/dom.js";
import { entries, lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { change, changeStart, changeStartList, draft, setMods } from "./draft.js";
import { deckAndStake, numberField, selectField, toggle } from "./fields.js";
import { allItems, keyOf, START_LISTS, withoutGaps } from "./rules.js";
import { words } from "./words.js";

const EDITIONS = ["foil", "holographic", "polychrome", "negative"];

export function startTab() {
  const { ante, blind = "small", money } = draft.start;
  const blinds = Object.entries(text.blinds.names).map(([key, name]) => ({ key, name }));
  return [
    h(
      "div.fields",
      deckAndStake(draft, change),
      numberField(text.table.ante, ante, [0, 100], (ante) => changeStart({ ante })),
      selectField(words.blind, blind, blinds, (key) =>
        changeStart({ blind: key === "small" ? undefined : /** @type {BlindName} */ (key) }),
      ),
      numberField(text.table.money, money, [-1e9, 1e9], (money) => changeStart({ money })),
      draft.mode === "coop" &&
        toggle(words.endless, draft.endless, (endless) => change({ endless })),
    ),
    startingItems(),
    h("details", h("summary", words.levels), h("div.fields", entries("hands").map(levelField))),
  ];
}

export function modsTab() {
  // A link may name a mod that this server lacks, and it must be possible to take that out.
  const names = new Set([...entries("mods").map(({ key }) => key), ...draft.mods]);
  return names.size ? h("ul.catalog", [...names].map(modRow)) : h("p.muted", words.noMods);
}

/** @param {string} key */
function modRow(key) {
  const mod = entries("mods").find((entry) => entry.key === key);
  const others = draft.mods.filter((other) => other !== key);
  const choose = (/** @type {boolean} */ isOn) => setMods(isOn ? [...others, key] : others);
  const named = { "aria-label": `${words.useMod}: ${mod?.name ?? key}` };
  return h(
    "li",
    { key },
    h("div.about", h("b", mod?.name ?? key), h("p", mod ? mod.text : words.missingMod)),
    toggle(words.useMod, draft.mods.includes(key), choose, named),
  );
}

function startingItems() {
  const names = new Map(allItems().map(({ key, name }) => [key, name]));
  const rows = START_LISTS.flatMap((list) =>
    (draft.start[list] ?? []).map((item, place) => {
      const name = names.get(keyOf(item)) ?? keyOf(item);
      const again = () => changeStartList(list, (items) => [...items, item]);
      const remove = () => changeStartList(list, (items) => items.filter((_, n) => n !== place));
      return h(
        "div",
        { key: `${list} ${keyOf(item)}`, role: "group", "aria-label": name },
        h("b.about", name),
        list !== "vouchers" && iconButton("plus", words.another(name), again),
        iconButton("close", text.lobby.kick(name), remove),
        list === "jokers" && stickers(typeof item === "string" ? { id: item } : item, place),
      );
    }),
  );
  return rows.length ? h("div.starting-items", rows) : h("p.muted", words.noItems);
}

/**
 * @param {StartJoker} joker
 * @param {number} place
 */
function stickers(joker, place) {
  /** @param {Partial<StartJoker>} changes */
  const edit = (changes) => {
    const edited = withoutGaps({ ...joker, ...changes });
    const written = Object.keys(edited).length > 1 ? edited : edited.id;
    changeStartList("jokers", (items) => items.map((item, n) => (n === place ? written : item)));
  };
  const editions = [{ key: "", name: words.none }, ...EDITIONS.map((key) => lookUp("traits", key))];
  return h(
    "div.stickers",
    selectField(words.edition, joker.edition ?? "", editions, (key) =>
      edit({ edition: key || undefined }),
    ),
    numberField(words.roundsLeft, joker.roundsLeft, [0, 1000], (roundsLeft) => edit({ roundsLeft })),
    /** @type {const} */ (["eternal", "rental"]).map((name) =>
      toggle(text.traits[name].name, !!joker[name], (isOn) => edit({ [name]: isOn || undefined })),
    ),
  );
}

/** @param {{ key: string }} hand */
function levelField({ key }) {
  return numberField(text.hands[key], draft.start.levels?.[key], [1, 1e9], (level) => {
    const levels = withoutGaps({ ...draft.start.levels, [key]: /** @type {number} */ (level) });
    changeStart({ levels: Object.keys(levels).length ? levels : undefined });
  });
}
