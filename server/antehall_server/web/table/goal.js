/** What there is to beat, and how far the player or their team has come. */

/** @import { Player, View } from "../client/types.js" */

import { blindEmblem } from "../art/emblems.js";
import { blindName, bossRule } from "../components/describe.js";
import { fittedText } from "../components/fitted-text.js";
import { clock } from "../components/player.js";
import { progressBar } from "../components/progress-bar.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { awaitsResult, everyone } from "../lib/players.js";
import { hasHiddenScores, isHeadToHead, scoreToBeat } from "../multiplayer/duel.js";
import { teamBar } from "../multiplayer/team.js";
import { text } from "../text/index.js";

/**
 * @param {View} view
 * @param {Player} player
 */
export function goal(view, player) {
  const { blind: name, duel } = player;
  const blind = name && view.you?.blinds?.[name];
  const { totalScore: total, targetScore } = view.team ?? player;
  const isUnknown = duel && hasHiddenScores(view);
  const target = isUnknown ? 0 : duel ? scoreToBeat(view) : targetScore;
  const duelLabel = isHeadToHead(view) ? text.duel.toBeat : text.duel.toBeSafe;
  const label = duel ? duelLabel : view.team ? text.team.target : text.table.target;
  return h(
    "div.panel.goal",
    { class: { "is-reached": !duel && total >= target } },
    h(
      "div.goal-head",
      name && blindEmblem(name, blind),
      h("h2", name ? blindName(name, blind) : text.table.round),
      clock(player),
    ),
    player.catchUpDeadline ? catchUpTimer(view, player.catchUpDeadline) : !duel && bossRule(blind),
    h(
      "p.score",
      fittedText("b.total", formatNumber(total)),
      h("span.target", `${label} `, h("b", isUnknown ? "?" : formatNumber(target))),
    ),
    view.team ? teamBar(view) : progressBar(text.table.progress, total, target),
  );
}

/**
 * @param {View} view
 * @param {number} deadline
 */
function catchUpTimer(view, deadline) {
  const demand = everyone(view).some(awaitsResult) ? text.duel.getFurther : text.duel.catchUp;
  return h("p.rule", demand, " ", h("ah-countdown", { until: deadline, role: "timer" }));
}
