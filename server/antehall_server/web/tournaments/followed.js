/** The tournaments that this browser's player organises or has entered. */

/**
 * @typedef {object} Followed
 * @property {string} tournamentId
 * @property {string} name
 * @property {string} playerId
 * @property {boolean} isPlaying Whether a table may yet be made for them.
 * @property {boolean} isOver
 * @property {number} [seenRound] The last round whose table they have been to, or have put off.
 */

import { stored } from "../lib/storage.js";
import { savedPlayerId } from "../state/saved-games.js";

const FINISHED_KEPT = 3;

const list = stored("tournaments", /** @type {Followed[]} */ ([]));

/** The latest first. */
export function followed() {
  return list.get().filter(({ playerId }) => playerId === savedPlayerId());
}

/** @param {string} [id] */
export function followedEntry(id) {
  return followed().find(({ tournamentId }) => tournamentId === id);
}

/**
 * @param {string} tournamentId
 * @param {Partial<Followed>} changes
 */
export function follow(tournamentId, changes) {
  const all = followed();
  let entry = all.find((each) => each.tournamentId === tournamentId);
  if (!entry) {
    entry = { tournamentId, name: "", playerId: savedPlayerId(), isPlaying: false, isOver: false };
    all.unshift(entry);
  }
  Object.assign(entry, changes);
  const oldest = all.filter(({ isOver }) => isOver).slice(FINISHED_KEPT);
  list.set(all.filter((each) => !oldest.includes(each)));
}

/** @param {string} id */
export function unfollow(id) {
  list.set(followed().filter(({ tournamentId }) => tournamentId !== id));
}
