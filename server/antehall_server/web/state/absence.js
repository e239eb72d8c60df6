/** What being away costs. All that the page says of leaving or being offline comes from here. */

/** @import { ModeName, View } from "../client/types.js" */

import { me, rivalsOf } from "../lib/players.js";
import { text } from "../text/index.js";

/**
 * A room's clocks run only while a person is connected, so bots alone never cost anything.
 * @param {View} view
 */
export function goesOnWithoutMe(view) {
  const isPlaying = view.gameStatus === "playing" && me(view)?.gameOver === false;
  return isPlaying && rivalsOf(view).some(({ bot }) => !bot);
}

/**
 * @param {View} view
 * @returns {string} Empty for someone who has no game to lose.
 */
export function absenceText(view) {
  const { moveSeconds, graceSeconds, catchUpSeconds } = view.options;
  const { absence, duration } = text;
  if (me(view)?.gameOver !== false) return "";
  if (view.gameStatus === "waiting") return absence.lobby;
  if (!goesOnWithoutMe(view)) return moveSeconds ? absence.pauses : absence.waits;
  return text.sentences(
    absence.goesOn,
    moveSeconds && absence.moveClock(duration(moveSeconds)),
    catchUpSeconds && absence.catchUpClock,
    graceText(view.mode, graceSeconds),
  );
}

/**
 * @param {ModeName} mode
 * @param {number} graceSeconds
 */
export function graceText(mode, graceSeconds) {
  return text.absence[mode === "coop" ? "botTakesSeat" : "forfeit"](text.duration(graceSeconds));
}
