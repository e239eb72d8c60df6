import { currentPath, urlOf } from "./paths.js";

const CODE = /(?<![A-Z0-9])[2-9A-HJKMNP-Z]{6}(?![A-Z0-9])/;

/**
 * Finds a room's code in what people type or paste: any case, full-width letters, stray spaces
 * and punctuation, or a whole link in a sentence.
 * @param {string} typed
 * @returns {string} Empty if it has no letters or digits.
 */
export function findRoomCode(typed) {
  // Unlike decodeURIComponent, this does not throw at a broken escape.
  const decoded = new URLSearchParams(`typed=${typed}`).get("typed") ?? "";
  const plain = decoded.normalize("NFKC").toUpperCase();
  const rest = plain.split("/R/").at(-1) ?? "";
  return rest.match(CODE)?.[0] ?? rest.replaceAll(/[^A-Z0-9]/g, "");
}

/** The room that the page's address names, if it is an invitation. */
export function roomInAddress() {
  const path = currentPath();
  return (/^\/r\//i.test(path) && findRoomCode(path + location.hash)) || undefined;
}

/** @param {string} room */
export function invitationLink(room) {
  return urlOf(`/r/${room}`);
}
