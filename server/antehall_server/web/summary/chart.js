/** Score against target: a bar for each round, and a line across it where its target was. */

/** @import { RoundPlayed } from "../client/protocol.js" */
/**
 * @typedef {object} Bar
 * @property {string} outcome
 * @property {string} description
 * @property {string} label For the axis. Most bars have none.
 * @property {number} score As a share of the chart's height.
 * @property {number} target
 */

import { h } from "../lib/dom.js";
import { formatNumber, formatShort, fraction } from "../lib/format.js";
import { text } from "../text/index.js";
import { roundName } from "./facts.js";
import { words } from "./words.js";

/** Where the highest figure is more than this many times the lowest, the scale is logarithmic. */
const WIDEST_LINEAR = 12;
const MOST_LINES = 4;
const MOST_LABELS = 12;

/** @param {RoundPlayed[]} rounds */
export function chart(rounds) {
  const { title, axis, bars, lines } = chartOf(rounds);
  if (!bars.length) return null;
  const columns = bars.map(({ outcome, description, label, score, target }, place) =>
    h(
      `li.is-${outcome}`,
      { vars: { score, target, place: place / bars.length }, tip: () => description },
      h("span.visually-hidden", description),
      h("small", { "aria-hidden": true }, label),
    ),
  );
  return h(
    "figure.score-chart",
    h(
      "figcaption",
      h("span.visually-hidden", title),
      h("small.legend-score", text.table.score),
      h("small.legend-target", text.table.target),
    ),
    h(
      "div.plot",
      lines.map(({ at, label }) => h("small.level", { vars: { at }, "aria-hidden": true }, label)),
      h("small.axis-name", { "aria-hidden": true }, axis),
      h("ol", columns),
    ),
  );
}

/**
 * A classic game is one round, so its bars are the total after each hand.
 * @param {RoundPlayed[]} rounds
 */
export function chartOf(rounds) {
  const isByHand = rounds.length === 1 && !rounds[0].blind;
  const points = isByHand ? byHand(rounds[0]) : byRound(rounds);
  const { height, levels } = scaleFor(points.flatMap(({ score, target }) => [score, target]));
  const labelled = points.filter(({ label }) => label);
  const every = Math.ceil(labelled.length / MOST_LABELS);
  /** @type {Bar[]} */
  const bars = points.map((point) => ({
    outcome: point.outcome,
    description: describe(point),
    label: labelled.indexOf(point) % every ? "" : point.label,
    score: height(point.score),
    target: height(point.target),
  }));
  return {
    title: isByHand ? words.byHand : words.byRound,
    axis: isByHand ? text.table.handsLeft : text.table.ante,
    bars,
    lines: levels.map((level) => ({ at: height(level), label: formatShort(level) })),
  };
}

/** @param {{ name: string, score: number, target: number, outcome: string }} point */
function describe({ name, score, target, outcome }) {
  return `${name} · ${formatNumber(score)} / ${formatNumber(target)} · ${words.outcomes[outcome]}`;
}

/** @param {RoundPlayed[]} rounds */
function byRound(rounds) {
  return rounds.map((round, place) => ({
    ...round,
    name: roundName(round),
    label: round.ante === rounds[place - 1]?.ante ? "" : String(round.ante),
  }));
}

/** @param {RoundPlayed} round */
function byHand({ hands, target, outcome }) {
  let score = 0;
  return hands.map((gained, place) => ({
    score: (score += gained),
    target,
    outcome: place === hands.length - 1 ? outcome : "unfinished",
    name: words.hand(place + 1),
    label: String(place + 1),
  }));
}

/**
 * @param {number[]} values
 * @returns {{ height: (value: number) => number, levels: number[] }}
 */
function scaleFor(values) {
  const top = Math.max(1, ...values);
  const bottom = Math.min(top, ...values.filter((value) => value >= 1));
  if (top / bottom <= WIDEST_LINEAR) {
    const unit = 10 ** Math.floor(Math.log10(top));
    const step = ([0.5, 1, 2].find((size) => top / (size * unit) < MOST_LINES) ?? 5) * unit;
    const levels = Array.from({ length: Math.floor(top / step) + 1 }, (_, place) => place * step);
    return { height: (value) => fraction(value, top), levels };
  }
  const [low, high] = [Math.log10(bottom / 2), Math.log10(top)];
  const first = Math.ceil(low);
  const step = Math.ceil((high - first + 0.01) / MOST_LINES);
  const count = Math.floor((high - first) / step) + 1;
  return {
    height: (value) => Math.max(0, fraction(Math.log10(value) - low, high - low)),
    levels: Array.from({ length: count }, (_, place) => 10 ** (first + place * step)),
  };
}
