/** Steps through a recorded game, and feeds its views to the ordinary table. */

/** @import { GameEvent, View } from "../client/types.js" */

import { callApi } from "../client/http-api.js";
import { Refusal } from "../client/index.js";
import { mergePatch } from "../client/patch.js";
import { SOCKET_URL } from "../lib/paths.js";
import { asShown } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { openDialog } from "../state/dialog.js";
import { hand, updateHand } from "../state/hand.js";
import { updateItems } from "../state/items.js";
import { currentScene } from "../state/presentation.js";
import { updatePresentation } from "../table/loading.js";

const TIMEOUT_MS = 60_000;
const OWN_MOVE_MS = 1100;
const OTHER_MOVE_MS = 150;

/**
 * @typedef {object} RecordedMove
 * @property {string} playerId
 * @property {{ type: string, action?: string, item?: string, selectedCards?: string[] }} command
 * @property {boolean} forced
 * @property {object} patch
 * @property {GameEvent[]} events
 */
/** @typedef {{ state: View, moves: RecordedMove[], difference?: string }} Recording */

export const replay = {
  gameId: "",
  seat: 0,
  /** How many moves have been made. */
  position: 0,
  isPlaying: false,
  /** @type {Recording | undefined} */
  recording: undefined,
  /** @type {View[]} The view at each position. */
  views: [],
  /** @type {Refusal | undefined} */
  refusal: undefined,
};

/** @type {View | null} */
let shown = null;
/** @type {number | undefined} */
let timer;

/** @param {string} gameId The address may also name a seat and a move, and ask for the summary. */
export function openGame(gameId) {
  const query = new URLSearchParams(location.search);
  const number = (/** @type {string} */ name) => Math.max(0, parseInt(query.get(name) ?? "") || 0);
  Object.assign(replay, { gameId, position: number("move"), recording: undefined });
  if (query.has("summary")) openDialog("ofScreen");
  chooseSeat(number("seat"));
}

export function loadSummary() {
  const route = `games/${replay.gameId}/summary`;
  return callApi(SOCKET_URL, { method: "GET", route }, TIMEOUT_MS);
}

/** @param {number} seat */
export async function chooseSeat(seat) {
  Object.assign(replay, { seat, refusal: undefined });
  const route = `games/${replay.gameId}/playback?seat=${seat}`;
  try {
    const recording = await callApi(SOCKET_URL, { method: "GET", route }, TIMEOUT_MS);
    if (seat !== replay.seat) return;
    if (!recording.state) throw new Refusal("UNVERIFIABLE", recording.difference);
    replay.recording = /** @type {Recording} */ (recording);
    replay.views = viewsOf(replay.recording);
    goTo(replay.position);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    replay.refusal = error;
    redraw();
  }
}

/** @param {number} position Going on by one move shows that move happening. */
export function goTo(position) {
  const { recording, views } = replay;
  if (!recording) return;
  position = Math.min(Math.max(position, 0), views.length - 1);
  const previous = views[position - 1] === shown ? shown : null;
  const events = previous ? recording.moves[position - 1].events : [];
  [replay.position, shown] = [position, views[position]];
  for (const update of [updatePresentation, updateHand, updateItems]) {
    update(shown, events, previous);
  }
  const next = recording.moves[position];
  hand.order = [...(shown.you?.hand ?? [])];
  hand.chosen = new Set(isOwn(next) ? next.command.selectedCards : []);
  replay.isPlaying &&= Boolean(next);
  clearTimeout(timer);
  if (replay.isPlaying) timer = setTimeout(playOn, isOwn(next) ? OWN_MOVE_MS : OTHER_MOVE_MS);
  // Browsers limit how often the address may change, so it follows only while the game stands.
  else timer = setTimeout(() => history.replaceState(history.state, "", momentLink()), 300);
  redraw();
}

/** @param {number} direction Goes to this seat's next or last move, past those of the others. */
export function step(direction) {
  replay.isPlaying = false;
  const moves = replay.recording?.moves ?? [];
  if (direction < 0) {
    goTo(moves.findLastIndex((move, index) => index < replay.position && isOwn(move)));
    return;
  }
  const own = moves.findIndex((move, index) => index >= replay.position && isOwn(move));
  const target = own < 0 ? moves.length : own + 1;
  goTo(target - 1);
  goTo(target);
}

export function togglePlaying() {
  replay.isPlaying = !replay.isPlaying;
  const isAtEnd = replay.position === replay.views.length - 1;
  goTo(isAtEnd ? 0 : replay.position + Number(replay.isPlaying));
}

export function momentLink() {
  const { gameId, seat, position } = replay;
  return new URL(`${gameId}?seat=${seat}&move=${position}`, location.href).href;
}

/** @returns {[ante: number, position: number][]} Where this seat reaches each ante. */
export function antes() {
  const starts = new Map();
  replay.views.forEach((view, position) => {
    const { ante } = view.players[view.you?.playerId ?? ""];
    if (ante !== undefined && !starts.has(ante)) starts.set(ante, position);
  });
  return [...starts];
}

function playOn() {
  if (currentScene()) timer = setTimeout(playOn, OTHER_MOVE_MS);
  else goTo(replay.position + 1);
}

/** @param {RecordedMove} [move] */
function isOwn(move) {
  return Boolean(move) && move?.playerId === replay.recording?.state.you?.playerId;
}

/** @param {Recording} recording */
function viewsOf({ state, moves }) {
  const views = [state];
  for (const { patch } of moves) views.push(mergePatch(views.at(-1), patch));
  return views.map(asShown);
}
