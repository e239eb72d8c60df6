/** @import { GameEvent, View } from "../client/types.js" */

import { lazy } from "../lib/lazy.js";
import { dropOutdated } from "../state/presentation.js";

const STYLES = ["table", "scoreboard", "hand", "shop", "stage"];

/** The table is loaded on the way into a room, and so is no part of a first load. */
export const tableCode = lazy(() => import("./index.js"), ...STYLES);

/**
 * Call it while the hand is still laid out as it was in `previous`.
 * @param {View | null} view
 * @param {GameEvent[]} events
 * @param {View | null} previous
 */
export function updatePresentation(view, events, previous) {
  dropOutdated(view, events, previous);
  if (view && view.room === previous?.room) tableCode()?.presentUpdate(view, events, previous);
}
