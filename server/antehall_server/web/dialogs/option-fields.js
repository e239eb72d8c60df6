/** The fields for a mode's options. The server fills in what is left empty, and checks the rest. */

/** @import { ModeName } from "../client/types.js" */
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

/** @type {Map<string, string>} What was typed or ticked. It survives a change of mode, and closing. */
const typed = new Map();

const chosen = {
  variant: /** @type {Variant} */ ("attrition"),
  deck: "red_deck",
  stake: "white_stake",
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
 * @param {string[]} leftOut
 */
export function modeFields(mode, leftOut = []) {
  const { main, more, switches = [] } = FORMS[mode === "versus" ? chosen.variant : mode];
  /** @param {string} name */
  const isWanted = (name) => !leftOut.includes(name);
  /** @param {NumberOption[]} options */
  const numbers = (options) =>
    options.filter(([name]) => isWanted(name)).map((each) => numberField(each, mode));
  const lists = /** @type {const} */ (["deck", "stake"]).filter(isWanted);
  const foldedIds = ["seed", ...switches, ...more.map(([name]) => fieldId(name, mode))];
  return {
    main: [
      mode === "versus" && variantField(),
      mode !== "classic" && lists.map(listField),
      numbers(main),
    ],
    more: [switches.filter(isWanted).map(switchField), numbers(more)],
    isMoreChanged: foldedIds.some((id) => typed.has(id)),
  };
}

export function seedField() {
  return field("seed", text.create.seed, { maxlength: 256 });
}

export function forgetTyped() {
  typed.clear();
}

function variantField() {
  const choices = Object.entries(text.variants).map(([value, { name }]) => {
    const checked = value === chosen.variant;
    const input = h("input", { type: "radio", name: "variant", value, checked, onchange: choose });
    return h("label", input, name);
  });
  return h(
    "div.field.is-wide",
    h("fieldset.segments", h("legend.visually-hidden", text.create.variant), choices),
    h("small", text.variants[chosen.variant].text),
  );
}

/** @param {"deck" | "stake"} name */
function listField(name) {
  const options = entries(`${name}s`).map((entry) =>
    h("option", { value: entry.key, selected: entry.key === chosen[name] }, entry.name),
  );
  const current = lookUp(`${name}s`, chosen[name]);
  return h(
    "div.field",
    h(
      "label.field",
      h("span", text.options[name]),
      h("select", { name, onchange: choose }, options),
    ),
    h("small", { lang: textLanguage(current) }, current.text),
  );
}

/** @param {{ target: HTMLInputElement }} event */
function choose({ target }) {
  Object.assign(chosen, { [target.name]: target.value });
  redraw();
}

/** @param {Switch} name */
function switchField(name) {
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
 * @param {string} label
 */
export function numberField([name, value, min, max], form, label = text.options[name]) {
  const isWhole = Number.isInteger(min);
  /** @param {{ target: HTMLInputElement }} event */
  const oninvalid = ({ target }) => {
    // The browser cannot point at a field that is folded away, and would say nothing.
    target.closest("details")?.toggleAttribute("open", true);
    const range = [min, max].map((limit) => limit.toLocaleString("en"));
    showFeedback(text.create[isWhole ? "wholeRange" : "range"](label, ...range));
  };
  const attributes = { type: "number", value, min, max, step: isWhole ? 1 : "any", oninvalid };
  return field(name, label, attributes, fieldId(name, form));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 * @param {string} id Under which what is typed there is kept.
 */
function field(name, label, attributes, id = name) {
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
