/** The search for an opponent. */

/** @import { GameEvent, ModeName, View } from "../client/types.js" */

import { currentPath } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { stored } from "../lib/storage.js";
import { text } from "../text/index.js";
import { showNews } from "./notices.js";
import { runAction, send, session } from "./session.js";

const BOT_OFFER_MS = 8000;

const savedSearch = stored("search", /** @type {ModeName | ""} */ (""), "sessionStorage");

export const quickMatch = {
  /** @type {ModeName | undefined} */
  mode: undefined,
  isBotOffered: false,
};

/** @type {number | undefined} */
let timer;

/**
 * @param {View | null} view
 * @param {GameEvent[]} events
 * @param {View | null} previous
 */
export function updateQuickMatch(view, events, previous) {
  if (!view) return;
  stopSearch();
  if (previous?.you && events.some(({ type }) => type === "matchCancelled")) searchOn(view.mode);
}

/** @param {ModeName} mode */
export function findMatch(mode) {
  return runAction(() => send("quickMatch", { mode }).then(() => showSearch(mode)));
}

/** The server's queue forgets a player whose socket closes, as it does in a reload. */
export function resumeSearch() {
  const mode = savedSearch.get();
  if (mode && currentPath() === "/") findMatch(mode);
}

export function cancelMatch() {
  stopSearch();
  return runAction(() => send("cancelMatch"));
}

/** @param {ModeName} mode */
export function playBot(mode) {
  return runAction(async () => {
    await send("cancelMatch");
    if (session.view) return; // A person turned up after all.
    await send("createRoom", { mode, options: { seats: 2 } });
    await send("addBot", { level: "hard" });
    await send("startGame");
  });
}

/** @param {ModeName} mode */
function showSearch(mode) {
  quickMatch.mode = mode;
  savedSearch.set(mode);
  timer = setTimeout(() => {
    quickMatch.isBotOffered = true;
    redraw();
  }, BOT_OFFER_MS);
}

/**
 * The server has put us back in the queue, but left us watching an empty room. A second
 * `quickMatch` could arrive after the next match, and queue us for a third.
 * @param {ModeName} mode
 */
async function searchOn(mode) {
  try {
    await send("leaveRoom");
    showSearch(mode);
    showNews(text.match.opponentLeft);
  } catch {
    // The next match came first, and we are in its room.
  }
}

export function stopSearch() {
  clearTimeout(timer);
  savedSearch.set("");
  Object.assign(quickMatch, { mode: undefined, isBotOffered: false });
}
