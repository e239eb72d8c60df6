/** Warns a player at a table before the round's time is up. */

import { goesOnWithoutMe } from "../state/absence.js";
import { showFeedback } from "../state/notices.js";
import { session } from "../state/session.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

const SECONDS_BEFORE = [300, 60];

/** @type {number | undefined} */
let deadline;
/** @type {number[]} */
let timers = [];

/** Call it after each redraw. */
export function scheduleTimeWarnings() {
  const { view, client } = session;
  const current = view && goesOnWithoutMe(view) ? view.tournament?.roundDeadline : undefined;
  if (current === deadline) return;
  deadline = current;
  timers.forEach(clearTimeout);
  const left = current && client ? current - client.now() : 0;
  timers = SECONDS_BEFORE.filter((seconds) => seconds * 1000 < left).map((seconds) =>
    setTimeout(showFeedback, left - seconds * 1000, words.timeWarning(text.duration(seconds))),
  );
}
