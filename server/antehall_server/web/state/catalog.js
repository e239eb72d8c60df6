/** What the server says each key is called and does. The page knows no joker by itself. */

/** @import { Start } from "../client/types.js" */
/**
 * @typedef {object} CatalogEntry
 * @property {string} key
 * @property {string} name
 * @property {string} text
 * @property {string} [shortName] For its card, if that is not its name.
 * @property {string[]} [terms] The entries that its text mentions, as in `traits/steel_card`.
 * @property {string} [valueKind] What a joker's figure is: `chips`, `mult`, `factor` and so on.
 * @property {number} [cost]
 * @property {string} [rarity] Of a joker.
 * @property {string} [valueText] What a joker's `value` means, with `{value}` in its place.
 * @property {number} [chips] Of a rank, or of a hand type at level 1.
 * @property {number} [mult]
 * @property {boolean} [secret]
 * @property {boolean} [usesMarkedHand] Of a boss whose rule is about the marked hand type.
 * @property {boolean} [hidesRank] Of a trait.
 * @property {string} [family] Of a pack.
 * @property {string} [size]
 * @property {string} [mod] The mod that added or changed it.
 * @property {string} [picture] Its path on the server.
 * @property {{ bans?: string[], start?: Start }} [options] Of a challenge.
 */

import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { language } from "../text/index.js";

/** @typedef {Record<string, CatalogEntry[]>} Catalog */

const RETRY_MS = 3000;

/** @type {Map<string, Promise<Catalog | undefined>>} By the mods' names. */
const requests = new Map();
/** @type {Map<string, Catalog | undefined>} */
const loaded = new Map();
/** @type {Catalog} */
let lists = {};

/**
 * From now on, keys are looked up among the items of a game with these mods.
 * @param {readonly string[]} [mods]
 */
export function useMods(mods = []) {
  fetchCatalog([]);
  fetchCatalog(mods);
  lists = loaded.get(String(mods)) ?? loaded.get("") ?? {};
}

/**
 * Gives nothing if the server does not have these mods.
 * @param {readonly string[]} mods
 * @param {string} [lang] One in another language than the page's is never looked up in.
 */
export function fetchCatalog(mods, lang = language) {
  const id = lang === language ? String(mods) : `${lang} ${mods}`;
  if (!requests.has(id)) requests.set(id, load(id, String(mods), lang));
  return requests.get(id);
}

/**
 * @param {string} id
 * @param {string} mods
 * @param {string} lang
 */
async function load(id, mods, lang) {
  const query = new URLSearchParams({
    ...(lang !== "en" && { lang }),
    ...(mods && { mods }),
  });
  for (;;) {
    try {
      const response = await fetch(urlOf(`/api/catalog${String(query) && `?${query}`}`));
      if (response.status === 400) return undefined;
      if (!response.ok) throw new Error(response.statusText);
      loaded.set(id, await response.json());
      redraw();
      return loaded.get(id);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {string} list As in `jokers`. */
export function entries(list) {
  return lists[list] ?? [];
}

/**
 * Until the catalog is here, a key stands for its own name.
 * @param {string} list
 * @param {string} key
 * @returns {CatalogEntry}
 */
export function lookUp(list, key = "") {
  const found = entries(list).find((entry) => entry.key === key);
  return found ?? { key, name: key.replaceAll("_", " "), text: "" };
}

/**
 * Such a card, as a stone card is, keeps its code but shows no rank or suit.
 * @param {{ enhancement?: string }} [traits]
 */
export function hidesRank({ enhancement } = {}) {
  return Boolean(enhancement && lookUp("traits", enhancement).hidesRank);
}
