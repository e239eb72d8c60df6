/**
 * The address bar and the Back button. To catch Back without leaving the page, one extra history
 * entry with the same address is put on top: the buffer.
 */

/** @typedef {{ path: string, depth: number, isBuffer: boolean }} HistoryEntry */

import { currentPath, urlOf } from "./paths.js";
import { roomInAddress } from "./room-code.js";

let current = readEntry();

/**
 * Back from a room leads to where the player came from, never to another room.
 * @param {string} path
 */
export function showPath(path) {
  if (path === currentPath()) return;
  if (roomInAddress()) replace(path);
  else push(path, false);
  scrollTo(0, 0);
}

/** Makes sure that the next Back goes to `onBack`. */
export function catchBack() {
  if (!current.isBuffer) push(current.path, true);
}

/**
 * @param {() => boolean} onBack Returns whether it has handled a Back that was caught.
 * @param {() => void} onNavigate Called when Back or Forward has changed the address.
 */
export function listenToHistory(onBack, onNavigate) {
  window.addEventListener("popstate", () => {
    const from = current;
    current = readEntry();
    if (from.isBuffer && current.depth === from.depth - 1) {
      replace(from.path);
      if (!onBack()) history.back();
    } else if (current.path !== from.path) {
      onNavigate();
    }
  });
}

/** @returns {HistoryEntry} */
function readEntry() {
  return { depth: 0, isBuffer: false, ...history.state, path: currentPath() };
}

/**
 * @param {string} path
 * @param {boolean} isBuffer
 */
function push(path, isBuffer) {
  current = { path, depth: current.depth + 1, isBuffer };
  history.pushState(current, "", urlOf(path));
}

/** @param {string} path */
function replace(path) {
  current = { ...current, path };
  history.replaceState(current, "", urlOf(path));
}
