/** Moving between the page's screens without a page load, so it works with no server. */

import { catchBack, listenToHistory, showPath } from "../lib/history.js";
import { currentPath } from "../lib/paths.js";
import { goesOnWithoutMe } from "./absence.js";
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { stopSearch } from "./quick-match.js";
import { joining, resume } from "./rooms.js";
import { disconnect, session } from "./session.js";

export function listenForNavigation() {
  listenToHistory(onBack, () => goTo(currentPath()));
}

/** Call it after each redraw. */
export function catchBackIfNeeded() {
  if (dialog.open || isCostlyToLeave()) catchBack();
}

/** The player keeps their seat, and the room sees them as away. */
export function goToFrontPage() {
  goTo("/");
}

/** The same, after a warning if the room's clocks would run against them. */
export function askToGoToFrontPage() {
  if (isCostlyToLeave()) openDialog("stepAway");
  else goToFrontPage();
}

function isCostlyToLeave() {
  const { view, client } = session;
  return view && client?.status !== "replaced" && goesOnWithoutMe(view);
}

function onBack() {
  if (dialog.open === "stepAway") goToFrontPage();
  else if (dialog.open) closeDialog();
  else if (isCostlyToLeave()) openDialog("stepAway");
  else return false;
  return true;
}

/** @param {string} path */
export async function goTo(path) {
  stopSearch();
  joining.refusal = undefined;
  showPath(path);
  await disconnect();
  resume();
}
