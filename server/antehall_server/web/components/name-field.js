import { h } from "../lib/dom.js";
import { savedUsername } from "../state/saved-games.js";
import { changeSettings, settings } from "../state/settings.js";
import { text } from "../text/index.js";
import { playerName } from "./player.js";

const LONGEST_NAME = 32;

export function nameField() {
  const username = savedUsername();
  if (username) return h("p", text.account.signedInAs, " ", playerName({ name: username, username }));
  return h(
    "label.field",
    h("span", text.name),
    h("input", {
      value: settings.name,
      maxlength: LONGEST_NAME,
      placeholder: text.front.namePlaceholder,
      autocomplete: "nickname",
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        changeSettings({ name: target.value.trim() }),
    }),
  );
}
