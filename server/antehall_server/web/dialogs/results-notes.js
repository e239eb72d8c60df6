/** What the results say under their headline, about the competition that the game was part of. */

/** @import { View } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { ratedNote } from "../components/player.js";
import { lazy } from "../lib/lazy.js";
import { tournamentNote } from "../tournaments/links.js";

const daily = lazy(() => import("../daily/result.js"), "daily");

/** @type {((view: View) => Content)[]} Each gives nothing for a game that is not its concern. */
export const RESULTS_NOTES = [
  ratedNote,
  (view) => view.daily && daily()?.dailyResult(view),
  tournamentNote,
];
