/** @import { Content } from "../lib/dom.js" */

import { icon } from "../art/icons.js";
import { h, VNode } from "../lib/dom.js";
import { closeDialog } from "../state/dialog.js";
import { text } from "../text/index.js";
import { button } from "./button.js";
import { statusMessages } from "./status.js";

/**
 * If the content ends with a row of `.buttons`, that stays in view while the rest scrolls.
 * @param {string} name Its class.
 * @param {string} title
 * @param {Content[]} content
 */
export function modal(name, title, ...content) {
  const close = button(icon("close"), closeDialog, { look: "bare", "aria-label": text.close });
  const last = content.at(-1);
  const foot = last instanceof VNode && last.selector.startsWith("div.buttons") && content.pop();
  return h(
    "ah-modal",
    { key: name },
    h(
      `dialog.${name}`,
      { "aria-labelledby": "dialog-title", onclose: closeDialog },
      h(
        "div.dialog-body",
        h("div.dialog-head", h("h2", { id: "dialog-title", tabindex: -1 }, title), close),
        h("div.dialog-content", { tabindex: 0 }, ...content),
        foot,
        // The page behind a dialog is inert, its notices included.
        statusMessages(),
      ),
    ),
  );
}
