/** @import { ChatLine, ClientEvents, ClientOptions, Command, GameSummary } from "./types.js" */
/** @import { DailyView, LeaderboardEntry, PlayerProfile } from "./types.js" */
/** @import { RecordedGame, RoomSummary } from "./types.js" */
/** @import { FieldsArgument, KnownName, ReplyTo } from "./commands.js" */

import { Account } from "./account.js";
import { callApi } from "./http-api.js";
import { Refusal } from "./refusal.js";
import { Session } from "./session.js";
import { Tournaments } from "./tournaments.js";

/** One player's client: their view, their commands and the server's HTTP routes. */
export class Client {
  #session;

  account = new Account(this, (method, route, body) =>
    this.#session.changeToken(this.request(method, route, body)),
  );
  tournaments = new Tournaments(this, this.#get.bind(this));

  /** @param {ClientOptions} options */
  constructor(options) {
    this.#session = new Session(options);
  }

  /** The room as this player sees it. Each change makes a new object. */
  get view() {
    return this.#session.view;
  }

  get status() {
    return this.#session.status;
  }

  /** Whether an answer is overdue on a connection that has not been given up yet. */
  get isSilent() {
    return this.#session.isSilent;
  }

  /**
   * What was said in this room lately, oldest first, but not by the muted or the ignored.
   * @returns {ChatLine[]}
   */
  get recentChat() {
    return this.#session.recentChat;
  }

  /** The ids of players whose chat is left out of the events. */
  get ignored() {
    return this.#session.ignored;
  }

  set ignored(ids) {
    this.#session.ignored = ids;
  }

  get identity() {
    return this.#session.identity;
  }

  /** The server's time in epoch ms, to hold against a `deadline`. */
  now() {
    return this.#session.now();
  }

  /**
   * @template {keyof ClientEvents} Name
   * @param {Name} name
   * @param {ClientEvents[Name]} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    return this.#session.on(name, listener);
  }

  /**
   * Sends a command after those before it, and again until the server has answered.
   * @template {string} Name
   * @param {KnownName<Name>} type
   * @param {FieldsArgument<Name>} fields
   * @returns {Promise<ReplyTo<Name>>} The reply, once `view` shows it. Rejects with a `Refusal`.
   */
  send(type, ...fields) {
    const command = /** @type {Command} */ ({ ...structuredClone(fields[0]), type });
    return /** @type {Promise<ReplyTo<Name>>} */ (this.#session.send(command));
  }

  /** Checks the connection now. Call it when the device wakes or the network returns. */
  wake() {
    this.#session.wake();
  }

  /** Closes the connection for good. The player keeps their seat. */
  close() {
    this.#session.close();
  }

  /**
   * A room's mode, host and free seats, without entering it.
   * @param {string} room
   * @returns {Promise<RoomSummary>}
   */
  roomInfo(room) {
    return this.#get(`rooms/${encodeURIComponent(room)}`);
  }

  /**
   * The newest public rooms.
   * @returns {Promise<RoomSummary[]>}
   */
  async publicRooms() {
    return (await this.#get("rooms")).rooms;
  }

  /**
   * A finished game's record. Its id is the view's `gameId`.
   * @param {string} gameId
   * @returns {Promise<RecordedGame>}
   */
  game(gameId) {
    return this.#get(`games/${encodeURIComponent(gameId)}`);
  }

  /**
   * That game's replay, which `antehall verify` takes.
   * @param {string} gameId
   * @returns {Promise<Record<string, any>>}
   */
  replay(gameId) {
    return this.#get(`games/${encodeURIComponent(gameId)}/replay`);
  }

  /**
   * A finished game's places, rounds and best hands.
   * @param {string} [gameId] Without it, the game of this room.
   * @returns {Promise<GameSummary>}
   */
  async summary(gameId) {
    if (gameId) return this.request("GET", `games/${encodeURIComponent(gameId)}/summary`);
    if (!this.view) throw new Refusal("NOT_IN_ROOM", "You are not in a room. Name a game.");
    return this.request("GET", `rooms/${this.view.room}/summary`);
  }

  /**
   * A page of a player's games, newest first. Its `next` is the next page's `before`.
   * @param {string} playerId
   * @param {{ limit?: number, before?: string | null }} [page]
   * @returns {Promise<{ games: RecordedGame[], next: string | null }>}
   */
  games(playerId, { limit = 20, before } = {}) {
    const query = new URLSearchParams({ limit: `${limit}`, before: before ?? "" });
    return this.request("GET", `players/${encodeURIComponent(playerId)}/games?${query}`);
  }

  /**
   * A player's totals, bests and ratings.
   * @param {string} playerId
   * @returns {Promise<PlayerProfile>}
   */
  profile(playerId) {
    return this.#get(`players/${encodeURIComponent(playerId)}`);
  }

  /**
   * A day's run and its standings, by default today's. `accounts` leaves the guests out.
   * @param {{ date?: string, accounts?: boolean }} [query]
   * @returns {Promise<DailyView>}
   */
  daily({ date = "", accounts = false } = {}) {
    return this.request("GET", `daily?date=${encodeURIComponent(date)}&accounts=${accounts}`);
  }

  /**
   * The best accounts, best first.
   * @param {string} [mode]
   * @returns {Promise<LeaderboardEntry[]>}
   */
  async leaderboard(mode = "versus") {
    return (await this.#get(`leaderboards/${encodeURIComponent(mode)}`)).players;
  }

  /**
   * Calls `/api/ROUTE`, as this player if the client has a token.
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>} The answer's JSON. Rejects with a `Refusal`.
   */
  request(method, route, body) {
    const { url, token, timeoutMs } = this.#session.options;
    return callApi(url, { method: method.toUpperCase(), route, body, token }, timeoutMs);
  }

  /**
   * @param {string} route
   * @param {{ heldMs?: number, isText?: boolean }} [how] One that the server holds ends with us.
   */
  #get(route, { heldMs = 0, isText } = {}) {
    const { url, timeoutMs } = this.#session.options;
    const signal = heldMs ? this.#session.signal : undefined;
    return callApi(url, { method: "GET", route }, timeoutMs + heldMs, { signal, isText });
  }
}
