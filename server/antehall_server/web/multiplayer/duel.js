/** The scores in a duel, on one scale that ends at the highest. */

/** @import { Player, View } from "../client/types.js" */

import { avatar } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber, fraction } from "../lib/format.js";
import { everyone, isInRound, rivalsOf } from "../lib/players.js";
import { text } from "../text/index.js";

/** @param {Player} player */
export function isDuelling(player) {
  return Boolean(player.duel) && isInRound(player);
}

/**
 * The lower half, rounded down, loses a life. To be safe is to outscore that many rivals.
 * @param {View} view
 */
export function scoreToBeat(view) {
  const scores = rivalsOf(view)
    .filter(isDuelling)
    .map((rival) => rival.totalScore);
  const losers = Math.floor((scores.length + 1) / 2);
  return scores.sort((one, other) => one - other)[losers - 1] ?? 0;
}

/** @param {View} view */
export function hasHiddenScores(view) {
  return everyone(view).some(({ scoreHidden }) => scoreHidden);
}

/** @param {View} view */
export function isHeadToHead(view) {
  return rivalsOf(view).filter(({ gameOver }) => !gameOver).length <= 1;
}

/** @param {View} view */
export function leadingScore(view) {
  return Math.max(
    0,
    ...everyone(view)
      .filter(isDuelling)
      .map((player) => player.totalScore),
  );
}

/** @param {View} view */
export function duelProgress(view) {
  const duellists = everyone(view).filter(isDuelling);
  if (!duellists.length) return null;
  const named = { "aria-label": text.duel.name };
  if (hasHiddenScores(view)) {
    return h("section.panel.duel-progress", named, h("p", text.duel.hidden));
  }
  const lead = leadingScore(view);
  const mine = duellists.find(({ id }) => id === view.you?.playerId);
  const markers = duellists.map((duellist, lane) =>
    h(
      "span.duel-marker",
      {
        key: duellist.id,
        class: { "is-mine": duellist === mine },
        vars: {
          along: fraction(duellist.totalScore, lead),
          lane: lane / Math.max(1, duellists.length - 1),
        },
        "data-seat": duellist.seat,
        tip: () => `${duellist.name}: ${formatNumber(duellist.totalScore)}`,
      },
      avatar(duellist),
    ),
  );
  return h(
    "section.panel.duel-progress",
    named,
    h("p", mine ? marginLabel(view, mine.totalScore) : text.duel.name),
    h("div.duel-lanes", markers),
  );
}

/**
 * @param {View} view
 * @param {number} score
 */
function marginLabel(view, score) {
  const margin = score - scoreToBeat(view);
  if (margin === 0) return text.duel.level;
  const { ahead, behind } = isHeadToHead(view) ? text.duel.headToHead : text.duel.group;
  const [look, label] = margin > 0 ? ["is-WIN", ahead] : ["is-LOSE", behind];
  return h(`span.result.${look}`, label(formatNumber(Math.abs(margin))));
}
