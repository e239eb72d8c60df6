/** The seats that this browser's player holds, so that a reload or another day finds them. */

/** @import { BlindName, ModeName, SignedIn, View } from "../client/types.js" */
/**
 * @typedef {object} SavedGame
 * @property {string} room
 * @property {ModeName} mode
 * @property {boolean} [daily]
 * @property {string} [challenge]
 * @property {string} [seedHash]
 * @property {number} [ante]
 * @property {BlindName} [blind]
 * @property {string} [deck]
 * @property {string} [stake]
 * @property {number} [money]
 * @property {string[]} [jokers] Their keys.
 * @property {string[]} [others] The other players' names.
 * @property {number} [savedAt]
 * @property {number} [seq] With `turn`, how far this browser saw the game go.
 * @property {string} [turn]
 * @property {boolean} isOver
 * @property {number} [graceSeconds] Only if the game may go on while the player is away.
 */

import { me, rivalsOf, turnOf } from "../lib/players.js";
import { stored } from "../lib/storage.js";
import { goesOnWithoutMe } from "./absence.js";

/** Unfinished games have no limit: this list is the player's only way back to them. */
const FINISHED_KEPT = 12;

const games = stored("games", /** @type {SavedGame[]} */ ([]));
const token = stored("token", "");
const guest = stored("player", "");
const username = stored("username", "");

export function savedPlayerId() {
  return guest.get();
}

/** Empty for a guest. */
export function savedUsername() {
  return username.get();
}

export function savedToken() {
  return token.get() || undefined;
}

/**
 * A token that was signed anew is the same player's, so the id decides whose the games are.
 * @param {SignedIn} identity
 * @returns {boolean} Whether that cost the player their account, or a game in progress.
 */
export function saveIdentity(identity) {
  const isNewPlayer = identity.playerId !== guest.get();
  const hadSomething = Boolean(username.get()) || games.get().some(({ isOver }) => !isOver);
  if (isNewPlayer) games.set([]);
  guest.set(identity.playerId);
  username.set(identity.username ?? "");
  token.set(identity.token);
  return isNewPlayer && hadSomething;
}

/** The latest first. */
export function savedGames() {
  return games.get();
}

/** @param {string} room */
export function savedGame(room) {
  return games.get().find((game) => game.room === room);
}

/** @param {View | null} view */
export function saveGame(view) {
  const player = view && me(view);
  if (view && !player) forgetGame(view.room);
  if (!player) return;
  const mayGoOn = view.gameStatus === "waiting" || goesOnWithoutMe(view);
  const game = {
    room: view.room,
    mode: view.mode,
    daily: view.options.daily,
    challenge: view.options.challenge,
    seedHash: firstSeedHash(view),
    ante: player.ante,
    blind: player.blind,
    deck: player.startingDeck ?? view.options.deck,
    stake: view.options.stake,
    money: view.you?.money,
    jokers: view.you?.jokers?.flatMap(({ key }) => key ?? []),
    others: rivalsOf(view).map(({ name }) => name),
    savedAt: Date.now(),
    seq: view.you?.seq,
    turn: turnOf(view),
    isOver: player.gameOver || Boolean(view.tournament?.cancelled),
    graceSeconds: mayGoOn ? view.options.graceSeconds : undefined,
  };
  const all = [game, ...games.get().filter(({ room }) => room !== view.room)];
  const oldestFinished = all.filter(({ isOver }) => isOver).slice(FINISHED_KEPT);
  games.set(all.filter((other) => !oldestFinished.includes(other)));
}

/** @param {{ room: string, mode: ModeName }} game One that this browser has not seen yet. */
export function noteGame({ room, mode }) {
  const isKnown = games.get().some((game) => game.room === room);
  if (!isKnown) games.set([{ room, mode, isOver: false }, ...games.get()]);
}

/**
 * A server that changed its seed would change the hash to match, so only the first one counts.
 * @param {View} view
 */
export function firstSeedHash({ room, seedHash }) {
  return savedGame(room)?.seedHash ?? seedHash;
}

/** @param {string} room */
export function forgetGame(room) {
  games.set(games.get().filter((game) => game.room !== room));
}
