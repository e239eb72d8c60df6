/** What the browser remembers for us. Where storage is forbidden, it lasts until the reload. */

import { BASE_PATH } from "./base-path.js";

/**
 * Servers under different paths of one origin share the browser's storage, but not their players.
 * @param {string} name
 */
export function storageKey(name) {
  return `antehall${BASE_PATH}.${name}`;
}

/**
 * @template T
 * @param {string} name
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} area The second is this tab's alone.
 */
export function stored(name, initial, area = "localStorage") {
  const key = storageKey(name);
  let latest = initial;
  return {
    /** @returns {T} */
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? latest;
      } catch {
        return latest;
      }
    },
    /** @param {T} value */
    set(value) {
      latest = value;
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        // `latest` stands in.
      }
    },
  };
}
