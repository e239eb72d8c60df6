/** The hand in the middle of the table, as it scores. */

/** @import { Step } from "../client/types.js" */
/** @import { Frame, HandScene } from "../scenes/types.js" */

import { cardArt } from "../art/card.js";
import { h } from "../lib/dom.js";
import { formatMoney, formatNumber, formatShort, formatSigned } from "../lib/format.js";
import { turnOf } from "../lib/players.js";
import { lookUp } from "../state/catalog.js";
import { currentFrame, currentScene } from "../state/presentation.js";
import { text } from "../text/index.js";

/** @param {HandScene} scene It stays on the table after it has been shown. */
export function playedHand(scene) {
  const { hand, before } = scene;
  const frame = currentScene() === scene ? currentFrame() : undefined;
  const step = frame?.step;
  const cards = (hand.cards ?? []).map((entry, place) =>
    h(
      "span.tile",
      {
        class: {
          "is-scoring": hand.validCards?.includes(entry),
          ...actingClasses(step?.card === entry),
        },
        vars: { place },
      },
      cardArt(entry, before.you?.cards?.[entry] ?? before.you?.deck?.[entry]),
      step?.source === "card" && step.card === entry && stepEffect(step),
    ),
  );
  const isUnplaced = step && step.source !== "hand" && !step.card && !step.item && !("held" in step);
  const { targetScore } = before.team ?? before.players[hand.playerId];
  const isGreat = !step && targetScore > 0 && hand.score >= targetScore;
  // Screen readers get the announcement instead.
  return h(
    "div.played",
    {
      key: turnOf(before),
      class: { "is-counted": !frame, "is-great": isGreat },
      "aria-hidden": true,
    },
    h("div.played-cards", cards),
    h(
      "p.played-result",
      text.hands[hand.cardType ?? "unknown"],
      step ? product(frame) : h("b", `+${formatNumber(hand.score)}`),
      isUnplaced && stepEffect(step),
    ),
  );
}

/**
 * The chips and mult so far. Each is drawn anew when it changes, which makes it jump.
 * @param {Frame} frame
 */
function product({ chips = 0, mult = 0 }) {
  return h(
    "span.product",
    h("span.chips", { key: chips }, formatShort(chips)),
    " × ",
    h("span.mult", { key: mult }, formatShort(mult)),
  );
}

/**
 * A tile that acts twice running needs another animation for the second time.
 * @param {boolean} isActing
 */
export function actingClasses(isActing) {
  return { "is-acting": isActing, "is-odd-step": isActing && (currentFrame()?.count ?? 0) % 2 };
}

/**
 * What a step did, floating off whatever did it.
 * @param {Step} step
 */
export function stepEffect(step) {
  const [look, words] = caption(step) ?? [];
  const key = currentFrame()?.count;
  return words && h(`span.effect.${look}`, { key, "aria-hidden": true }, words);
}

/** @param {Step} step Of a boss or a deck that rewrites both chips and mult. */
function causeOf({ source, key }) {
  return lookUp(source === "boss" ? "bosses" : "decks", key).name;
}

/**
 * @param {Step} step
 * @returns {[look: string, words: string] | undefined}
 */
function caption(step) {
  if (step.source === "folded")
    return ["is-plain", text.steps.folded(formatNumber(step.count ?? 0))];
  if (step.xMult !== undefined) return ["is-times", `×${formatNumber(step.xMult)}`];
  if (step.mult) return ["is-mult", `${formatSigned(step.mult)} ${text.table.mult}`];
  if (step.chips) return ["is-chips", formatSigned(step.chips)];
  if (step.money) return ["is-money", formatMoney(step.money)];
  if (step.levels) return ["is-plain", text.steps.levels(formatSigned(step.levels))];
  if (step.setChips !== undefined) return ["is-plain", causeOf(step)];
  const flags = /** @type {const} */ (["again", "debuffed", "destroyed", "blocked"]);
  const flag = flags.find((name) => step[name]);
  return flag && ["is-plain", text.steps[flag]];
}
