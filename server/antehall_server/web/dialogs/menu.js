/** Settings, and the ways out of a game. */

/** @import { View } from "../client/types.js" */

import { actionButton, button, frontPageLink } from "../components/button.js";
import { houseRulesButton } from "../components/house-rules-button.js";
import { languageChoice } from "../components/language.js";
import { modal } from "../components/modal.js";
import { notifyChoice } from "../components/notify-choice.js";
import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { isLegal, me } from "../lib/players.js";
import { absenceText, goesOnWithoutMe } from "../state/absence.js";
import { openAccount } from "../state/account.js";
import { openDialog } from "../state/dialog.js";
import { goToFrontPage } from "../state/navigation.js";
import { leave } from "../state/rooms.js";
import { changeSettings, settings } from "../state/settings.js";
import { text } from "../text/index.js";

const SPEEDS = [0.5, 1, 2, 4, 0];

/** @param {View | null} view */
export function menuDialog(view) {
  return modal(
    "menu",
    text.menu.title,
    toggle("sound"),
    toggle("fourColours"),
    notifyChoice(),
    h("fieldset.segments", h("legend", text.menu.speed), SPEEDS.map(speedChoice)),
    languageChoice(),
    view && houseRulesButton(view),
    // In a tab of its own during a game, so that the player stays at the table.
    h(
      "a.button.plain",
      { href: urlOf("/collection"), target: view ? "_blank" : undefined },
      text.items.collection,
    ),
    button(text.account.title, openAccount),
    view && exitActions(view),
  );
}

/** @param {"sound" | "fourColours"} name */
function toggle(name) {
  const onchange = () => changeSettings({ [name]: !settings[name] });
  const box = h("input", { type: "checkbox", checked: settings[name], onchange });
  return h("label.check", box, text.menu[name]);
}

/** @param {number} speed */
function speedChoice(speed) {
  const onchange = () => changeSettings({ speed });
  const radio = h("input", {
    type: "radio",
    name: "speed",
    checked: speed === settings.speed,
    onchange,
  });
  return h("label", radio, speed ? `${speed}×` : text.menu.instant);
}

/** @param {View} view */
function exitActions(view) {
  if (!isLegal(view, "resign")) return actionButton(text.menu.leave, () => leave(view));
  return h(
    "div.exit-actions",
    h(goesOnWithoutMe(view) ? "p.warning" : "p.muted", absenceText(view)),
    frontPageLink("button.plain", text.home, goToFrontPage),
    h(
      "div.buttons",
      me(view)?.won
        ? button(text.houseRules.finish, () => openDialog("won"))
        : [
            // One who gives up in a team is replaced by a bot, which leaving does too.
            !view.team && button(text.menu.resign, () => openDialog("resign")),
            button(text.menu.leave, () => openDialog("leave")),
          ],
    ),
  );
}
