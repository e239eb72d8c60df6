/** The rules that are being edited. They outlive the dialog, until the room's own rules change. */

/** @import { Start, View } from "../client/types.js" */
/** @import { Rules, StartList } from "./rules.js" */

import { redraw } from "../lib/redraw.js";
import { fetchCatalog, useMods } from "../state/catalog.js";
import { allItems, keyOf, readRules, rulesOfRoom, START_LISTS, withoutGaps } from "./rules.js";

export let draft = readRules({});
/** What the draft was made from. */
let origin = "";

/** @param {View | null} view */
export function followRoom(view) {
  const rules = view ? rulesOfRoom(view) : readRules({});
  const current = view ? view.room + JSON.stringify(rules) : "";
  if (current !== origin) [origin, draft] = [current, rules];
}

/** @param {Partial<Rules>} changes */
export function change(changes) {
  draft = { ...draft, ...changes };
  redraw();
}

/** @param {Start} changes An undefined field is left to the deck again. */
export function changeStart(changes) {
  change({ start: withoutGaps({ ...draft.start, ...changes }) });
}

/**
 * @param {StartList} name
 * @param {(items: any[]) => any[]} edit
 */
export function changeStartList(name, edit) {
  const items = edit([...(draft.start[name] ?? [])]);
  changeStart({ [name]: items.length ? items : undefined });
}

/**
 * @param {string[]} keys
 * @param {boolean} isBanned
 */
export function setBanned(keys, isBanned) {
  const others = draft.bans.filter((key) => !keys.includes(key));
  change({ bans: isBanned ? [...others, ...keys] : others });
}

/**
 * Takes out the items that do not exist with these mods.
 * @param {string[]} mods
 */
export async function setMods(mods) {
  change({ mods });
  if (!(await fetchCatalog(mods)) || draft.mods !== mods) return;
  useMods(mods);
  const known = new Set(allItems().map(({ key }) => key));
  change({ bans: draft.bans.filter((key) => known.has(key)) });
  for (const name of START_LISTS.filter((name) => draft.start[name]?.length))
    changeStartList(name, (items) => items.filter((item) => known.has(keyOf(item))));
  if (!known.has(draft.start.boss ?? "")) changeStart({ boss: undefined });
}
