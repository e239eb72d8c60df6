/** The page's one client, and the way that a click becomes a command. */

/** @import { ClientEvents, GameEvent, View } from "../client/types.js" */

import { Client } from "../client/index.js";
import { SOCKET_URL } from "../lib/paths.js";
import { asShown, isLegal } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { text } from "../text/index.js";
import { clearApiCache } from "./api.js";
import { clearFeedback, showFeedback, showRefusal } from "./notices.js";
import { savedPlayerId, savedToken, saveIdentity } from "./saved-games.js";
import { settings } from "./settings.js";

const SLOW_MS = 1500;

export const session = {
  /** @type {Client | undefined} Made at the first command, so that a mere visit costs no socket. */
  client: undefined,
  /** @type {View | null} */
  view: null,
  /** Whether the player's last action still waits for its answer. */
  isBusy: false,
  /** Whether it has waited for long enough to say so. */
  isSlow: false,
  /** What an operator has told everyone, until the player dismisses it. */
  announcement: "",
};

/** @type {ClientEvents["view"][]} */
const viewListeners = [];
/** @type {ClientEvents["lost"]} */
let roomLostListener = () => {};
/** @type {string | undefined} */
let connectedName;
/** @type {Promise<unknown>} */
let lastSend = Promise.resolve();
/** @type {Promise<unknown>} */
let lastAction = Promise.resolve();

/** @param {ClientEvents["view"][]} listeners Told of each new view before the page is redrawn. */
export function onView(...listeners) {
  viewListeners.push(...listeners);
}

/** @param {ClientEvents["lost"]} listener Told when a room will not have the player back. */
export function onRoomLost(listener) {
  roomLostListener = listener;
}

/**
 * @param {string} type
 * @param {Record<string, unknown>} [fields]
 */
export function send(type, fields) {
  return inOrder((client) => client.send(type, fields));
}

/**
 * Runs `work` once all that was sent before has its answer, when `you.seq` is up to date.
 * @template T
 * @param {(client: Client) => Promise<T>} work
 */
export function inOrder(work) {
  const client = currentClient();
  const result = lastSend.then(() => work(client));
  lastSend = result.catch(() => {});
  return result;
}

/**
 * Does what the player asked for, unless they are still waiting for the last thing: so a click
 * repeated during lag acts once. A refusal is put into words.
 * @param {() => Promise<unknown>} work
 */
export async function runAction(work) {
  if (session.isBusy) return;
  session.isBusy = true;
  clearFeedback();
  const timer = setTimeout(() => {
    session.isSlow = true;
    redraw();
  }, SLOW_MS);
  lastAction = work()
    .catch(showRefusal)
    .finally(() => {
      clearTimeout(timer);
      session.isBusy = session.isSlow = false;
      redraw();
    });
  await lastAction;
}

/**
 * For a command that is no move of a game.
 * @param {string} type
 * @param {Record<string, unknown>} [fields]
 */
export function sendAction(type, fields) {
  return runAction(() => send(type, fields));
}

/** @param {View} view */
export function isHost(view) {
  return view.host === savedPlayerId();
}

/**
 * A host who has no seat has no `legal` either, so the server is left to refuse.
 * @param {View} view
 * @param {string} type
 */
export function hostMay(view, type) {
  return view.you ? isLegal(view, type) : isHost(view) && view.gameStatus === "waiting";
}

/** When another tab signs up, in or out, this one's token ends. It starts again with the new one. */
export function followOtherTabs() {
  const token = session.client?.identity?.token;
  if (token && token !== savedToken()) location.reload();
  else redraw();
}

export function isOffline() {
  const status = session.client?.status;
  return status === "connecting" || status === "reconnecting";
}

/** Whether the server is late with an answer, long before the connection is given up. */
export function isSilent() {
  return session.client?.isSilent ?? false;
}

export function wake() {
  session.client?.wake();
  redraw();
}

/** @returns {Promise<unknown>} Settles once a new action can start. */
export function disconnect() {
  session.client?.close();
  session.client = undefined;
  setView(null, []);
  return lastAction;
}

function currentClient() {
  const { client } = session;
  const isStopped = client?.status === "closed" || client?.status === "replaced";
  // A name is given once per socket.
  const isRenamed = !session.view && connectedName !== settings.name;
  if (client && !isStopped && !isRenamed) return client;
  client?.close();
  session.view = null;
  return (session.client = connect());
}

function connect() {
  connectedName = settings.name;
  const client = new Client({ url: SOCKET_URL, name: nameToSend(), token: savedToken() });
  /** @type {string | undefined} */
  let lastToken;
  client.on("welcome", (identity) => {
    // Another tab may have ended the token before `followOtherTabs` heard of the new one.
    const isStale = lastToken && lastToken !== savedToken() && identity.token !== savedToken();
    if (isStale) return location.reload();
    lastToken = identity.token;
    if (saveIdentity(identity)) showFeedback(text.refusals.BAD_TOKEN, { isLasting: true });
  });
  client.on("status", redraw);
  client.on("silence", redraw);
  client.on("view", (view, events) => {
    if (client === session.client) setView(view && asShown(view), events);
  });
  client.on("lost", roomLostListener);
  client.on("announcement", (announcement) => {
    session.announcement = announcement;
    redraw();
  });
  return client;
}

/** Given no name, the server keeps the last one. So a cleared name is sent as a guest's. */
function nameToSend() {
  if (settings.name !== "") return settings.name;
  return `${text.front.namePlaceholder} ${savedPlayerId().slice(-4).toUpperCase()}`.trim();
}

/**
 * @param {View | null} view
 * @param {GameEvent[]} events
 */
function setView(view, events) {
  const previous = session.view;
  session.view = view;
  if (view?.room !== previous?.room) clearApiCache();
  viewListeners.forEach((listener) => listener(view, events, previous));
  redraw();
}
