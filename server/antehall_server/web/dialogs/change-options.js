/** The host's form for the options of a room that has not started. The page loads it on first use. */

/** @import { View } from "../client/types.js" */
/** @import { Draft } from "./option-fields.js" */

import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { SWITCHES } from "../lib/variants.js";
import { closeDialog } from "../state/dialog.js";
import { runAction, send } from "../state/session.js";
import { text } from "../text/index.js";
import { draftOf, modeFields, publicField, readOptions } from "./option-fields.js";

const FORM = "change-options";
/** Their defaults follow from the deck and the players, unless somebody has chosen a value. */
const DERIVED = ["startingMoney", "moveSeconds"];

/** @type {Draft} */
let draft;

/** @param {View} view */
export function optionsDialog(view) {
  const isOpening = !document.getElementById(FORM);
  if (isOpening) draft = draftOf(view);
  const setByHouseRules = view.options.start?.money === undefined ? [] : ["startingMoney"];
  const { main, more } = modeFields(view.mode, setByHouseRules, draft);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const options = changes(view.options, /** @type {HTMLFormElement} */ (event.target));
    runAction(() => send("setOptions", { options }).then(closeDialog));
  };
  return modal(
    "create",
    text.lobby.options,
    h("form", { id: FORM, onsubmit }, h("div.fields", main, more), publicField(view.options.public)),
    h("div.buttons", h("button.button.gold", { type: "submit", form: FORM }, text.apply)),
  );
}

/**
 * A null puts an option back to its default. That also goes for a switch that the variant lacks.
 * @param {View["options"]} present
 * @param {HTMLFormElement} form
 */
function changes(present, form) {
  const given = readOptions(form.elements);
  const switches = Object.keys(SWITCHES).filter((name) => name in present);
  const names = [...new FormData(form).keys(), ...switches, "public"];
  const wanted = names.filter((name) => !DERIVED.includes(name) || given[name] !== present[name]);
  return Object.fromEntries(wanted.map((name) => [name, given[name] ?? null]));
}
