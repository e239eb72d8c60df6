/** Which dialog is open. There is never more than one. */

/** @import { GameEvent, View } from "../client/types.js" */
/** @typedef {"account" | "create" | "guide" | "menu" | "deck" | "hands" | "chat" | "results"} DialogName */
/** @typedef {"options" | "houseRules" | "challenges" | "won"} RulesDialogName */
/** @typedef {"resign" | "leave" | "stepAway" | "kick" | "handicap"} ConfirmationName */
/** @typedef {"ofScreen"} ScreenDialogName Whichever the address's own screen draws. */

import { BASE_PATH } from "../lib/paths.js";
import { me } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { clearFeedback } from "./notices.js";

export const RULES_LINK = "#rules=";

export const dialog = {
  /** @type {DialogName | RulesDialogName | ConfirmationName | ScreenDialogName | undefined} */
  open: undefined,
  /** @type {string | undefined} The player whom it is about. */
  playerId: undefined,
  /** @type {string | undefined} House rules from a link, until the editor has read them. */
  sharedRules: undefined,
};

/** @type {"results" | "won" | undefined} What opens when the open dialog closes. */
let next;

/**
 * @param {typeof dialog.open} name
 * @param {string} [playerId]
 */
export function openDialog(name, playerId) {
  Object.assign(dialog, { open: name, playerId });
  next = undefined;
  clearFeedback();
}

/** @param {string} address */
export function openSharedRules(address) {
  const { pathname, hash } = new URL(address);
  if (pathname !== `${BASE_PATH}/` || !hash.startsWith(RULES_LINK)) return;
  dialog.sharedRules = hash.slice(RULES_LINK.length);
  openDialog("houseRules");
  redraw();
}

export function closeDialog() {
  openDialog(next);
}

/**
 * @param {View | null} view
 * @param {GameEvent[]} _events
 * @param {View | null} previous
 */
export function updateDialog(view, _events, previous) {
  const isSameRoom = view && view.room === previous?.room;
  if (dialog.playerId && !view?.players[dialog.playerId]) dialog.open = dialog.playerId = undefined;
  const isNewWin = view && hasJustWon(view) && !(isSameRoom && previous && me(previous)?.won);
  if (isSameRoom && view.gameStatus === previous?.gameStatus && !isNewWin) return;
  const results = view?.gameStatus === "finished" ? "results" : isNewWin ? "won" : undefined;
  dialog.playerId = undefined;
  // The results wait for someone who may be in the middle of a sentence.
  [dialog.open, next] = isSameRoom && dialog.open === "chat" ? ["chat", results] : [results];
}

/**
 * Whether the player is still in the first shop after the win of an endless game.
 * @param {View} view
 */
function hasJustWon(view) {
  const { won, gameOver, phase, ante, blind } = me(view) ?? {};
  const { finalAnte = 0, start } = view.options;
  const isNext = ante === Math.max(finalAnte, start?.ante ?? 0) + 1 && blind === "small";
  return won && !gameOver && phase === "shop" && isNext;
}
