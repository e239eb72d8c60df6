/** A hand being counted: each step in turn, and then the score running up into the total. */

/** @import { HandScored, Step, View } from "../client/types.js" */
/** @import { Frame, HandScene } from "./types.js" */

import { readCard } from "../lib/cards.js";
import { lookUp } from "../state/catalog.js";
import { hand as layout } from "../state/hand.js";
import { withMoney, withPlayer, withScoreAdded } from "./staging.js";

const STEP_MS = 300;
/** After this many steps, each is quicker than the last. */
const STEADY_STEPS = 6;
const QUICKENING = 0.94;
const QUICKEST_MS = 110;
/** A longer chain of steps is hurried to fit. */
const ALL_STEPS_MS = 6000;
const HIGHEST_PITCH = 18;
const PRODUCT_MS = 380;
const TICKS = 8;
const TICK_MS = 45;
const REST_MS = 520;

/**
 * @param {HandScored} hand
 * @param {View} before
 * @returns {HandScene}
 */
export function handScene(hand, before) {
  const { playerId, cards = [] } = hand;
  const played = withPlayer(before, playerId, { playsLeft: before.players[playerId].playsLeft - 1 });
  const steps = stepFrames(hand.steps ?? plainSteps(hand), played);
  // A face-down card is played under its real code.
  const isPlayed = (/** @type {string} */ entry) =>
    readCard(entry) ? cards.includes(entry) : layout.chosen.has(entry);
  return {
    kind: "hand",
    hand,
    before,
    held: layout.order.filter((entry) => !isPlayed(entry)),
    frames: [...steps, ...scoreFrames(hand, steps.at(-1)?.view ?? played)],
  };
}

/**
 * A classic hand comes without steps. The catalog's values stand in for them until the result.
 * @param {HandScored} hand
 * @returns {Step[]}
 */
function plainSteps({ cardType, validCards = [] }) {
  const { chips, mult } = lookUp("hands", cardType);
  /** @type {(card: string) => Step} */
  const counted = (card) => ({
    source: "card",
    card,
    chips: lookUp("ranks", readCard(card)?.rank).chips,
  });
  return [{ source: "hand", chips, mult }, ...validCards.map(counted)];
}

/**
 * @param {Step[]} steps
 * @param {View} view
 * @returns {Frame[]}
 */
function stepFrames(steps, view) {
  const times = steps.map((_, count) =>
    Math.max(QUICKEST_MS, STEP_MS * QUICKENING ** Math.max(0, count - STEADY_STEPS)),
  );
  const squeeze = Math.min(1, ALL_STEPS_MS / times.reduce((sum, ms) => sum + ms, 0));
  let [chips, mult] = [0, 0];
  return steps.map((step, count) => {
    chips = step.setChips ?? chips + (step.chips ?? 0);
    mult = step.setMult ?? Math.min((mult + (step.mult ?? 0)) * (step.xMult ?? 1), Number.MAX_VALUE);
    if (step.money) view = withMoney(view, (view.you?.money ?? 0) + step.money);
    const [ms, pitch] = [times[count] * squeeze, Math.min(count, HIGHEST_PITCH)];
    return { ms, view, sound: soundOf(step), pitch, item: step.item, count, step, chips, mult };
  });
}

/** @param {Step} step */
function soundOf({ money, xMult, mult }) {
  if (money) return "coin";
  if (xMult) return "times";
  return mult ? "mult" : "chips";
}

/**
 * @param {HandScored} hand
 * @param {View} view
 * @returns {Frame[]}
 */
function scoreFrames({ playerId, score, baseScore: chips = 0, multiplier: mult = 0 }, view) {
  /** @type {(share: number, ms: number) => Frame} */
  const frame = (share, ms) => ({
    ms,
    view: withScoreAdded(view, playerId, Math.floor(score * share)),
    chips,
    mult,
    score,
  });
  const count = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : TICKS;
  const ticks = Array.from({ length: count }, (_, tick) =>
    frame(1 - (1 - (tick + 1) / (count + 1)) ** 2, TICK_MS),
  );
  return [{ ...frame(0, PRODUCT_MS), sound: "score" }, ...ticks, frame(1, REST_MS)];
}
