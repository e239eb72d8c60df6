/** @import { View } from "../client/types.js" */

import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { chat, isIgnored, sendDraft, setDraft } from "../state/chat.js";
import { text } from "../text/index.js";
import { mutes } from "./mutes.js";

const LONGEST_MESSAGE = 300;

/** @param {View} view */
export function chatBox(view) {
  const shown = chat.messages.filter(({ playerId }) => !isIgnored(playerId));
  const lines = shown.map((message) =>
    h(
      "p",
      { key: message.id, "data-seat": message.seat },
      playerName(message),
      " ",
      h("bdi", message.text),
    ),
  );
  const sending = chat.sending.map((message) =>
    h("p.muted", h("bdi", message), " ", h("small", text.chat.sending)),
  );
  const field = {
    id: "chat-field",
    liveValue: chat.draft,
    oninput: noteInput,
    onfocus: noteInput,
    maxlength: LONGEST_MESSAGE,
    autocomplete: "off",
    autofocus: view.gameStatus !== "waiting",
    placeholder: text.chat.message,
    "aria-label": text.chat.message,
  };
  return [
    h(
      "div.messages",
      { role: "log", tabindex: 0, "aria-label": text.chat.title },
      h("div", lines.length || sending.length ? [lines, sending] : h("p.muted", text.chat.empty)),
    ),
    view.you &&
      h(
        "form.inline",
        { onsubmit: submit },
        h("input", field),
        h("button.button.plain", { type: "submit" }, text.chat.send),
      ),
    mutes(view),
  ];
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  sendDraft();
}

/** @param {{ target: HTMLInputElement }} event */
function noteInput({ target }) {
  setDraft(target.value);
}
