/** The pages `/daily` and `/daily/DATE`. */

/** @import { DailyView } from "../client/types.js" */

import { actionButton } from "../components/button.js";
import { nameField } from "../components/name-field.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { refusalText } from "../state/notices.js";
import { createRoom } from "../state/rooms.js";
import { deckAndStake, ownRank, playButtons, seedDetails, shareField } from "./parts.js";
import { standingsTable, timeLeft } from "./parts.js";
import { dailyRun } from "./state.js";
import { words } from "./words.js";

const DAY_MS = 86_400_000;

let accounts = false;

/** @param {string} [date] */
export function screen(date) {
  const { day, refusal } = dailyRun({ date });
  const today = link("/daily", words.today);
  const waiting = refusal
    ? [h("p", { role: "alert" }, refusalText(refusal)), today]
    : h("p.resuming", { role: "status" }, words.loading);
  return h(
    "main.daily.daily-page",
    h("header", h("h1", words.title), day && (day.seed ? today : timeLeft(day))),
    day ? [days(day), run(day), standings(dailyRun({ date, accounts }).day ?? day)] : waiting,
  );
}

/** @param {DailyView} day */
function days({ date, seed }) {
  /** @param {number} offset */
  const path = (offset) =>
    `/daily/${new Date(Date.parse(date) + offset * DAY_MS).toISOString().slice(0, 10)}`;
  return h(
    "nav.daily-days",
    { "aria-label": words.day },
    link(path(-1), words.earlier),
    h("time", { datetime: date }, date),
    seed && link(path(1), words.later),
  );
}

/** @param {DailyView} day */
function run(day) {
  const { seed, options, you } = day;
  const playDeal = () => createRoom("run", { ...options, seed });
  return h(
    "section.panel",
    deckAndStake(day).map(({ name, text }) => h("p", h("b", name), h("small", text))),
    !seed && day.ranked && h("p.muted", words.about),
    you?.standing && [h("p", ownRank(day)), shareField(day.date, you.standing)],
    !seed && !you && nameField(),
    seed ? actionButton(words.playDeal, playDeal) : playButtons(day),
    seedDetails(day),
  );
}

/** @param {DailyView} day */
function standings(day) {
  const onchange = () => {
    accounts = !accounts;
    redraw();
  };
  const filter = h("input", { type: "checkbox", checked: accounts, onchange });
  const shown = day.standings.length;
  return h(
    "section.panel",
    h("header", h("h2", words.standings), day.ranked && h("label", filter, words.accountsOnly)),
    standingsTable(day),
    day.players > shown && h("p.muted", words.shown(shown, formatNumber(day.players))),
  );
}

/**
 * @param {string} path
 * @param {string} label
 */
function link(path, label) {
  return h("a.button.plain", { href: urlOf(path) }, label);
}
