/** Turns each update into the scenes that show it. */

/** @import { GameEvent, View } from "../client/types.js" */
/** @import { Scene } from "./types.js" */

import { announce } from "../state/notices.js";
import { present, presentation } from "../state/presentation.js";
import { duelScene } from "./duel.js";
import { effectScene, rescueScene } from "./effect.js";
import { handScene } from "./hand.js";
import { receiptScene } from "./receipt.js";

/**
 * @param {View} view
 * @param {GameEvent[]} events
 * @param {View} previous
 */
export function presentUpdate(view, events, previous) {
  const myId = view.you?.playerId ?? "";
  const mine = events.filter((event) => !("playerId" in event) || event.playerId === myId);
  // A clock can play whole rounds in one update, and no view of those is known.
  const isOneMove = mine.filter(({ type }) => type === "handScored").length <= 1;
  /** @type {Scene[]} */
  const scenes = [];
  let before = previous;
  /** @param {Scene} scene */
  const add = (scene) => {
    scenes.push(scene);
    before = scene.frames.at(-1)?.view ?? before;
  };
  for (const event of mine) {
    if (event.type === "blindEnded") {
      before = { ...before, team: event };
    } else if (event.type === "duelEnded") {
      const scene = (presentation.lastDuel = duelScene(event, before, view));
      if (myId in event.scores) add(scene);
      else announce(scene.headline);
    } else if (event.type === "handScored" && isOneMove) {
      add((presentation.lastHand = handScene(event, before)));
    } else if (event.type === "roundSaved") {
      add(rescueScene(event.key, before));
    } else if (event.type === "cashOut" && isOneMove && view.you?.shop) {
      add(receiptScene(event, before, view));
    }
  }
  const effect = !scenes.length && effectScene(mine, previous, view);
  present(effect ? [effect] : scenes);
}
