/** The choice after the final boss of an endless game. Resigning then ends it as a win. */

/** @import { View } from "../client/types.js" */

import { actionButton, button } from "../components/button.js";
import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { closeDialog } from "../state/dialog.js";
import { makeMove } from "../state/moves.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

/** @param {View} view */
export function wonDialog(view) {
  const finish = () => {
    closeDialog();
    makeMove("resign");
  };
  return modal(
    "confirm",
    text.results.headline.WIN,
    h("p", text.sentences(words.wonQuestion, view.team && words.botGoesOn)),
    h(
      "div.buttons",
      actionButton(text.houseRules.finish, finish),
      button(words.goOn, closeDialog, { look: "gold" }),
    ),
  );
}
