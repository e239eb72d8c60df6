/** What the results say about a daily run. */

/** @import { View } from "../client/types.js" */

import { actionButton } from "../components/button.js";
import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { me } from "../lib/players.js";
import { ownRank, shareField } from "./parts.js";
import { dailyRun, playToday } from "./state.js";
import { words } from "./words.js";

/** @param {View} view */
export function dailyResult(view) {
  const { ante = 1, blind = "small", settlement } = me(view) ?? {};
  if (!view.daily || !settlement) return null;
  const { date, counts } = view.daily;
  const { day } = dailyRun({ date, limit: 1 });
  const won = settlement.result === "WIN";
  // A run that ends in the first moment of the next day is not ranked, whatever its room says.
  const rank = (day && ownRank(day)) || (day?.seed ? words.practice : words.recording);
  const unranked = day?.ranked === false ? words.unranked : words.practice;
  return h(
    "section.daily.daily-result",
    h("p", { role: "status" }, counts ? rank : unranked),
    shareField(date, { won, ante, blind, finalScore: settlement.finalScore }, { counts }),
    view.secretUntil && h("p.muted", words.replaysWait),
    h(
      "div.buttons",
      h("a.button.plain", { href: urlOf(`/daily/${date}`) }, words.standings),
      view.secretUntil && actionButton(words.practise, playToday),
    ),
  );
}
