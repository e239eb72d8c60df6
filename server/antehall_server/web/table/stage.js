/** The middle of the table, where the scenes play. */

/** @import { EffectScene, ReceiptScene, Scene, Thing } from "../scenes/types.js" */

import { itemArt } from "../art/item.js";
import { button } from "../components/button.js";
import { itemName } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { duelBoard } from "../multiplayer/duel-board.js";
import { receipt } from "../run/receipt.js";
import { thingName } from "../scenes/effect.js";
import { words } from "../scenes/words.js";
import { currentFrame, currentScene, hurry, presentation } from "../state/presentation.js";
import { playedHand } from "./played.js";
import { tutorial } from "./tutorial.js";

export function stage() {
  const scene = currentScene();
  const shown = scene ?? presentation.lastHand;
  // It is a button so that the input guard knows of the tap. Keyboards have `hurryButton`.
  const tapArea = { type: "button", tabindex: -1, "aria-hidden": true, onclick: hurry };
  return h(
    "div.played-area",
    shown ? picture(shown) : tutorial(),
    scene && h("button.hurry-area", tapArea),
  );
}

export function hurryButton() {
  return button(words.hurry, hurry, { look: "plain.hurry", "aria-keyshortcuts": "N" });
}

/** @param {Scene} scene */
function picture(scene) {
  if (scene.kind === "hand") return playedHand(scene);
  if (scene.kind === "duel") return duelBoard(scene);
  return scene.kind === "receipt" ? payout(scene) : effect(scene);
}

/** @param {ReceiptScene} scene */
function payout({ title, cashOut }) {
  return h("section.payout", h("h2", title), receipt(cashOut.lines, currentFrame()?.count));
}

/** @param {EffectScene} scene */
function effect({ sources, changes, notes, words: told }) {
  /** @type {(thing: Thing, place: number) => ReturnType<typeof h>} */
  const tile = (thing, place) =>
    h("span.tile", { vars: { place } }, itemArt(thing));
  const count = [sources, ...changes.map(({ things }) => things)].flat().length;
  const [first, ...others] = changes.flatMap(({ things }) => things);
  // Screen readers get the announcement instead.
  return h(
    "div.outcome",
    { key: told, vars: { count }, "aria-hidden": true },
    h("div.source", h("small", sources.length === 1 && itemName(sources[0])), sources.map(tile)),
    changes.map(({ label, things, areGone }) =>
      h("div.change", { class: { "is-gone": areGone } }, h("small", label), things.map(tile)),
    ),
    h(
      "div.notes",
      first && !others.length && h("p", thingName(first)),
      notes.map((note) => h("p", note)),
    ),
  );
}
