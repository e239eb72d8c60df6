/** Today's run on the front page. */

import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { deckAndStake, playButtons, seedDetails, standingsTable, timeLeft } from "./parts.js";
import { dailyRun } from "./state.js";
import { words } from "./words.js";

export function dailyPanel() {
  const { day } = dailyRun({ limit: 3 });
  if (!day) return null;
  const [deck, stake] = deckAndStake(day);
  return h(
    "section.panel.daily",
    { key: "daily" },
    h("header", h("h2", words.title), timeLeft(day)),
    h("p", h("b", `${deck.name} · ${stake.name}`)),
    day.ranked && !day.you && h("p.muted", words.about),
    playButtons(day),
    (day.players > 0 || !day.ranked) && standingsTable(day),
    h("a.button.plain", { href: urlOf("/daily") }, words.more),
    seedDetails(day),
  );
}
