/** Choosing a challenge, with a deck, a stake and a seed. */

/** @import { CatalogEntry } from "../state/catalog.js" */

import { emblem } from "../art/emblems.js";
import { actionButton, button } from "../components/button.js";
import { modal } from "../components/modal.js";
import { seedOption } from "../dialogs/option-fields.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { entries } from "../state/catalog.js";
import { openDialog } from "../state/dialog.js";
import { createRoom } from "../state/rooms.js";
import { text } from "../text/index.js";
import { deckAndStake, textField } from "./fields.js";
import { summary } from "./summary.js";
import { words } from "./words.js";

const chosen = { challenge: "", deck: "red_deck", stake: "white_stake", seed: "" };

export function challengesDialog() {
  const challenges = entries("challenges");
  chosen.challenge ||= challenges[0]?.key ?? "";
  return modal(
    "house-rules.editor",
    text.houseRules.challenges,
    h(
      "div.tab",
      h(
        "fieldset.modes.challenges",
        h("legend.visually-hidden", text.houseRules.challenges),
        challenges.map(choice),
      ),
    ),
    h(
      "details",
      h("summary", words.deckStakeSeed),
      h(
        "div.fields",
        deckAndStake(chosen, change),
        textField(text.create.seed, chosen.seed, (seed) => change({ seed }), { maxlength: 256 }),
      ),
    ),
    h(
      "div.buttons",
      button(words.ownRules, () => openDialog("houseRules")),
      actionButton(words.play, play, { look: "gold" }),
    ),
  );
}

/** @param {CatalogEntry} challenge */
function choice({ key, name, text: about, options = {} }) {
  const checked = key === chosen.challenge;
  const onchange = () => change({ challenge: key });
  return [
    h(
      "label",
      { key },
      h("input", { type: "radio", name: "challenge", checked, onchange }),
      emblem("challenges", key),
      h("b", name),
      h("small", about),
    ),
    checked && summary(options),
  ];
}

/** @param {Partial<typeof chosen>} changes */
function change(changes) {
  Object.assign(chosen, changes);
  redraw();
}

function play() {
  const { seed, ...options } = chosen;
  const deal = seed.trim() ? [seedOption(seed)] : [];
  return createRoom("run", { ...options, ...Object.fromEntries(deal) });
}
