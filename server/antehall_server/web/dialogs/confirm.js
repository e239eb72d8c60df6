/** The questions that come before what cannot be undone. */

/** @import { View } from "../client/types.js" */

import { actionButton, button } from "../components/button.js";
import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { rivalsOf } from "../lib/players.js";
import { absenceText } from "../state/absence.js";
import { closeDialog } from "../state/dialog.js";
import { makeMove } from "../state/moves.js";
import { goToFrontPage } from "../state/navigation.js";
import { leave } from "../state/rooms.js";
import { sendAction } from "../state/session.js";
import { text } from "../text/index.js";

/** @param {View} view */
export function resignDialog(view) {
  const { resign, resignAndWatch, resignAndEnd } = text.menu;
  const stillPlaying = rivalsOf(view).filter(({ gameOver }) => !gameOver).length;
  // The last one left in a versus match has won it.
  const goesOn = stillPlaying > (view.mode === "versus" ? 1 : 0);
  return confirmation(resign, goesOn ? resignAndWatch : resignAndEnd, () => makeMove("resign"));
}

/** @param {View} view */
export function leaveDialog(view) {
  const question = view.team ? text.team.leaveQuestion : text.menu.leaveQuestion;
  return confirmation(text.menu.leave, question, () => leave(view));
}

/** @param {View} view */
export function stepAwayDialog(view) {
  // It needs no answer from the server, so it works while an action still waits for one.
  return confirmation(text.menu.stepAway, absenceText(view), goToFrontPage, button);
}

/**
 * @param {View} view
 * @param {string} playerId
 */
export function kickDialog(view, playerId) {
  const { name, bot } = view.players[playerId];
  const question = text.lobby.kickQuestion[bot ? "bot" : "person"](name);
  return confirmation(text.lobby.remove, question, () => sendAction("kick", { playerId }));
}

/**
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} run
 * @param {typeof button} confirmButton
 */
export function confirmation(label, question, run, confirmButton = actionButton) {
  const confirm = () => {
    closeDialog();
    run();
  };
  return modal(
    "confirm",
    label,
    h("p", question),
    h(
      "div.buttons",
      button(text.cancel, closeDialog, { autofocus: true }),
      confirmButton(label, confirm, { look: "red" }),
    ),
  );
}
