/** Everyone's standing, live. */

/** @import { Player, View } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { SeatedPlayer } from "../lib/players.js" */

import { suitIcon } from "../art/icons.js";
import { avatar, badges, clock, playerName, profileLink } from "../components/player.js";
import { progressBar } from "../components/progress-bar.js";
import { h } from "../lib/dom.js";
import { formatShort } from "../lib/format.js";
import { resultWord } from "../lib/outcome.js";
import { awaitsResult, isInRound, rivalsOf } from "../lib/players.js";
import { leadingScore } from "../multiplayer/duel.js";
import { chat } from "../state/chat.js";
import { text } from "../text/index.js";

const MOST_UNCROWDED = 3;

/** @param {View} view */
export function rivals(view) {
  const others = rivalsOf(view);
  return h(
    "ul.rivals",
    { "aria-label": text.players.title, class: { "is-crowded": others.length > MOST_UNCROWDED } },
    others.map((player) => playerPanel(view, player)),
  );
}

/**
 * @param {View} view
 * @param {SeatedPlayer} player
 * @param {Content} [more]
 */
export function playerPanel(view, player, more) {
  const { id, seat, totalScore, targetScore, duel, scoreHidden } = player;
  const where = player.ante !== undefined && positionLabel(player);
  const said = chat.fresh?.playerId === id && chat.fresh;
  return h(
    "li.panel.player-panel",
    {
      key: id,
      "data-seat": seat,
      tip: () => [playerName(player), where && h("p", where), awayClock(view, player)],
      class: { "is-away": !player.connected && !player.bot },
    },
    h(
      "div.split-row",
      h("div.player-label", avatar(player), profileLink(player), badges(view, player)),
      lives(player),
    ),
    h(
      "div.split-row",
      h(
        "p.points",
        h("b", scoreHidden ? "?" : formatShort(totalScore)),
        !duel && h("small", ` / ${formatShort(targetScore)}`),
      ),
      clock(player),
    ),
    progressBar(player.name, totalScore, duel ? leadingScore(view) : targetScore),
    h(
      "p.split-row.activity",
      { "data-away": text.players.away },
      where && h("span.position-label", where),
      awayClock(view, player) ?? activity(view, player),
    ),
    more,
    said && h("p.chat-bubble", { key: said.id }, playerName(said), " ", h("bdi", said.text)),
  );
}

/** @param {Player} player */
export function lives({ lives: count }) {
  if (count === undefined) return null;
  const label = text.players.lives(count);
  return h(
    "span.lives",
    { role: "img", "aria-label": label, tip: () => label },
    suitIcon("H"),
    count,
  );
}

/** @param {Player} player */
export function positionLabel({ ante = 1, blind = "small", duel, furthest }) {
  const { shortNames, reached } = text.blinds;
  const now = `${text.blinds.ante(ante)} · ${duel ? text.duel.name : shortNames[blind]}`;
  if (!furthest) return now;
  return reached(now, `${text.blinds.ante(furthest.ante)} · ${shortNames[furthest.blind]}`);
}

/**
 * @param {View} view
 * @param {Player} player
 */
function awayClock({ mode }, { awayDeadline }) {
  if (!awayDeadline) return null;
  const label = mode === "coop" ? text.players.untilBot : text.players.untilForfeit;
  return h("span", label, " ", h("ah-countdown", { until: awayDeadline, role: "timer" }));
}

/**
 * @param {View} view
 * @param {Player} player
 */
function activity(view, player) {
  const { settlement, phase = "playing", vote } = player;
  if (settlement) {
    return h(`span.result.is-${settlement.result}`, resultWord(view, settlement.result));
  }
  if (awaitsResult(player)) return h("span", text.players.outOfLives);
  if (isInRound(player)) return h("span", text.players.handsLeft(player.playsLeft));
  return h("span", vote === "skip" ? text.team.wantsToSkip : text.players.phases[phase]);
}
