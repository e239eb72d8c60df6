/** Parts of the page that are loaded when they are first shown, so that the first load stays small. */

import { redraw } from "./redraw.js";

/**
 * Gives a function for use in a redraw. Its first call starts loading, and it returns the module
 * once that and its style sheets are there. After a failure, the page is loaded afresh on the next
 * click, because browsers do not try a failed import again.
 * @template T
 * @param {() => Promise<T>} load As in `() => import("./viewer.js")`.
 * @param {string[]} styles Names in `styles/`.
 * @returns {() => T | undefined}
 */
export function lazy(load, ...styles) {
  /** @type {T | undefined} */
  let loaded;
  let isStarted = false;
  const start = async () => {
    try {
      [loaded] = await Promise.all([load(), ...styles.map(loadStyle)]);
      redraw();
    } catch {
      document.addEventListener("click", reloadIfServed);
    }
  };
  return () => {
    if (!isStarted) start();
    isStarted = true;
    return loaded;
  };
}

/** Without the server, a reload would lose the page altogether. */
async function reloadIfServed() {
  const answer = await fetch(import.meta.url, { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
}

/** @param {string} name */
function loadStyle(name) {
  const href = new URL(`../styles/${name}.css`, import.meta.url).href;
  return new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
}
