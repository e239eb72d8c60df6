/** Everything that the server has, with each of its mods, and the search through it. */

/** @import { CatalogEntry } from "../state/catalog.js" */
/**
 * @typedef {object} Row
 * @property {string} list
 * @property {CatalogEntry} entry
 * @property {string} mod Empty for the base game. An item that a mod changes has a row for each.
 * @property {string} names Folded for the search, in every language that has loaded.
 * @property {string} texts
 */

import { redraw } from "../lib/redraw.js";
import { fetchCatalog } from "../state/catalog.js";
import { language, LANGUAGES } from "../text/index.js";
import { words } from "./words.js";

export const collection = {
  /** @type {Row[]} */
  rows: [],
  /** @type {CatalogEntry[]} */
  mods: [],
  isLoaded: false,
};

const loading = load();
/** @type {Promise<void> | undefined} */
let translating;

async function load() {
  collection.mods = (await fetchCatalog([]))?.mods ?? [];
  for (const mod of sources()) {
    const catalog = await fetchCatalog(modsFor(mod));
    for (const list of Object.keys(words.lists)) {
      for (const entry of catalog?.[list] ?? []) {
        if ((entry.mod ?? "") !== mod) continue;
        const names = fold(`${entry.name} ${entry.shortName ?? ""}`);
        collection.rows.push({ list, entry, mod, names, texts: fold(entry.text) });
      }
    }
    redraw();
  }
  collection.isLoaded = true;
  redraw();
}

async function addOtherLanguages() {
  await loading;
  for (const other of Object.keys(LANGUAGES).filter((tag) => tag !== language)) {
    for (const mod of sources()) {
      const catalog = await fetchCatalog(modsFor(mod), other);
      for (const row of collection.rows.filter((each) => each.mod === mod)) {
        const entry = catalog?.[row.list]?.find(({ key }) => key === row.entry.key);
        row.names += ` ${fold(`${entry?.name ?? ""} ${entry?.shortName ?? ""}`)}`;
        row.texts += ` ${fold(entry?.text ?? "")}`;
      }
      redraw();
    }
  }
}

function sources() {
  return ["", ...collection.mods.map(({ key }) => key)];
}

/** @param {string} mod */
export function modsFor(mod) {
  return mod ? [mod] : [];
}

/**
 * The rows that have every word of the query: in their names alone, or else anywhere.
 * @param {Row[]} rows
 * @param {string} query
 */
export function search(rows, query) {
  const wanted = fold(query).split(" ").filter(Boolean);
  if (!wanted.length) return { named: [], others: rows };
  translating ??= addOtherLanguages();
  const hasAll = (/** @type {string} */ written) => wanted.every((word) => written.includes(word));
  return {
    named: rows.filter(({ names }) => hasAll(names)),
    others: rows.filter(({ names, texts }) => !hasAll(names) && hasAll(`${names} ${texts}`)),
  };
}

/**
 * Without case, accents or punctuation, and with full-width letters as plain ones.
 * @param {string} written
 */
function fold(written) {
  return written
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[×*]/g, "x")
    .replace(/[^\p{L}\p{N}$%+.]+|\.(?!\d)/gu, " ");
}
