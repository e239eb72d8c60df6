import { isLegal } from "../lib/players.js";
import { clearSelection } from "./hand.js";
import { inspect, items } from "./items.js";
import { currentScene, skipScenes } from "./presentation.js";
import { session } from "./session.js";
import { changeSettings, settings } from "./settings.js";

/**
 * Escape puts away one thing at a time, the topmost first. An open dialog sees to itself.
 * @param {KeyboardEvent} event
 */
export function escape(event) {
  const { view } = session;
  if (event.key !== "Escape" || !view || document.querySelector("dialog[open]")) return;
  // Cutting the last hand short brings up the results, which the same key press must not close.
  event.preventDefault();
  if (items.inspected) inspect();
  else if (currentScene()) skipScenes();
  else if (!settings.hasSeenGuide && isLegal(view, "selectCards"))
    changeSettings({ hasSeenGuide: true });
  else clearSelection();
}
