/** `/t/new`: the form for a new tournament. The server fills in what is left empty. */

/** @import { NewTournament } from "../client/types.js" */
/** @import { NumberOption } from "../dialogs/option-fields.js" */

import { button } from "../components/button.js";
import { nameField } from "../components/name-field.js";
import { modeFields, numberField, readOptions } from "../dialogs/option-fields.js";
import { change, draft, followRoom } from "../house-rules/draft.js";
import { rulesEditor } from "../house-rules/editor.js";
import { deckAndStake } from "../house-rules/fields.js";
import { asOptions, isTooLarge, readRules } from "../house-rules/rules.js";
import { summary } from "../house-rules/summary.js";
import { words as rulesWords } from "../house-rules/words.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { useMods } from "../state/catalog.js";
import { closeDialog, openDialog } from "../state/dialog.js";
import { goTo } from "../state/navigation.js";
import { showFeedback } from "../state/notices.js";
import { inOrder, runAction, session } from "../state/session.js";
import { text } from "../text/index.js";
import { note } from "./data.js";
import { linkWords } from "./links.js";
import { words } from "./words.js";

/** @type {NumberOption} */
const ROUNDS = ["rounds", "", 1, 20];
/** @type {NumberOption[]} */
const MORE = [
  ["tableSize", 2, 2, 8],
  ["maxPlayers", 256, 2, 256],
  ["noShowSeconds", 180, 1, 86400],
  ["breakSeconds", 15, 0, 86400],
  ["roundSeconds", "", 1, 86400],
];

const chosen = {
  name: "",
  mode: /** @type {"classic" | "versus"} */ ("classic"),
  system: /** @type {"swiss" | "knockout"} */ ("swiss"),
  enters: true,
  sameSeed: false,
  public: false,
};

export function screen() {
  const { mode, system } = chosen;
  followRoom(null);
  useMods(draft.mods);
  const { main, more } = modeFields(mode, ["seats", "deck", "stake"]);
  const name = { name: "name", required: true, pattern: ".*\\S.*", maxlength: 80 };
  return h(
    "main.new-tournament",
    h(
      "form.panel.create",
      { onsubmit: submit },
      h("h1", linkWords.create),
      h(
        "label.field",
        h("span", words.name),
        h("input", { ...name, value: chosen.name, autocomplete: "off", oninput: choose }),
      ),
      tiles("mode", text.options.mode, { classic: text.modes.classic, versus: text.modes.versus }),
      tiles("system", words.system, words.systems),
      h(
        "div.fields",
        { key: mode },
        h("div.of-game", main),
        system === "swiss" && h("div.of-tournament", setting(ROUNDS)),
      ),
      mode === "versus" && houseRules(),
      h(
        "details",
        { key: "more" },
        h("summary", text.create.more),
        h("div.fields", h("div.of-tournament", MORE.map(setting)), h("div.of-game", more)),
      ),
      h("div", check("sameSeed"), check("public"), check("enters")),
      nameField(),
      h(
        "button.button.gold",
        { type: "submit", "aria-disabled": session.isBusy },
        text.create.submit,
      ),
    ),
  );
}

export function dialog() {
  const clear = () => change(readRules({ mode: "versus", deck: draft.deck, stake: draft.stake }));
  const done = button(words.done, closeDialog, { look: "gold" });
  return rulesEditor(null, [button(rulesWords.clear, clear), done], true);
}

function houseRules() {
  const edit = () => {
    change({ mode: "versus" });
    openDialog("ofScreen");
  };
  const { bans, start, mods } = draft;
  const inForce = bans.length + mods.length + Object.keys(start).length > 0;
  return [
    h("div.fields", deckAndStake(draft, change)),
    button(text.houseRules.title, edit),
    inForce && summary({ bans, start, mods }),
  ];
}

/**
 * @param {"mode" | "system"} name
 * @param {string} legend
 * @param {Record<string, { name: string, text: string }>} choices
 */
function tiles(name, legend, choices) {
  const labels = Object.entries(choices).map(([value, choice]) =>
    h(
      "label",
      h("input", { type: "radio", name, value, checked: value === chosen[name], onchange: choose }),
      h("b", choice.name),
      h("small", choice.text),
    ),
  );
  return h("fieldset.modes", h("legend.visually-hidden", legend), labels);
}

/** @param {"enters" | "sameSeed" | "public"} name */
function check(name) {
  const box = h("input", { type: "checkbox", name, checked: chosen[name], onchange: choose });
  return h("label.check", box, words.checks[name]);
}

/** @param {NumberOption} option */
function setting(option) {
  return numberField(option, "tournament", { label: words.settings[option[0]] });
}

/** @param {{ target: HTMLInputElement }} event */
function choose({ target: { name, type, checked, value } }) {
  Object.assign(chosen, { [name]: type === "checkbox" ? checked : value });
  if (type === "radio") redraw();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const read = (/** @type {string} */ part) => readOptions(form.querySelectorAll(`${part} [name]`));
  const { enters, ...settings } = chosen;
  const rules = chosen.mode === "versus" && asOptions({ ...draft, mode: "versus" });
  if (rules && isTooLarge(draft)) return showFeedback(rulesWords.tooLarge);
  /** @type {NewTournament} */
  const body = { ...settings, ...read(".of-tournament"), options: { ...read(".of-game"), ...rules } };
  await runAction(() =>
    inOrder(async ({ tournaments }) => {
      const id = await tournaments.create(body);
      try {
        note(await (enters ? tournaments.enter(id) : tournaments.get(id)));
      } finally {
        goTo(`/t/${id}`);
      }
    }),
  );
}
