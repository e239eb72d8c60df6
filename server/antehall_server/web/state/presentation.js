/**
 * The one queue of things to present: a hand being counted, a duel's scores, the receipt. It only
 * decides what is drawn. The view is up to date meanwhile, and commands are sent as ever.
 */

/** @import { GameEvent, HandScored, Player, View } from "../client/types.js" */
/** @import { DuelScene, Frame, HandScene, Scene } from "../scenes/types.js" */

import { isInRound, isOut, me } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { announce, showNews } from "./notices.js";
import { session } from "./session.js";
import { settings } from "./settings.js";
import { playSound } from "./sound.js";

/** With less than this on their clock, a player is shown the game and nothing else. */
const URGENT_MS = 10_000;

export const presentation = {
  /** @type {HandScene | undefined} It lies on the table until the next hand or round. */
  lastHand: undefined,
  /** @type {DuelScene | undefined} Watchers see it until the next duel. */
  lastDuel: undefined,
  /** @type {Map<string, HandScored>} Each player's latest hand. */
  latest: new Map(),
  /** Whether the player asked for the change of scene that is about to be drawn. */
  wasHurried: false,
};

/** @type {Scene[]} */
let queue = [];
let frameIndex = 0;
/** @type {(() => void)[]} */
let waiting = [];
/** @type {number | undefined} */
let timer;

/** @returns {Scene | undefined} */
export function currentScene() {
  return queue[0];
}

/** @returns {Frame | undefined} */
export function currentFrame() {
  return queue[0]?.frames[frameIndex];
}

/**
 * Whether the scenes stand in for another screen, and not only lie above the player's hand.
 * @param {View} view
 */
export function isCovering(view) {
  const player = me(view);
  return queue.length > 0 && (!player || isOut(player) || !isInRound(player));
}

/**
 * The view as it was at this point of the scene, so that nothing gives away its end. Every clock
 * is the real one.
 * @param {View} view
 * @returns {View}
 */
export function shownView(view) {
  const staged = currentFrame()?.view;
  if (!staged) return view;
  /** @type {(entry: [string, Player]) => [string, Player]} */
  const shownPlayer = ([id, player]) => {
    const { deadline, catchUpDeadline, awayDeadline, connected } = player;
    const past = (isCovering(view) || id === view.you?.playerId) && staged.players[id];
    return [id, { ...(past || player), deadline, catchUpDeadline, awayDeadline, connected }];
  };
  return { ...staged, players: Object.fromEntries(Object.entries(view.players).map(shownPlayer)) };
}

/**
 * @param {View | null} view
 * @param {GameEvent[]} events
 * @param {View | null} previous
 */
export function dropOutdated(view, events, previous) {
  if (!view || view.room !== previous?.room) {
    [queue, waiting] = [[], []];
    clearTimeout(timer);
    Object.assign(presentation, { lastHand: undefined, lastDuel: undefined, latest: new Map() });
    return;
  }
  const hasMoved = view.you?.seq !== previous.you?.seq;
  if (hasMoved && !events.some(({ type }) => type === "chat")) endScenes();
  for (const [id, player] of Object.entries(view.players)) {
    if (player.blind !== previous.players[id]?.blind) presentation.latest.delete(id);
  }
  const [phase, lastPhase] = [me(view)?.phase, me(previous)?.phase];
  if (phase !== lastPhase && phase === "playing") presentation.lastHand = undefined;
  for (const event of events) {
    if (event.type === "handScored") presentation.latest.set(event.playerId, event);
    if (event.type === "duelStarted") presentation.lastDuel = undefined;
  }
}

/** @param {Scene[]} scenes */
export function present(scenes) {
  const wasIdle = !queue.length;
  queue.push(...scenes);
  if (wasIdle && scenes.length) showFrame(0);
}

/** @param {() => void} report Runs once all that is in the queue has been shown. */
export function afterScenes(report) {
  if (queue.length) waiting.push(report);
  else report();
}

/** Goes on to the next scene. */
export function hurry() {
  presentation.wasHurried = true;
  showFrame(Infinity);
}

/** Goes straight to the game as it stands. */
export function skipScenes() {
  presentation.wasHurried = true;
  endScenes();
}

function endScenes() {
  queue.splice(1).forEach(tellInstead);
  showFrame(Infinity);
}

/** @param {number} index Past the scene's last frame, the next scene starts. */
function showFrame(index) {
  clearTimeout(timer);
  frameIndex = index;
  if (!currentFrame()) [queue, frameIndex] = [queue.slice(1), 0];
  while (queue.length && !isWanted(queue[0])) {
    tellInstead(queue[0]);
    [queue, frameIndex] = [queue.slice(1), 0];
  }
  const [scene, frame] = [currentScene(), currentFrame()];
  if (scene && frame) {
    if (!frameIndex && scene.words) announce(scene.words);
    if (frame.sound) playSound(frame.sound, frame.pitch);
    waitOut(scene, frame.ms / (scene.isEssential ? 1 : settings.speed));
  } else {
    waiting.splice(0).forEach((report) => report());
  }
  redraw();
}

/**
 * An essential scene waits for a player whose tab is hidden.
 * @param {Scene} scene
 * @param {number} ms
 */
function waitOut(scene, ms) {
  const isUnseen = () => document.hidden && isWanted(scene);
  timer = setTimeout(() => (isUnseen() ? waitOut(scene, ms) : showFrame(frameIndex + 1)), ms);
}

/** @param {Scene} scene */
function isWanted({ isEssential }) {
  const { view, client } = session;
  const { deadline = Infinity, catchUpDeadline = Infinity } = (view && me(view)) ?? {};
  const isUrgent = client && Math.min(deadline, catchUpDeadline) - client.now() < URGENT_MS;
  return !isUrgent && (isEssential || (settings.speed > 0 && !document.hidden));
}

/** @param {Scene} scene */
function tellInstead({ words }) {
  if (words) showNews(words);
}
