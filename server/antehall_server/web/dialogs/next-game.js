/** What the results offer to do next. */

/** @import { View } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { actionButton } from "../components/button.js";
import { isLegal } from "../lib/players.js";
import { roomInfo } from "../state/api.js";
import { createRoom, join, rematch } from "../state/rooms.js";
import { text } from "../text/index.js";
import { backToTournament } from "../tournaments/links.js";

const PRIMARY = { look: "gold" };

/**
 * @param {View} view
 * @returns {{ note?: string, buttons?: Content }}
 */
export function nextGame(view) {
  if (view.tournament) return { buttons: backToTournament(view) };
  const words = text.rematch;
  const canPlay = isLegal(view, "rematch");
  const { seed, dealCode, daily, ...options } = view.options;
  const isFixedDeal = Boolean(seed || dealCode);
  if (canPlay && options.seats === 1) {
    const sameDeal = () => createRoom(view.mode, { ...options, dealCode: view.dealCode });
    const newDeal = isFixedDeal ? () => createRoom(view.mode, options) : rematch;
    return {
      buttons: [
        view.dealCode && actionButton(words.sameDeal, sameDeal),
        actionButton(words.newGame, newDeal, PRIMARY),
      ],
    };
  }

  const label = isFixedDeal ? words.withSameDeal : words.play;
  const play = canPlay && actionButton(label, rematch, { ...PRIMARY, key: "play" });
  // The view names the next room, but does not follow what happens there.
  const next = view.rematch && roomInfo(view.rematch);
  if (!next) return { buttons: play };
  const watch = actionButton(words.watch, () => join(next.room, { spectate: true }), PRIMARY);
  if (!canPlay || next.gameStatus !== "waiting")
    return { note: words.notes[next.gameStatus], buttons: watch };
  if (!next.connected) return { note: words.deserted, buttons: play };
  return { note: next.players < next.seats ? words.waitsForYou : words.full, buttons: play };
}
