/** Saving rule sets in this browser, and sharing one as a link. The link holds all of it. */

/** @import { Rules } from "./rules.js" */

import { button, iconButton } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { stored } from "../lib/storage.js";
import { RULES_LINK } from "../state/dialog.js";
import { showFeedback } from "../state/notices.js";
import { text } from "../text/index.js";
import { change, draft } from "./draft.js";
import { textField } from "./fields.js";
import { readRules } from "./rules.js";
import { words } from "./words.js";

const saved = stored("ruleSets", /** @type {{ name: string, rules: Rules }[]} */ ([]));

let typedName = "";
/** @type {string | undefined} Its row asks for confirmation, as a dialog would close the editor. */
let nameToDelete;

/** @param {boolean} keepsMode A room's mode cannot change. */
export function ruleSetsTab(keepsMode) {
  /** @param {Rules} rules */
  const load = (rules) => {
    change({ ...readRules(rules), ...(keepsMode && { mode: draft.mode }) });
    showFeedback(words.loaded);
  };
  const rows = saved.get().map(({ name, rules }) =>
    h(
      "li",
      { key: name },
      name === nameToDelete
        ? deleteQuestion(name)
        : [
            h("b.about", name),
            button(words.load, () => load(rules), { "aria-label": `${words.load}: ${name}` }),
            iconButton("close", `${words.delete}: ${name}`, () => askToDelete(name)),
          ],
    ),
  );
  return [saveAndShare(draft), rows.length > 0 && h("ul.catalog", rows)];
}

/** @param {Rules} rules */
export function saveAndShare(rules) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const name = typedName.trim();
    keep([{ name, rules }, ...allBut(name)]);
    showFeedback(words.saved(name));
  };
  const limits = { required: true, pattern: ".*\\S.*", maxlength: 60 };
  return [
    copyField(linkTo(rules), words.link),
    h(
      "form.inline.save",
      { onsubmit },
      textField(words.saveAs, typedName, (name) => (typedName = name), limits),
      h("button.button.plain", { type: "submit" }, words.save),
    ),
  ];
}

/**
 * @param {string} encoded What follows `RULES_LINK`.
 * @returns {Rules | undefined}
 */
export function rulesInLink(encoded) {
  try {
    const base64 = encoded.replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return readRules(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

/** @param {Rules} rules */
function linkTo(rules) {
  const bytes = new TextEncoder().encode(JSON.stringify(rules));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const encoded = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return urlOf(`/${RULES_LINK}${encoded}`);
}

/**
 * Cancel takes the cross's place and its focus, so pressing twice deletes nothing.
 * @param {string} name
 */
function deleteQuestion(name) {
  return [
    h("b.about", { role: "alert" }, words.deleteQuestion(name)),
    button(words.delete, () => keep(allBut(name)), { look: "red" }),
    button(text.cancel, () => askToDelete(undefined), { look: "bare" }),
  ];
}

/** @param {string | undefined} name */
function askToDelete(name) {
  nameToDelete = name;
  redraw();
}

/** @param {string} name */
function allBut(name) {
  return saved.get().filter((set) => set.name !== name);
}

/** @param {ReturnType<typeof saved.get>} sets */
function keep(sets) {
  saved.set(sets);
  askToDelete(undefined);
}
