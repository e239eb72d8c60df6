/**
 * The server may be under a base path, such as `/games/antehall`. The page's code names paths as
 * if it were at the root, and they pass through here on their way to and from the browser.
 */

import { language } from "../text/index.js";
import { BASE_PATH } from "./base-path.js";

export { BASE_PATH };

/**
 * The full address of one of the server's paths, for a link, a request or the clipboard.
 * @param {string} path As in `/p/ID` or `/api/rooms`.
 */
export function urlOf(path) {
  return location.origin + BASE_PATH + path;
}

/** The page's own path, without the base. */
export function currentPath() {
  return location.pathname.slice(BASE_PATH.length) || "/";
}

/** It asks for refusals in the page's language, and so does each `callApi` that is given it. */
export const SOCKET_URL =
  urlOf("/ws").replace(/^http/, "ws") + (language === "en" ? "" : `?lang=${language}`);
