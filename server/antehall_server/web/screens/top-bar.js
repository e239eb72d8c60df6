/** @import { View } from "../client/types.js" */

import { icon } from "../art/icons.js";
import { frontPageLink, iconButton } from "../components/button.js";
import { otherLanguageButtons } from "../components/language.js";
import { h } from "../lib/dom.js";
import { everyone } from "../lib/players.js";
import { gameWords } from "../lib/variants.js";
import { chat } from "../state/chat.js";
import { openDialog } from "../state/dialog.js";
import { askToGoToFrontPage } from "../state/navigation.js";
import { changeSettings, settings } from "../state/settings.js";
import { text } from "../text/index.js";
import { routedView } from "./routes.js";

/** @param {View | null} view */
export function topBar(view) {
  const { sound } = settings;
  const isAtTable = view ? view.you && view.gameStatus !== "waiting" : routedView();
  return h(
    "header.top-bar",
    frontPageLink("brand", [icon("arch"), h("span", "Antehall")], askToGoToFrontPage, {
      "aria-label": "Antehall",
    }),
    view && roomLabel(view),
    h(
      "div.tools",
      !view && !isAtTable && otherLanguageButtons(),
      isAtTable && [
        iconButton("deck", text.table.deck, () => openDialog("deck"), { "aria-keyshortcuts": "V" }),
        iconButton("levels", text.levels.title, () => openDialog("hands"), {
          "aria-keyshortcuts": "H",
        }),
      ],
      view && view.gameStatus !== "waiting" && everyone(view).length > 1 && chatButton(),
      iconButton("guide", text.guide.title, () => openDialog("guide"), {
        "aria-keyshortcuts": "?",
      }),
      iconButton(
        sound ? "sound" : "muted",
        text.menu.sound,
        () => changeSettings({ sound: !sound }),
        {
          "aria-pressed": sound,
        },
      ),
      iconButton("menu", text.menu.title, () => openDialog("menu")),
    ),
  );
}

function chatButton() {
  const open = () => {
    chat.hasUnread = false;
    openDialog("chat");
  };
  const attributes = { class: { "has-unread": chat.hasUnread }, "aria-keyshortcuts": "C" };
  return iconButton("chat", text.chat.title, open, attributes);
}

/** @param {View} view */
function roomLabel({ mode, options, room }) {
  return h("span.room-label", h("span", gameWords(mode, options).name), h("b.code", room));
}
