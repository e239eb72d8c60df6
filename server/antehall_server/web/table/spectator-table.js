/** The table as seen by a spectator, or by a player whose own game is over. */

/** @import { HandScored, View } from "../client/types.js" */
/** @import { SeatedPlayer } from "../lib/players.js" */

import { cardArt } from "../art/card.js";
import { button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { headline } from "../lib/outcome.js";
import { awaitsResult, everyone, me } from "../lib/players.js";
import { duelProgress } from "../multiplayer/duel.js";
import { duelBoard } from "../multiplayer/duel-board.js";
import { teamBar } from "../multiplayer/team.js";
import { openDialog } from "../state/dialog.js";
import { presentation } from "../state/presentation.js";
import { text } from "../text/index.js";
import { backToTournament } from "../tournaments/links.js";
import { playerPanel } from "./rivals.js";

/** @param {View} view */
export function spectatorTable(view) {
  const mine = me(view);
  const { result, reason } = mine?.settlement ?? {};
  const isUndecided = mine && awaitsResult(mine);
  const isOver = view.gameStatus === "finished";
  const watching = isOver
    ? text.results.over
    : isUndecided
      ? text.players.outOfLives
      : text.players.watching;
  return h(
    "main.spectator-table",
    { "data-mode": view.mode },
    h("h1", result ? headline(view) : watching),
    isUndecided && h("p.muted", { role: "status" }, text.table.awaitingResult),
    reason && !mine?.won && h("p", text.results.myReason[reason]),
    isOver
      ? button(text.results.title, () => openDialog("results"), {
          look: "gold",
          "data-default-focus": true,
        })
      : result && h("p.muted", text.table.othersPlayOn),
    backToTournament(view, "plain"),
    duelProgress(view),
    presentation.lastDuel && duelBoard(presentation.lastDuel),
    view.team && teamScore(view, view.team),
    h(
      "ul.player-panels",
      { "aria-label": text.players.title },
      everyone(view).map((player) => playerPanel(view, player, latestHand(player))),
    ),
  );
}

/**
 * @param {View} view
 * @param {NonNullable<View["team"]>} team
 */
function teamScore(view, { totalScore, targetScore }) {
  const points = h(
    "p.points",
    h("b", formatNumber(totalScore)),
    h("small", ` / ${formatNumber(targetScore)}`),
  );
  return h("section.panel.team-score", h("h2", text.team.name), points, teamBar(view));
}

/**
 * Of a hand that was played before we came, the view has the score alone.
 * @param {SeatedPlayer} player
 */
function latestHand({ id, currentActionScore: score, scoreHidden }) {
  if (scoreHidden) return h("div.latest", h("p", text.players.lastHand, " ", h("b", "?")));
  /** @type {Omit<HandScored, "type" | "playerId"> | false} */
  const hand = presentation.latest.get(id) ?? (score > 0 && { score });
  if (!hand) return h("div.latest", h("p.muted", text.players.noHandYet));
  const cards = (hand.cards ?? []).map((entry) =>
    h(
      "span.tile",
      { key: entry, class: { "is-scoring": hand.validCards?.includes(entry) } },
      cardArt(entry),
    ),
  );
  return h(
    "div.latest",
    h("div.played-cards", cards),
    h(
      "p",
      text.hands[hand.cardType ?? ""] ?? text.players.lastHand,
      " ",
      h("b", `+${formatNumber(hand.score)}`),
    ),
  );
}
