/** What the front page, the page `/daily` and the results all show of a day's run. */

/** @import { DailyStanding, DailyView } from "../client/types.js" */
/** @typedef {Pick<DailyStanding, "won" | "ante" | "blind" | "finalScore">} Outcome */

import { icon } from "../art/icons.js";
import { actionButton } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber, formatShort } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { withNamesApart } from "../lib/players.js";
import { roomInfo } from "../state/api.js";
import { lookUp } from "../state/catalog.js";
import { join } from "../state/rooms.js";
import { text } from "../text/index.js";
import { playToday } from "./state.js";
import { words } from "./words.js";

const ANTES = 8;

/** @param {DailyView} day */
export function timeLeft({ endsAt, now }) {
  const minutes = Math.ceil((endsAt - now) / 60_000);
  return h("span.muted", words.timeLeft(Math.floor(minutes / 60), minutes % 60));
}

/** @param {DailyView} day */
export function deckAndStake({ options }) {
  return [lookUp("decks", options.deck), lookUp("stakes", options.stake)];
}

/** @param {DailyView} day */
export function playButtons({ you }) {
  const room = you?.room;
  // Practice would show the cards that the attempt has yet to draw.
  if (room && roomInfo(room, { keepFresh: false }) !== null)
    return actionButton(words.resume, () => join(room), { look: "gold" });
  return actionButton(you ? words.practise : words.play, playToday, { look: you ? "plain" : "gold" });
}

/** @param {DailyView} day */
export function ownRank({ you, players }) {
  const rank = you?.standing?.rank;
  // Among accounts alone, a guest is one more.
  return rank && words.yourRank(formatNumber(rank), formatNumber(Math.max(rank, players)));
}

/**
 * A line that tells how far the player got, and nothing that they met on the way.
 * @param {string} date
 * @param {Outcome} outcome
 * @param {{ counts?: boolean }} [how]
 */
export function shareField(date, { won, ante, blind, finalScore }, { counts = true } = {}) {
  const squares = Array.from({ length: ANTES }, (_, index) => {
    if (won || index + 1 < ante) return "🟩";
    return index + 1 === Math.max(ante, 1) ? "🟥" : "⬜";
  });
  const line = [
    words.shareTitle(date),
    squares.join(""),
    won ? words.won : words.reached(text.blinds.ante(ante), text.blinds.names[blind]),
    `· ${formatNumber(finalScore)}`,
    !counts && words.sharePractice,
    urlOf("/daily"),
  ];
  return copyField(line.filter(Boolean).join(" "), words.share);
}

/**
 * The player's own row follows the others if it is not among them.
 * @param {DailyView} day
 */
export function standingsTable({ standings, you, seed, ranked }) {
  if (!ranked) return h("p.muted", words.unranked);
  const own = you?.standing;
  const isListed = standings.some(({ playerId }) => playerId === own?.playerId);
  const rows = own && !isListed ? [...standings, own] : standings;
  if (!rows.length) return h("p.muted", seed ? words.nobodyPlayed : words.empty);
  const headings = [words.rank, words.player, words.score, ...(seed ? [words.replay] : [])];
  const header = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = withNamesApart(rows.map((each) => ({ ...each, id: each.playerId }))).map((each) =>
    row(each, each.playerId === own?.playerId),
  );
  return h("table.daily-standings", h("thead", h("tr", header)), h("tbody", body));
}

/**
 * @param {DailyStanding} standing
 * @param {boolean} isOwn
 */
function row(standing, isOwn) {
  const { rank, playerId, name, guest, won, ante, blind, finalScore, gameId } = standing;
  const replay = { href: urlOf(`/g/${gameId}`), "aria-label": words.replayOf(name) };
  return h(
    "tr",
    { key: playerId, class: { "is-you": isOwn } },
    h("td", rank),
    h(
      "td",
      h(
        "div.player-label",
        playerName(standing),
        guest && h("span.badge", words.guest),
        isOwn && h("span.badge.is-you", text.players.you),
      ),
      h("small", won ? words.won : `${text.blinds.ante(ante)} · ${text.blinds.shortNames[blind]}`),
    ),
    h("td", h("b", formatShort(finalScore))),
    gameId && h("td", h("a.button.bare", replay, icon("eye"))),
  );
}

/** @param {DailyView} day */
export function seedDetails({ seed, seedHash }) {
  return h(
    "details.daily-seed",
    h("summary", seed ? text.results.seed : `${text.results.hash} ${seedHash.slice(0, 8)}…`),
    h(
      "dl",
      seed && [h("dt", text.results.seed), h("dd", seed)],
      h("dt", text.results.hash),
      h("dd", seedHash),
    ),
    !seed && h("p.muted", words.replaysWait),
  );
}
