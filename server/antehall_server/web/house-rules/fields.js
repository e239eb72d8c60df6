/** Labelled controls whose value lives in the page's state. */

/** @import { Attributes, Content } from "../lib/dom.js" */

import { h } from "../lib/dom.js";
import { entries, lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";

/** @typedef {{ target: HTMLInputElement }} InputEvent */

/**
 * @param {string} label
 * @param {string} value
 * @param {{ key: string, name: string }[]} choices
 * @param {(key: string) => void} choose
 */
export function selectField(label, value, choices, choose) {
  const options = choices.map(({ key, name }) =>
    // The key makes a new option when it is chosen, which a browser then selects.
    h("option", { key: `${key} ${key === value}`, value: key, selected: key === value }, name),
  );
  const onchange = (/** @type {InputEvent} */ { target }) => choose(target.value);
  return h("label.field", h("span", label), h("select", { onchange }, options));
}

/**
 * @param {{ deck: string, stake: string }} chosen
 * @param {(changes: { deck?: string, stake?: string }) => void} change
 */
export function deckAndStake(chosen, change) {
  return /** @type {const} */ (["deck", "stake"]).map((name) =>
    h(
      "div.field",
      selectField(text.options[name], chosen[name], entries(`${name}s`), (key) =>
        change({ [name]: key }),
      ),
      h("small", lookUp(`${name}s`, chosen[name]).text),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {Attributes} [attributes]
 */
export function textField(label, value, change, attributes) {
  const oninput = (/** @type {InputEvent} */ { target }) => change(target.value);
  const input = h("input", { autocomplete: "off", liveValue: value, oninput, ...attributes });
  return h("label.field", h("span", label), input);
}

/**
 * A whole number, or nothing for the usual one. What is typed is kept within its limits.
 * @param {string} label
 * @param {number | undefined} value
 * @param {[min: number, max: number]} limits
 * @param {(value: number | undefined) => void} change
 */
export function numberField(label, value, [min, max], change) {
  /** @param {InputEvent} event */
  const onchange = ({ target }) => {
    const within = Math.min(max, Math.max(min, Math.round(target.valueAsNumber)));
    target.value = target.value && String(within);
    change(target.value ? within : undefined);
  };
  const shown = { liveValue: String(value ?? ""), placeholder: text.create.usual };
  const input = h("input", { type: "number", min, max, onchange, ...shown });
  return h("label.field", h("span", label), input);
}

/**
 * @param {Content} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 * @param {Attributes} [attributes]
 */
export function toggle(label, isOn, change, attributes) {
  const state = { type: "button", "aria-pressed": isOn, onclick: () => change(!isOn) };
  return h("button.toggle", { ...state, ...attributes }, label);
}
