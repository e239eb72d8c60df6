/** Getting into rooms and out of them, with the address bar kept in step. */

/** @import { Frame, GameEvent, ModeName, View } from "../client/types.js" */

import { Refusal } from "../client/index.js";
import { showPath } from "../lib/history.js";
import { isLegal } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { roomInAddress } from "../lib/room-code.js";
import { stored } from "../lib/storage.js";
import { clearApiCache } from "./api.js";
import { resendMoves } from "./moves.js";
import { isDisconnection, refusalText, showFeedback } from "./notices.js";
import { forgetGame, savedGames } from "./saved-games.js";
import { disconnect, isOffline, runAction, send, session } from "./session.js";

/** These refuse a seat, but not a spectator. */
export const SEAT_REFUSALS = ["ROOM_FULL", "GAME_ALREADY_STARTED", "KICKED"];

const watched = stored("watching", "", "sessionStorage");

export const joining = {
  /** Whether a reloaded page is on its way back to its room. */
  isResuming: false,
  /** @type {Refusal | undefined} Why the invitation's room did not let us in. */
  refusal: undefined,
  /** The room whose host took our seat away. */
  kickedFrom: "",
};

/**
 * @param {View | null} view
 * @param {GameEvent[]} _events
 * @param {View | null} previous
 */
export function updateAddress(view, _events, previous) {
  if (!view && !previous) return;
  watched.set(view && !view.you ? view.room : "");
  if (view) showPath(`/r/${view.room}`);
  else if (roomInAddress() === previous?.room) showPath("/");
}

/**
 * @param {View | null} view
 * @param {GameEvent[]} events
 * @param {View | null} previous
 */
export function noteKicks(view, events, previous) {
  const myId = previous?.you?.playerId;
  if (view && events.some((event) => event.type === "kicked" && event.playerId === myId)) {
    joining.kickedFrom = view.room;
  }
}

/**
 * The player may be away from the screen, so the explanation waits for them.
 * @param {Refusal} cause
 * @param {string} room
 */
export function loseRoom(cause, room) {
  forgetGame(room);
  const refusal = noteRefusal(cause, room);
  if (SEAT_REFUSALS.includes(refusal.code)) showInvitation(refusal, room);
  else showFeedback(refusalText(refusal), { isLasting: true });
}

/**
 * `joinRoom` gets `NOT_ALLOWED` only after a kick.
 * @param {Refusal} refusal
 * @param {string} room
 */
function noteRefusal(refusal, room) {
  if (refusal.code !== "NOT_ALLOWED") return refusal;
  joining.kickedFrom = room;
  return new Refusal("KICKED", refusal.message);
}

/**
 * Shows the room's invitation, with the refusal and what can still be done.
 * @param {Refusal} refusal
 * @param {string} room
 */
function showInvitation(refusal, room) {
  joining.refusal = refusal;
  clearApiCache();
  showPath(`/r/${room}`);
  redraw();
}

/** Goes back to the room in the address, if this browser has been in it. */
export function resume() {
  const room = roomInAddress();
  const spectate = room === watched.get();
  if (room && (spectate || savedGames().some((game) => game.room === room))) {
    returnTo(room, { spectate });
  }
}

/**
 * @param {string} room
 * @param {{ spectate?: boolean }} [how]
 */
export function returnTo(room, how) {
  joining.isResuming = true;
  return join(room, how);
}

/**
 * @param {string} room
 * @param {{ spectate?: boolean }} [how]
 */
export function join(room, { spectate = false } = {}) {
  joining.refusal = undefined;
  return runAction(async () => {
    try {
      await send("joinRoom", { room, spectate });
    } catch (error) {
      if (!(error instanceof Refusal) || isDisconnection(error)) throw error;
      const refusal = noteRefusal(error, room);
      const canWatch = !spectate && SEAT_REFUSALS.includes(refusal.code);
      if (canWatch || refusal.code === "ROOM_NOT_FOUND") forgetGame(room);
      if (session.view || !(canWatch || roomInAddress())) throw refusal;
      showInvitation(refusal, room);
    } finally {
      joining.isResuming = false;
    }
    await resendMoves(room);
  });
}

/**
 * @param {ModeName} mode
 * @param {Record<string, unknown>} [chosen]
 */
export function createRoom(mode, chosen) {
  // A solo player decides only after the win whether to go on.
  const options = mode === "run" ? { endless: true, ...chosen } : chosen;
  return runAction(() => send("createRoom", { mode, options }).then(startIfAlone));
}

export function rematch() {
  return runAction(() => send("rematch").then(startIfAlone));
}

/**
 * A room with one seat has nobody to wait for.
 * @param {Frame} snapshot
 */
async function startIfAlone({ state }) {
  if (state.options.seats === 1 && state.gameStatus === "waiting") await send("startGame");
}

/** @param {View} view */
export function leave(view) {
  const { room, you, gameStatus } = view;
  // With no seat to free and no game to give up, there is no need to wait for the server.
  const mustTell = you && (gameStatus === "waiting" || isLegal(view, "resign"));
  if (isOffline() && !mustTell) return disconnect();
  return runAction(async () => {
    await send("leaveRoom");
    forgetGame(room);
  });
}
