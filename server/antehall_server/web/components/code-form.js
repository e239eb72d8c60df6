import { h } from "../lib/dom.js";
import { findRoomCode } from "../lib/room-code.js";
import { showFeedback } from "../state/notices.js";
import { join } from "../state/rooms.js";
import { text } from "../text/index.js";

/** Takes a room's code, or its whole link. */
export function codeForm() {
  return h(
    "form.inline",
    { onsubmit: submit },
    h("input", {
      name: "code",
      required: true,
      "aria-label": text.front.code,
      placeholder: text.front.code,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    }),
    h("button.button.plain", { type: "submit" }, text.front.go),
  );
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const typed = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("code");
  const room = findRoomCode(String(typed));
  if (room) join(room);
  else showFeedback(text.refusals.ROOM_NOT_FOUND);
}
