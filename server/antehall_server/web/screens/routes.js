/** The addresses other than the front page and a room's. Each loads its own code. */

/** @import { View } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */
/**
 * @typedef {object} Screen
 * @property {(id: string) => Content} screen
 * @property {() => View | undefined} [shownView]
 * @property {() => Content} [dialog] What `openDialog("ofScreen")` shows.
 */

import { h } from "../lib/dom.js";
import { lazy } from "../lib/lazy.js";
import { currentPath } from "../lib/paths.js";

const TOURNAMENT_STYLES = ["tournaments", "house-rules"];

/** @type {[path: RegExp, module: () => Screen | undefined][]} */
const ROUTES = [
  [/^\/p\/([\w-]+)/i, lazy(() => import("../players/profile.js"), "player-pages")],
  [/^\/leaderboard\/?$/i, lazy(() => import("../players/leaderboard.js"), "player-pages")],
  [/^\/collection\/?$/i, lazy(() => import("../collection/screen.js"), "collection")],
  [/^\/g\/(\w+)/i, lazy(() => import("../replay/screen.js"), "replay")],
  [/^\/daily(?:\/([^/]+))?\/?$/i, lazy(() => import("../daily/screen.js"), "daily")],
  [/^\/t\/new\/?$/i, lazy(() => import("../tournaments/create.js"), ...TOURNAMENT_STYLES)],
  [/^\/t\/([^/]+)/i, lazy(() => import("../tournaments/screen.js"), ...TOURNAMENT_STYLES)],
];

/** The game that such an address shows on the table, if it shows one. */
export function routedView() {
  return routedModule()?.shownView?.();
}

export function routedDialog() {
  return routedModule()?.dialog?.();
}

function routedModule() {
  const [, module] = ROUTES.find(([path]) => path.test(currentPath())) ?? [];
  return module?.();
}

/** @returns {Content} Nothing, if the address is none of them. */
export function routedScreen() {
  for (const [path, module] of ROUTES) {
    const match = path.exec(currentPath());
    if (match) return module()?.screen(match[1]) ?? h("main", { "aria-busy": true });
  }
  return null;
}
