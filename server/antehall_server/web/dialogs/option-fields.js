/** The fields for a mode's options. The server fills in what is left empty, and checks the rest. */

/** @import { ModeName, View } from "../client/types.js" */
/** @import { Switch, Variant } from "../lib/variants.js" */

import { textLanguage } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { SWITCHES } from "../lib/variants.js";
import { entries, lookUp } from "../state/catalog.js";
import { showFeedback } from "../state/notices.js";
import { text } from "../text/index.js";

/** @typedef {[name: string, usual: number | "", min: number, max: number]} NumberOption */
/** @typedef {{ main: NumberOption[], more: NumberOption[], switches?: Switch[] }} Form */

/** @type {NumberOption[]} */
const CLOCKS = [
  ["moveSeconds", "", 0, 600],
  ["graceSeconds", 180, 1, 86400],
];

/** @type {NumberOption} */
const FINAL_ANTE = ["finalAnte", 8, 1, 38];
/** @type {NumberOption[]} */
const RUN_OPTIONS = [
  ["targetMultiplier", 1, 0.001, 100],
  ["startingMoney", "", 0, 1e6],
];

/** @type {Record<Exclude<ModeName, "versus"> | Variant, Form>} */
const FORMS = {
  classic: {
    main: [
      ["seats", 4, 1, 8],
      ["targetScore", 300, 1, 1e9],
    ],
    more: [["plays", 5, 1, 52], ["discards", 3, 0, 52], ["handSize", 8, 5, 16], ...CLOCKS],
  },
  run: { main: [], more: [FINAL_ANTE, ...RUN_OPTIONS] },
  attrition: formWithDuels(2),
  showdown: formWithDuels(3),
  survival: {
    main: [
      ["seats", 2, 2, 8],
      ["lives", 1, 1, 16],
    ],
    more: [["catchUpSeconds", 0, 0, 3600], ...RUN_OPTIONS, ...CLOCKS],
    switches: ["ownDecks", "differentSeeds", "comebackMoney", "rewardAfterLoss"],
  },
  coop: { main: [["seats", 2, 2, 4], FINAL_ANTE], more: [...RUN_OPTIONS, ...CLOCKS] },
};

/** Enough of a deal code to tell it from a seed. The server checks the rest. */
const DEAL_CODE = /^deal-[0-9a-f]{16}/i;

/**
 * @typedef {object} Draft What a form holds. It survives a change of mode or variant.
 * @property {{ variant: Variant, deck: string, stake: string }} chosen
 * @property {Map<string, string>} typed What was typed or ticked, by the field's id.
 */

/** @type {Draft} That of the forms for something new, which also survives closing them. */
const forNew = {
  chosen: { variant: "attrition", deck: "red_deck", stake: "white_stake" },
  typed: new Map(),
};

/**
 * @param {number} firstDuelAnte
 * @returns {Form}
 */
function formWithDuels(firstDuelAnte) {
  return {
    main: [
      ["seats", 2, 2, 8],
      ["lives", 4, 1, 16],
    ],
    more: [
      ["firstDuelAnte", firstDuelAnte, 1, 20],
      ["catchUpSeconds", 150, 0, 3600],
      ...RUN_OPTIONS,
      ...CLOCKS,
    ],
    switches: /** @type {Switch[]} */ (Object.keys(SWITCHES)),
  };
}

/**
 * @param {ModeName} mode
 * @param {Draft} draft
 */
function formOf(mode, { chosen }) {
  return FORMS[mode === "versus" ? chosen.variant : mode];
}

/**
 * A usual number counts as not typed, so that another variant shows its own.
 * @param {View} view
 */
export function draftOf({ mode, options }) {
  const { variant = "attrition", deck = "", stake = "" } = options;
  const draft = /** @type {Draft} */ ({ chosen: { variant, deck, stake }, typed: new Map() });
  const { main, more, switches = [] } = formOf(mode, draft);
  for (const [name, usual] of [...main, ...more]) {
    const value = options[name] ?? usual;
    if (value !== usual) draft.typed.set(fieldId(name, mode), String(value));
  }
  for (const name of switches) {
    if (options[name] === SWITCHES[name]) draft.typed.set(name, String(options[name]));
  }
  return draft;
}

/**
 * @param {ModeName} mode
 * @param {string[]} leftOut
 */
export function modeFields(mode, leftOut = [], draft = forNew) {
  const { main, more, switches = [] } = formOf(mode, draft);
  /** @param {string} name */
  const isWanted = (name) => !leftOut.includes(name);
  /** @param {NumberOption[]} options */
  const numbers = (options) =>
    options.filter(([name]) => isWanted(name)).map((each) => numberField(each, mode, { draft }));
  const lists = /** @type {const} */ (["deck", "stake"]).filter(isWanted);
  const foldedIds = ["seed", ...switches, ...more.map(([name]) => fieldId(name, mode))];
  return {
    main: [
      mode === "versus" && variantField(draft),
      mode !== "classic" && lists.map((name) => listField(draft, name)),
      numbers(main),
    ],
    more: [switches.filter(isWanted).map((name) => switchField(draft, name)), numbers(more)],
    isMoreChanged: foldedIds.some((id) => draft.typed.has(id)),
  };
}

export function seedField() {
  return field(forNew, "seed", text.create.seed, { maxlength: 256 });
}

/** @param {boolean} checked */
export function publicField(checked = false) {
  const input = h("input", { type: "checkbox", name: "public", value: "true", checked });
  return h("label.check", input, text.options.public);
}

export function forgetTyped() {
  forNew.typed.clear();
}

/** @param {Draft} draft */
function variantField({ chosen }) {
  const onchange = chooseIn(chosen);
  const choices = Object.entries(text.variants).map(([value, { name }]) => {
    const checked = value === chosen.variant;
    const input = h("input", { type: "radio", name: "variant", value, checked, onchange });
    return h("label", input, name);
  });
  return h(
    "div.field.is-wide",
    h("fieldset.segments", h("legend.visually-hidden", text.create.variant), choices),
    h("small", text.variants[chosen.variant].text),
  );
}

/**
 * @param {Draft} draft
 * @param {"deck" | "stake"} name
 */
function listField({ chosen }, name) {
  const options = entries(`${name}s`).map((entry) =>
    h("option", { value: entry.key, selected: entry.key === chosen[name] }, entry.name),
  );
  const current = lookUp(`${name}s`, chosen[name]);
  return h(
    "div.field",
    h(
      "label.field",
      h("span", text.options[name]),
      h("select", { name, onchange: chooseIn(chosen) }, options),
    ),
    h("small", { lang: textLanguage(current) }, current.text),
  );
}

/** @param {Draft["chosen"]} chosen */
function chooseIn(chosen) {
  return (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    Object.assign(chosen, { [target.name]: target.value });
    redraw();
  };
}

/**
 * @param {Draft} draft
 * @param {Switch} name
 */
function switchField({ typed }, name) {
  const input = h("input", {
    type: "checkbox",
    name,
    value: String(SWITCHES[name]),
    checked: typed.has(name),
    onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      target.checked ? typed.set(name, target.value) : typed.delete(name),
  });
  return h("label.check.is-wide", { key: name }, input, text.switches[name]);
}

/**
 * @param {NumberOption} option
 * @param {string} form Such as a mode.
 * @param {{ label?: string, draft?: Draft }} more
 */
export function numberField([name, value, min, max], form, more) {
  const { label = text.options[name], draft = forNew } = more;
  const isWhole = Number.isInteger(min);
  /** @param {{ target: HTMLInputElement }} event */
  const oninvalid = ({ target }) => {
    // The browser cannot point at a field that is folded away, and would say nothing.
    target.closest("details")?.toggleAttribute("open", true);
    const range = [min, max].map((limit) => limit.toLocaleString("en"));
    showFeedback(text.create[isWhole ? "wholeRange" : "range"](label, ...range));
  };
  const attributes = { type: "number", value, min, max, step: isWhole ? 1 : "any", oninvalid };
  return field(draft, name, label, attributes, fieldId(name, form));
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 * @param {string} id Under which what is typed there is kept.
 */
function field({ typed }, name, label, attributes, id = name) {
  const input = h("input", {
    name,
    placeholder: text.create.usual,
    autocomplete: "off",
    ...attributes,
    value: typed.get(id) ?? attributes.value,
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      typed.set(id, target.value),
  });
  return h("label.field", { key: id }, h("span", label), input);
}

/**
 * The numbers have other ranges in each mode, so only the seed is shared.
 * @param {string} name
 * @param {string} form
 */
function fieldId(name, form) {
  return `${form}.${name}`;
}

/** @param {Iterable<Element>} fields */
export function readOptions(fields) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...fields]);
  const filled = inputs.filter(({ name, type, value, checked }) => {
    const isSet = type === "checkbox" || type === "radio" ? checked : value?.trim();
    return name && name !== "mode" && isSet;
  });
  return Object.fromEntries(filled.map(optionOf));
}

/** @param {HTMLInputElement} input */
function optionOf({ name, type, value, valueAsNumber }) {
  if (type === "checkbox") return [name, value !== "false"];
  if (type === "number") return [name, valueAsNumber];
  return name === "seed" ? seedOption(value) : [name, value];
}

/** @param {string} typed A seed or a deal code. */
export function seedOption(typed) {
  // A seed is exact text to the server, and a pasted one often ends in a space.
  const trimmed = typed.trim();
  return DEAL_CODE.test(trimmed) ? ["dealCode", trimmed.toLowerCase()] : ["seed", trimmed];
}
