/** When a game with other people needs a player who is looking at another tab. */

/** @import { GameEvent, View } from "../client/types.js" */

import { me, rivalsOf } from "../lib/players.js";
import { text } from "../text/index.js";
import { goesOnWithoutMe } from "./absence.js";
import { callPlayer } from "./attention.js";

/** The player's `seq` when the game started, so that the call lasts until their first move. */
let seqAtStart = NaN;

/**
 * @param {View | null} view
 * @param {GameEvent[]} _events
 * @param {View | null} previous
 */
export function updateGameCall(view, _events, previous) {
  if (previous?.gameStatus !== "playing")
    seqAtStart = previous && view?.you ? view.you.seq : NaN;
  callPlayer("game", view?.you && whatWaits(view));
}

/** @param {View} view */
function whatWaits(view) {
  if (view.gameStatus === "waiting") return view.startsAt ? text.calls.matched : null;
  const { phase, duel, catchUpDeadline } = me(view) ?? {};
  if (!goesOnWithoutMe(view) || phase === "waiting") return null;
  if (duel && phase === "playing") return text.calls.duelBegan;
  const isAwaited = rivalsOf(view).some((it) => !it.bot && it.duel && it.phase === "waiting");
  if (isAwaited || catchUpDeadline) return text.calls.duelWaits;
  return view.you?.seq === seqAtStart && text.calls.started;
}
