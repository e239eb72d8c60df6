/** The page `/p/ID`: a player's ratings, bests and games. */

/** @import { ModeName, PlayerProfile, PlayerRating } from "../client/types.js" */

import { itemArt } from "../art/item.js";
import { itemDetails, itemName } from "../components/describe.js";
import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { text } from "../text/index.js";
import { gameList } from "./game-list.js";
import { answerOf, pageWith } from "./loading.js";
import { ratingChart } from "./rating-chart.js";
import { words } from "./words.js";

/** @param {string} playerId */
export function screen(playerId) {
  return pageWith(answerOf(`players/${playerId}`), (/** @type {PlayerProfile} */ player) => [
    h(
      "header",
      h("h1", playerName(player), !player.username && h("span.badge", words.guest)),
      h("a.button.plain", { href: urlOf("/leaderboard") }, text.front.leaderboard),
    ),
    h("div.player-facts", ratings(player), bests(player)),
    h("section.panel", h("h2", words.games), gameList(playerId)),
  ]);
}

/** @param {PlayerProfile} player */
function ratings(player) {
  const rated = /** @type {[ModeName, PlayerRating][]} */ (Object.entries(player.ratings));
  if (rated.length) return rated.map(([mode, each]) => rating(mode, each));
  return h("section.panel", h("h2", words.rating), h("p.muted", words.noRating));
}

/**
 * @param {ModeName} mode
 * @param {PlayerRating} rating
 */
function rating(mode, { rating, games, provisional, history }) {
  return h(
    "section.panel",
    h("h2", `${words.rating} · ${text.modes[mode].name}`),
    h(
      "p.current-rating",
      h("b", rating),
      provisional && h("span.badge", words.provisional),
      h("small", words.ratedGames(games)),
    ),
    ratingChart(history),
  );
}

/** @param {PlayerProfile} player */
function bests({ games, wins, bests: { hand, ante, jokers } }) {
  /** @type {[string, string | number][]} */
  const figures = [
    [words.games, formatNumber(games)],
    [words.wins, formatNumber(wins)],
    [words.bestHand, hand ? formatNumber(hand) : "–"],
    [words.bestAnte, ante || "–"],
  ];
  return h(
    "section.panel",
    h(
      "dl.figures",
      figures.map(([label, figure]) => h("div", h("dt", label), h("dd", figure))),
    ),
    jokers.length > 0 && [h("h2", words.jokers), h("ul.favourite-jokers", jokers.map(favourite))],
  );
}

/** @param {{ key: string, games: number }} favourite */
function favourite({ key, games }) {
  const joker = /** @type {const} */ ({ kind: "joker", key });
  const named = { role: "img", tabindex: 0, "aria-label": itemName(joker) };
  const art = h("span", { ...named, tip: () => itemDetails(joker) }, itemArt(joker));
  return h("li", art, h("small", `×${games}`));
}
