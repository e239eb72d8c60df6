/** A player's games, newest first, a page at a time. */

/** @import { RecordedGame } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { button } from "../components/button.js";
import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { gameWords } from "../lib/variants.js";
import { language, text } from "../text/index.js";
import { ratingChange } from "./in-room.js";
import { answerOf, waitingNote } from "./loading.js";
import { words } from "./words.js";

const moment = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** The `before` of each page that the reader has asked for. */
const opened = new Set([""]);

/**
 * @param {string} playerId
 * @returns {Content}
 */
export function gameList(playerId) {
  const pages = [...opened].map((before) => answerOf(`players/${playerId}/games?before=${before}`));
  /** @type {RecordedGame[]} */
  const games = pages.flatMap(({ body }) => body?.games ?? []);
  const last = pages[pages.length - 1];
  const showMore = () => {
    opened.add(last.body.next);
    redraw();
  };
  return [
    h(
      "ol.game-list",
      games.map((game) => gameRow(game, playerId)),
    ),
    !last.body && waitingNote(last),
    last.body && !games.length && h("p.muted", words.noGames),
    last.body?.next && button(words.more, showMore),
  ];
}

/**
 * @param {RecordedGame} game
 * @param {string} playerId
 */
function gameRow({ gameId, mode, options, finishedAt, rated, players }, playerId) {
  const player = players.find((each) => each.playerId === playerId) ?? players[0];
  const others = players.filter((each) => each !== player);
  const { result, ante, finalScore, seat } = player;
  const isRace = mode === "classic" && others.length > 0;
  const game = gameWords(mode, options).name;
  const facts = [
    ante ? text.blinds.ante(ante) : formatNumber(finalScore),
    rated && words.rated,
    moment.format(finishedAt),
  ];
  return h(
    "li",
    { key: gameId },
    h(
      "a",
      { href: urlOf(`/g/${gameId}?seat=${seat}`) },
      h(`span.result.is-${result}`, text.results[isRace ? "raceResult" : "result"][result]),
      h(
        "div",
        h("div.player-label", h("span.muted", game), others.map(playerName)),
        h("small", facts.filter(Boolean).join(" · ")),
      ),
      ratingChange(player),
    ),
  );
}
