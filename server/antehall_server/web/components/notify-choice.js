import { h } from "../lib/dom.js";
import { canNotify, chooseNotifications, wantsNotifications } from "../state/attention.js";
import { showFeedback } from "../state/notices.js";
import { text } from "../text/index.js";

/** The checkbox that turns notifications on. It is left out where the browser has none. */
export function notifyChoice() {
  if (!canNotify) return null;
  const box = h("input", { type: "checkbox", checked: wantsNotifications(), onchange });
  return h("label.check", box, text.calls.notify);
}

/** @param {Event} event */
async function onchange({ target }) {
  const box = /** @type {HTMLInputElement} */ (target);
  const isWanted = box.checked;
  await chooseNotifications(isWanted);
  box.checked = wantsNotifications();
  if (isWanted && !box.checked) showFeedback(text.calls.blocked);
}
