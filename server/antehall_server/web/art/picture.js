/** The picture that the catalog names for an item. An `img` runs no script, whatever its SVG holds. */

/** @import { CatalogEntry } from "../state/catalog.js" */

import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";

const RETRY_MS = 15_000;

/** @type {Set<string>} */
const failed = new Set();

/**
 * Nothing, if it has none or that has just failed to load.
 * @param {CatalogEntry} entry
 * @param {string} look Its class, which sets its size.
 */
export function picture({ picture: path }, look) {
  if (!path || failed.has(path)) return null;
  return h(`img.${look}.picture`, {
    key: path,
    loading: "lazy",
    src: urlOf(path),
    alt: "",
    draggable: "false",
    onload: (/** @type {Event} */ { target }) =>
      /** @type {Element} */ (target).classList.add("is-loaded"),
    onerror() {
      failed.add(path);
      setTimeout(() => failed.delete(path), RETRY_MS);
      redraw();
    },
  });
}

/**
 * What stands in for a picture.
 * @param {CatalogEntry} entry
 */
export function initial({ name, shortName = name }) {
  return [...shortName][0]?.toUpperCase();
}
