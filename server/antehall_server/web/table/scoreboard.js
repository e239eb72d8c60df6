/** @import { Player, View, You } from "../client/types.js" */

import { fittedText } from "../components/fitted-text.js";
import { handValues } from "../components/levels.js";
import { tagsAndVouchers } from "../components/tags-and-vouchers.js";
import { h } from "../lib/dom.js";
import { formatMoney, formatShort } from "../lib/format.js";
import { isInRound } from "../lib/players.js";
import { currentFrame, currentScene, presentation } from "../state/presentation.js";
import { text } from "../text/index.js";
import { goal } from "./goal.js";
import { preview } from "./preview.js";

/**
 * @param {View} view
 * @param {You} you
 * @param {Player} player
 */
export function scoreboard(view, you, player) {
  const { finalAnte = 0, start } = view.options;
  const lastAnte = player.won ? "∞" : finalAnte && Math.max(finalAnte, start?.ante ?? 0);
  const isScoring = isInRound(player);
  return h(
    "section.scoreboard",
    { "aria-label": text.table.score },
    goal(view, player),
    h(
      "dl.counters",
      counter("handsLeft", player.playsLeft),
      counter("discardsLeft", player.discardsLeft),
      counter("deck", player.remainingDeckCount),
      you.money !== undefined && counter("money", formatMoney(you.money)),
      player.ante !== undefined &&
        counter("ante", lastAnte ? `${player.ante}/${lastAnte}` : player.ante),
      player.lives !== undefined && counter("lives", player.lives),
    ),
    isScoring && handScore(you),
    h(
      "div.reference",
      isScoring && you.levels ? tagsAndVouchers(you) : h("div.panel", handValues(you)),
    ),
  );
}

/**
 * The hand type with its chips and mult: of the selection, or else of the hand being scored.
 * @param {You} you
 */
function handScore(you) {
  const scene = currentScene();
  // The last hand's figures stay up for the scenes that follow it.
  const last = scene && presentation.lastHand;
  const frame = scene === last ? currentFrame() : last?.frames.at(-1);
  const scoring = last && { ...frame, cardType: last.hand.cardType };
  const chosen = preview(you);
  const { cardType = "", chips, mult } = chosen ?? scoring ?? { cardType: "", chips: 0, mult: 0 };
  const blockedBy = chosen?.blockedBy;
  const level = you.levels?.[cardType];
  return h(
    "div.panel.hand-score",
    { role: "status", "aria-live": scene ? "off" : "polite" },
    h(
      "p.hand-type",
      { class: { muted: !cardType, warning: blockedBy } },
      blockedBy ? text.table.blocked : (text.hands[cardType] ?? text.table.choose),
      chosen?.isGuess
        ? h("small", { tip: () => text.help.guess }, ` ${text.table.guess}`)
        : level && !blockedBy && h("small", ` ${text.levels.short(level)}`),
    ),
    h("p.factors", factor("chips", chips), h("span.times", "×"), factor("mult", mult)),
  );
}

/**
 * @param {"chips" | "mult"} name
 * @param {number} [value] A face-down card hides it.
 */
function factor(name, value) {
  return h(
    `span.factor.is-${name}`,
    { tip: () => text.help[name] },
    fittedText("b", value === undefined ? "?" : formatShort(value)),
    h("small", text.table[name]),
  );
}

/**
 * @param {"handsLeft" | "discardsLeft" | "deck" | "money" | "ante" | "lives"} name
 * @param {number | string} value
 */
function counter(name, value) {
  return h(
    `div.panel.counter.is-${name}`,
    { tip: () => text.help[name] },
    h("dt", text.table[name]),
    h("dd", fittedText("b", String(value))),
  );
}
