/** The form for a new room. */

/** @import { ModeName } from "../client/types.js" */

import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { openDialog } from "../state/dialog.js";
import { createRoom } from "../state/rooms.js";
import { session } from "../state/session.js";
import { text } from "../text/index.js";
import { forgetTyped, modeFields, publicField, readOptions, seedField } from "./option-fields.js";

const MODES = /** @type {ModeName[]} */ (Object.keys(text.modes));

/** @type {ModeName} */
let mode = "classic";
let isUnfolded = false;

/** @param {ModeName} chosen */
export function openCreate(chosen) {
  mode = chosen;
  openDialog("create");
}

export function createDialog() {
  const { main, more, isMoreChanged } = modeFields(mode);
  return modal(
    "create",
    text.create.title,
    h(
      "form",
      { id: "create", onsubmit: submit },
      h("fieldset.modes", h("legend.visually-hidden", text.options.mode), MODES.map(modeChoice)),
      h("div.fields", { key: mode }, main),
      h(
        "details",
        { open: (isUnfolded ||= isMoreChanged) },
        h("summary", text.create.more),
        h("div.fields", { key: mode }, more, seedField()),
      ),
      publicField(),
    ),
    h(
      "div.buttons",
      h("button.button.gold", { type: "submit", form: "create" }, text.create.submit),
    ),
  );
}

/** @param {ModeName} name */
function modeChoice(name) {
  const onchange = () => {
    mode = name;
    redraw();
  };
  return h(
    "label",
    h("input", { type: "radio", name: "mode", value: name, checked: name === mode, onchange }),
    h("b", text.modes[name].name),
    h("small", text.modes[name].text),
  );
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  await createRoom(mode, readOptions(form.elements));
  if (!session.view) return;
  forgetTyped();
  isUnfolded = false;
}
