/** @import { View } from "../client/types.js" */

import { h } from "../lib/dom.js";
import { fraction } from "../lib/format.js";
import { everyone } from "../lib/players.js";
import { text } from "../text/index.js";

/**
 * The pooled score, with each player's part in their colour.
 * @param {View} view
 */
export function teamBar(view) {
  const { totalScore = 0, targetScore = 0 } = view.team ?? {};
  const whole = Math.max(totalScore, targetScore);
  const percent = Math.floor(fraction(totalScore, targetScore) * 100);
  return h(
    "div.bar.is-pooled",
    { role: "progressbar", "aria-label": text.team.progress, "aria-valuenow": percent },
    everyone(view).map((player) =>
      h("span", { "data-seat": player.seat, vars: { filled: fraction(player.totalScore, whole) } }),
    ),
  );
}
