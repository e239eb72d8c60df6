/** The ante's three blinds. */

/** @import { Blind, BlindName, Player, Tag, View } from "../client/types.js" */
/** @import { VNode } from "../lib/dom.js" */

import { blindEmblem, tagEmblem } from "../art/emblems.js";
import { actionButton } from "../components/button.js";
import { blindName, bossRule, tagDetails } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { formatMoney, formatNumber } from "../lib/format.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { isLegal, me } from "../lib/players.js";
import { makeMove } from "../state/moves.js";
import { text } from "../text/index.js";

/** @type {BlindName[]} */
const BLINDS = ["small", "big", "boss"];

/**
 * @param {View} view
 * @param {Player} player
 */
export function blindChoice(view, player) {
  const blinds = view.you?.blinds;
  const panels = BLINDS.map((name) => blinds && panel(view, player, name, blinds[name]));
  return h("ol.blinds", { "aria-label": text.blinds.title }, panels);
}

/**
 * @param {View} view
 * @param {Player} player
 * @param {BlindName} name
 * @param {Blind} blind
 */
function panel(view, player, name, blind) {
  const { target, reward, tag, duel } = blind;
  const isCurrent = name === player.blind;
  const isPast = BLINDS.indexOf(name) < BLINDS.indexOf(player.blind ?? "small");
  const targetLabel = view.team ? text.team.each : text.table.target;
  return h(
    "li.panel.blind",
    {
      class: { "is-past": isPast },
      "aria-current": isCurrent && "step",
      ...(isCurrent && DEFAULT_FOCUS),
    },
    blindEmblem(name, blind),
    h(
      "div.blind-info",
      h("h2", blindName(name, blind)),
      !duel && h("p.muted", `${targetLabel} `, h("b.blind-target", formatNumber(target))),
      h("p.muted", `${text.blinds.reward} `, h("b.money", formatMoney(reward))),
    ),
    isPast
      ? h("p.muted.blind-outcome", blind.skipped ? text.blinds.skipped : text.blinds.past)
      : [bossRule(blind), tag && skipReward(tag)],
    isCurrent &&
      player.phase === "waiting" &&
      h("p.status-note", { role: "status" }, waitingText(player)),
    h("div.buttons", isCurrent && choices(view, blind), bossReroll(view, blind)),
  );
}

/** @param {Tag} tag */
function skipReward(tag) {
  const words = h("div", h("small", text.blinds.ifSkipped), tagDetails(tag, { brief: true }));
  return h("div.skip-reward", tagEmblem(tag.key), words);
}

/** @param {Player} player */
function waitingText({ vote }) {
  return vote === "skip" ? text.team.votedToSkip : text.blinds.waiting;
}

/**
 * @param {View} view
 * @param {Blind} blind
 */
function choices(view, blind) {
  const { select, ready, skip, withdraw } = text.blinds;
  const primary = { look: "gold", "aria-keyshortcuts": "N" };
  /** @type {(type: string, label: string, options?: typeof primary) => VNode | false} */
  const choice = (type, label, options) =>
    isLegal(view, type) && actionButton(label, () => makeMove(type), { key: type, ...options });
  return [
    choice("selectBlind", view.team || blind.duel ? ready : select, primary),
    choice("skipBlind", view.team ? text.team.voteToSkip : skip),
    blind.duel &&
      !isLegal(view, "selectBlind") &&
      actionButton(withdraw, () => makeMove("withdraw"), {
        disabledReason: !isLegal(view, "withdraw") && text.blinds.noWayBack,
      }),
  ];
}

/**
 * @param {View} view
 * @param {Blind} blind
 */
function bossReroll(view, { rerollCost }) {
  if (rerollCost === undefined) return null;
  const isWaiting = me(view)?.phase === "waiting";
  const cause = isWaiting ? text.blinds.waiting : text.items.noMoney;
  return actionButton(text.shop.reroll(formatMoney(rerollCost)), () => makeMove("rerollBoss"), {
    disabledReason: !isLegal(view, "rerollBoss") && cause,
  });
}
