/** @import { DuelScene } from "../scenes/types.js" */

import { avatar, playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber, fraction } from "../lib/format.js";
import { words } from "../scenes/words.js";
import { lives } from "../table/rivals.js";

/**
 * The scoreboard that a duel ends on.
 * @param {DuelScene} scene
 */
export function duelBoard({ headline, rows }) {
  const lines = rows.map(({ player, score, hasLost, isMine }, place) =>
    h(
      "li",
      {
        class: { "has-lost": hasLost, "is-mine": isMine },
        vars: { place, filled: fraction(score, rows[0].score) },
        "data-seat": player.seat,
      },
      avatar(player),
      playerName(player),
      hasLost && h("small.warning", player.lives ? words.lifeLost : words.isOut),
      h("span.points", h("b", formatNumber(score))),
      lives(player),
    ),
  );
  return h(
    "section.duel-board.panel",
    { "aria-label": words.duelScores },
    h("h2", headline),
    h("ol", lines),
  );
}
