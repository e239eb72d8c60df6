/** @import { View } from "../client/types.js" */

import { actionButton } from "../components/button.js";
import { h } from "../lib/dom.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { returnTo } from "../state/rooms.js";
import { text } from "../text/index.js";

/**
 * What a tab shows once a newer one has taken its seat.
 * @param {View} view
 */
export function otherTab(view) {
  return h(
    "main.centred-screen",
    h(
      "div.panel.arched",
      DEFAULT_FOCUS,
      h("h1", text.connection.moved),
      h("p.muted", { role: "alert" }, text.connection.movedText),
      actionButton(text.connection.takeBack, () => returnTo(view.room), {
        look: "gold",
      }),
    ),
  );
}
