/** The house rules: an editor for the host or for a new room, and a summary for everyone else. */

/** @import { ModeName, View } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { actionButton, button } from "../components/button.js";
import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { lookUp, useMods } from "../state/catalog.js";
import { closeDialog, dialog } from "../state/dialog.js";
import { showFeedback } from "../state/notices.js";
import { createRoom } from "../state/rooms.js";
import { runAction, send } from "../state/session.js";
import { text } from "../text/index.js";
import { cardsTab } from "./cards-tab.js";
import { change, draft, followRoom } from "./draft.js";
import { selectField, toggle } from "./fields.js";
import { itemsTab } from "./items-tab.js";
import { rulesInLink, ruleSetsTab, saveAndShare } from "./rule-sets.js";
import { asOptions, isTooLarge, MODES, readRules, rulesOfRoom } from "./rules.js";
import { modsTab, startTab } from "./start-tab.js";
import { summary } from "./summary.js";
import { words } from "./words.js";

/** @type {Record<keyof typeof words.tabs, (view: View | null, keepsMode: boolean) => Content>} */
const TABS = {
  items: itemsTab,
  start: startTab,
  cards: cardsTab,
  mods: modsTab,
  overview: (_view, keepsMode) => [summary(draft), ...ruleSetsTab(keepsMode)].flat(),
};

/** @type {keyof typeof TABS} */
let shownTab = "items";

/**
 * @param {View | null} view
 * @param {boolean} canEdit
 */
export function houseRulesDialog(view, canEdit) {
  if (view && !canEdit) return modal("house-rules", text.houseRules.title, roomRules(view));
  followRoom(view);
  takeSharedRules();
  return rulesEditor(view, view ? changeRoom() : newRoom(), Boolean(view));
}

/**
 * @param {View | null} view
 * @param {Content} buttons
 * @param {boolean} keepsMode Whether a saved set of rules leaves the draft's mode as it is.
 */
export function rulesEditor(view, buttons, keepsMode) {
  useMods(draft.mods);
  const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
  return modal(
    "house-rules.editor",
    text.houseRules.title,
    h("div.toggles.tabs", names.map(tabButton)),
    h("div.tab", { key: shownTab }, TABS[shownTab](view, keepsMode)),
    h("div.buttons", buttons),
  );
}

/** @param {View} view */
function roomRules(view) {
  const rules = rulesOfRoom(view);
  const challenge = view.options.challenge && lookUp("challenges", view.options.challenge);
  if (!challenge) return [summary(rules), ...saveAndShare(rules)];
  const { bans = [], start = {} } = challenge.options ?? {};
  return [
    h("p", h("b", challenge.name), " ", challenge.text),
    summary({ ...rules, bans: [...bans, ...rules.bans], start: { ...start, ...rules.start } }),
  ];
}

function takeSharedRules() {
  if (dialog.sharedRules === undefined) return;
  const rules = rulesInLink(dialog.sharedRules);
  dialog.sharedRules = undefined;
  if (!rules) return showFeedback(words.badLink, { isLasting: true });
  change(rules);
  shownTab = "overview";
}

/** @param {keyof typeof TABS} name */
function tabButton(name) {
  return toggle(words.tabs[name], name === shownTab, () => {
    shownTab = name;
    redraw();
  });
}

function changeRoom() {
  const apply = () =>
    runAction(() => send("setOptions", { options: asOptions(draft) }).then(closeDialog));
  const clear = () => change(readRules({ mode: draft.mode, deck: draft.deck, stake: draft.stake }));
  return [button(words.clear, clear), submit(text.apply, apply)];
}

function newRoom() {
  const modes = MODES.map((key) => ({ key, name: text.modes[key].name }));
  const label = draft.mode === "run" ? words.play : text.create.submit;
  return [
    selectField(text.options.mode, draft.mode, modes, (mode) =>
      change({ mode: /** @type {ModeName} */ (mode) }),
    ),
    button(words.clear, () => change(readRules({ mode: draft.mode }))),
    submit(label, () => createRoom(draft.mode, asOptions(draft))),
  ];
}

/**
 * @param {string} label
 * @param {() => unknown} run
 */
function submit(label, run) {
  return actionButton(label, run, {
    look: "gold",
    disabledReason: isTooLarge(draft) && words.tooLarge,
  });
}
