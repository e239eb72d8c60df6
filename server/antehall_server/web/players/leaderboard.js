/** The page `/leaderboard`. */

/** @import { LeaderboardEntry } from "../client/types.js" */
/** @typedef {{ players: LeaderboardEntry[], minimumGames: number }} Leaderboard */

import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { savedPlayerId } from "../state/saved-games.js";
import { text } from "../text/index.js";
import { answerOf, pageWith } from "./loading.js";
import { words } from "./words.js";

export function screen() {
  const myId = savedPlayerId();
  return pageWith(answerOf("leaderboards/versus"), (/** @type {Leaderboard} */ board) => [
    h(
      "header",
      h("h1", text.front.leaderboard),
      myId && h("a.button.plain", { href: urlOf(`/p/${myId}`) }, text.front.myProfile),
    ),
    h("p.muted", words.about(board.minimumGames)),
    h("section.panel", board.players.length ? table(board, myId) : h("p.muted", words.empty)),
  ]);
}

/**
 * @param {Leaderboard} board
 * @param {string} myId
 */
function table({ players }, myId) {
  const headings = [words.rank, words.player, words.rating];
  const header = [...headings, words.games].map((each) => h("th", { scope: "col" }, each));
  const rows = players.map(({ playerId, username, rating, games }, index) =>
    h(
      "tr",
      { key: playerId, class: { "is-you": playerId === myId } },
      h("td", index + 1),
      h(
        "td",
        h(
          "a.player-label",
          { href: urlOf(`/p/${playerId}`) },
          playerName({ name: username }),
          playerId === myId && h("span.badge.is-you", text.players.you),
        ),
      ),
      h("td", h("b", rating)),
      h("td.muted", formatNumber(games)),
    ),
  );
  return h("table.leaderboard", h("thead", h("tr", header)), h("tbody", rows));
}
