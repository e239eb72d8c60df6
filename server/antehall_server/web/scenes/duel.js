/** A duel's final scores, and who lost a life. */

/** @import { DuelEnded, View } from "../client/types.js" */
/** @import { DuelScene } from "./types.js" */

import { formatNumber } from "../lib/format.js";
import { text } from "../text/index.js";
import { withPlayer } from "./staging.js";
import { words } from "./words.js";

const SHOWN_MS = 3200;
const PER_PLAYER_MS = 300;

/**
 * @param {DuelEnded} duel
 * @param {View} before
 * @param {View} after
 * @returns {DuelScene}
 */
export function duelScene({ scores, losers }, before, after) {
  const rows = Object.entries(scores)
    .map(([id, score]) => ({
      player: { ...after.players[id], id },
      score,
      hasLost: losers.includes(id),
      isMine: id === after.you?.playerId,
    }))
    .sort((one, other) => other.score - one.score);
  const view = rows.reduce(
    (staged, { player: { id, lives }, score }) =>
      withPlayer(staged, id, { totalScore: score, scoreHidden: false, lives, playsLeft: 0 }),
    before,
  );
  const mine = rows.find(({ isMine }) => isMine);
  const headline = headlineOf(rows, mine);
  const figures = rows.map(({ player, score }) => `${player.name} ${formatNumber(score)}`);
  const isOver = after.gameStatus === "finished";
  const ms = SHOWN_MS + rows.length * PER_PLAYER_MS;
  return {
    kind: "duel",
    rows,
    headline,
    // The results have the last duel's scores too.
    isEssential: !isOver,
    words: isOver ? undefined : text.sentences(headline, figures.join(" · ")),
    frames: [{ ms, view, sound: mine?.hasLost ? "lose" : "win" }],
  };
}

/**
 * @param {DuelScene["rows"]} rows
 * @param {DuelScene["rows"][number]} [mine]
 */
function headlineOf(rows, mine) {
  const losers = rows.filter(({ hasLost }) => hasLost).map(({ player }) => player.name);
  if (!losers.length) return text.duel.tied;
  if (!mine) return words.lostLife(losers);
  return mine.hasLost ? text.duel.lifeLost.duel : text.duel.won;
}
