/** What the HTTP API says about rooms. A screen asks as it is drawn, and so keeps it fresh. */

/** @import { ModeName, PlayerProfile, RecordedGame, View } from "../client/types.js" */
/** @import { Clocks } from "../components/room-options.js" */
/** @import { TournamentSummary } from "../client/types.js" */
/**
 * @typedef {object} RoomInfo
 * @property {string} room
 * @property {ModeName} mode
 * @property {string} [variant]
 * @property {View["gameStatus"]} gameStatus
 * @property {string} [hostName]
 * @property {number} players
 * @property {number} seats
 * @property {number} freeSeats Those that a stranger could take.
 * @property {number} keptSeats
 * @property {number} connected
 * @property {Clocks} [clocks]
 * @property {boolean} [sharedSeed]
 */

import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";

const REFRESH_MS = 4000;

/** @type {Map<string, { body?: any, isFresh: boolean }>} */
const cache = new Map();

/** @returns {RoomInfo[]} */
export function publicRooms() {
  return get("/api/rooms", true)?.rooms ?? [];
}

/** @returns {TournamentSummary[]} */
export function publicTournaments() {
  return get("/api/tournaments", true)?.tournaments ?? [];
}

/**
 * @param {string} room
 * @param {{ keepFresh?: boolean }} [options]
 * @returns {RoomInfo | null | undefined} Null if there is no such room; undefined until we know.
 */
export function roomInfo(room, { keepFresh = true } = {}) {
  return get(`/api/rooms/${room}`, keepFresh);
}

/**
 * @param {string} playerId
 * @returns {PlayerProfile | null | undefined}
 */
export function playerProfile(playerId) {
  return get(`/api/players/${playerId}`, false);
}

/**
 * Asks until the game has been recorded.
 * @param {string} gameId
 * @returns {RecordedGame | null | undefined}
 */
export function recordedGame(gameId) {
  const url = `/api/games/${gameId}`;
  return cache.get(url)?.body ?? get(url, true);
}

export function clearApiCache() {
  cache.clear();
}

/**
 * @param {string} url
 * @param {boolean} keepFresh
 */
function get(url, keepFresh) {
  const cached = cache.get(url) ?? { isFresh: false };
  cache.set(url, cached);
  if (!cached.isFresh && !document.hidden) refresh(url, cached, keepFresh);
  return cached.body;
}

/**
 * @param {string} url
 * @param {{ body?: any, isFresh: boolean }} cached
 * @param {boolean} keepFresh
 */
async function refresh(url, cached, keepFresh) {
  cached.isFresh = true;
  try {
    const response = await fetch(urlOf(url), { cache: "no-store" });
    // Only a 404 in JSON is about the room. Any other is from a proxy or an older server.
    const body = await response.json();
    if (response.ok) cached.body = body;
    else if (response.status === 404) cached.body = null;
    redraw();
  } catch {
    // The old answer stays until the server is back.
  }
  if (!keepFresh && cached.body !== undefined) return;
  setTimeout(() => {
    cached.isFresh = false;
    redraw();
  }, REFRESH_MS);
}
