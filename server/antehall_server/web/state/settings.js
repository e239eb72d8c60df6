import { redraw } from "../lib/redraw.js";
import { stored } from "../lib/storage.js";

const DEFAULTS = {
  /** Undefined until the player has typed one, and empty if they have cleared it. */
  name: /** @type {string | undefined} */ (undefined),
  sound: true,
  notifications: false,
  fourColours: false,
  /** How fast scoring plays out. At 0 it is shown at once. */
  speed: 1,
  sort: /** @type {"rank" | "suit"} */ ("rank"),
  hasSeenGuide: false,
};

const saved = stored("settings", /** @type {Partial<typeof DEFAULTS>} */ ({}));

export const settings = { ...DEFAULTS, ...saved.get() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  saved.set({ ...saved.get(), ...changes });
  redraw();
}
