/** @import { ChatLine, ClientEvents, ClientOptions, Command, Frame } from "./types.js" */
/** @import { GameEvent, Identity, Status, View } from "./types.js" */
/** @import { PendingCommand } from "./outbox.js" */

import { backoff, InterruptibleWait } from "./backoff.js";
import { Connection } from "./connection.js";
import { withLanguage } from "./http-api.js";
import { isMeantFor, Outbox } from "./outbox.js";
import { mergePatch } from "./patch.js";
import { Refusal } from "./refusal.js";

const PROTOCOL = 1;
const CLOSE_REPLACED = 4001;
const CLOSE_ROOM_CLOSED = 4003;
const REMEMBERED_ROOMS = 32;
const KEPT_CHAT = 100;
const WAKE_TIMEOUT_MS = 2500;
const TRANSIENT_ERRORS = new Set(["UNAVAILABLE", "RATE_LIMITED", "INTERNAL"]);
/** These have slow quotas of their own. Waiting one out would hold up every move behind it. */
const OWN_QUOTA = new Set(["chat", "createRoom", "quickMatch", "rematch"]);

/**
 * One player's stay on a server, across any number of sockets. It keeps their view, and gives each
 * command one effect however often the connection drops.
 */
export class Session {
  /** @type {View | null} */
  #view = null;
  /** @type {Status} */
  #status = "connecting";
  /** @type {Identity | null} */
  #identity = null;
  #version = 0;
  /** @type {ChatLine[]} */
  #chat = [];
  /** @type {Command | undefined} The search for a match, which the server ends with the socket. */
  #matchRequest;
  /** @type {string[]} A welcome that names any other room tells of a seat that was given unheard. */
  #knownRooms = [];
  /** The close code does not say which room, so the next `joinRoom` has the last word. */
  #wasRoomClosed = false;
  /** @type {Promise<unknown>} A token may end before its successor is known, so `hello` waits. */
  #tokenChange = Promise.resolve();
  #options;
  #stopped = new AbortController();
  #outbox = new Outbox();
  #idleWait = new InterruptibleWait();
  #retryWait = new InterruptibleWait();
  /** @type {Connection | undefined} */
  #connection;
  /** @type {{ [Name in keyof ClientEvents]: Set<ClientEvents[Name]> }} */
  #listeners = {
    view: new Set(),
    status: new Set(),
    welcome: new Set(),
    lost: new Set(),
    announcement: new Set(),
    silence: new Set(),
  };

  /** @type {Set<string>} */
  ignored = new Set();

  /** @param {ClientOptions} options */
  constructor(options) {
    const { timeoutMs = 8000, WebSocket = globalThis.WebSocket } = options;
    if (!WebSocket) {
      throw new TypeError('There is no WebSocket here. Pass the one from "ws" as an option.');
    }
    // The address of the game's front page stands for its socket's.
    const socket = String(options.url).replace(/^http(s?:.*\/)$/, "ws$1ws");
    const url = withLanguage(socket, options.language);
    this.#options = { ...options, url, timeoutMs, WebSocket };
    this.#stayConnected(this.#connect());
  }

  /** With the current token. */
  get options() {
    return this.#options;
  }

  /** Aborted once the session is closed or replaced. */
  get signal() {
    return this.#stopped.signal;
  }

  get view() {
    return this.#view;
  }

  get status() {
    return this.#status;
  }

  get isSilent() {
    return this.#connection?.isSilent ?? false;
  }

  get recentChat() {
    const { muted = [], host } = this.#view ?? {};
    const hidden = new Set([...this.ignored, ...muted.filter((id) => id !== host)]);
    return this.#view ? this.#chat.filter(({ playerId }) => !hidden.has(playerId)) : [];
  }

  get identity() {
    return this.#identity;
  }

  now() {
    return Date.now() + (this.#connection?.clockOffset ?? 0);
  }

  /**
   * @template {keyof ClientEvents} Name
   * @param {Name} name
   * @param {ClientEvents[Name]} listener
   */
  on(name, listener) {
    this.#listeners[name].add(listener);
    return () => void this.#listeners[name].delete(listener);
  }

  /** @param {Command} command */
  send(command) {
    if (this.#isStopped) return Promise.reject(new Refusal("CLOSED", "This client is closed."));
    const reply = this.#outbox.add(command, this.#view);
    this.#idleWait.interrupt();
    return reply;
  }

  wake() {
    if (this.#status === "online") this.#connection?.ping(WAKE_TIMEOUT_MS);
    this.#retryWait.interrupt();
  }

  close() {
    this.#stop("closed", new Refusal("CLOSED", "The client was closed."));
  }

  get #isStopped() {
    return this.#status === "closed" || this.#status === "replaced";
  }

  /**
   * @param {Promise<any>} call Its answer has the next token. With none, the player has gone.
   */
  changeToken(call) {
    const changed = call.then((answer) => {
      if (!answer.token) this.close();
      else if (answer.token !== this.#options.token) this.#useToken(answer.token, answer.playerId);
      return answer;
    });
    this.#tokenChange = changed.catch(() => {});
    return changed.then(async (answer) => {
      // `identity` is right only after the next welcome.
      if (answer.token && answer.token !== this.#identity?.token) {
        await this.send({ type: "ping" }).catch(() => {});
      }
      return answer;
    });
  }

  /**
   * @param {string} token
   * @param {string} playerId
   */
  #useToken(token, playerId) {
    this.#options.token = token;
    this.#connection?.close();
    if (playerId === this.#identity?.playerId) return;
    this.#outbox.drop(new Refusal("CLOSED", "Another player has signed in."), () => true);
    this.#options.name = this.#matchRequest = undefined;
    this.#identity = null;
    if (this.#view) this.#setView(null);
  }

  #connect() {
    const clockOffset = this.#connection?.clockOffset ?? 0;
    const onClose = () => [this.#idleWait, this.#retryWait].forEach((wait) => wait.interrupt());
    this.#connection = new Connection(this.#options, (frame) => this.#receive(frame), onClose);
    this.#connection.clockOffset = clockOffset;
    this.#connection.onSilence = (isSilent) => this.#emit("silence", isSilent);
    return this.#connection;
  }

  /** @param {Connection} connection */
  async #stayConnected(connection) {
    for (let failures = 0; ; failures++) {
      if ((await this.#sayHello(connection)) && (await this.#resume(connection))) {
        failures = 0;
        this.#setStatus("online");
        connection.ping();
        await this.#sendPending(connection);
      }
      if (connection.closeCode === CLOSE_REPLACED) {
        this.#stop("replaced", new Refusal("REPLACED", "A newer connection took this seat."));
      }
      if (connection.closeCode === CLOSE_ROOM_CLOSED) this.#wasRoomClosed = true;
      this.#setStatus("reconnecting");
      if (!this.#isStopped) await this.#retryWait.wait(backoff(failures));
      if (this.#isStopped) return;
      connection = this.#connect();
    }
  }

  /**
   * @param {Connection} connection
   * @returns {Promise<boolean>}
   */
  async #sayHello(connection) {
    await this.#tokenChange;
    const { name, token } = this.#options;
    const reply = await this.#requestWithRetry(connection, {
      type: "hello",
      protocol: PROTOCOL,
      name,
      token,
    });
    if (reply?.code === "BAD_TOKEN") await this.#tokenChange;
    if (!reply || token !== this.#options.token) return false;
    if (reply.code === "BAD_TOKEN" && token) {
      this.#options.token = undefined;
      if (this.#view?.you) this.#loseRoom(refusalOf(reply));
      return this.#sayHello(connection);
    }
    if (reply.type === "error") {
      this.#loseRoom(refusalOf(reply));
      this.#stop("closed", refusalOf(reply));
      return false;
    }
    this.#options.token = reply.token;
    const { playerId, room } = reply;
    if (room && !this.#identity) this.#remember(room);
    this.#identity = { playerId, name: reply.name, token: reply.token, room };
    if (reply.username) this.#identity.username = reply.username;
    this.#emit("welcome", this.#identity);
    return true;
  }

  /**
   * Puts a new socket where the last one was, or would have been if no frame had been lost.
   * @param {Connection} connection
   */
  async #resume(connection) {
    const pending = this.#outbox.inDoubt;
    if (pending?.command.type === "leaveRoom") await this.#confirmLeaving(connection, pending);
    if (!(await this.#takeUnheardSeat(connection, pending))) await this.#rejoin(connection);
    if (this.#matchRequest) await this.#requestWithRetry(connection, this.#matchRequest);
    if (!connection.isOpen) return false;
    this.#wasRoomClosed = false;
    if (pending?.command.type === "createRoom") pending.isInDoubt = false;
    return true;
  }

  /**
   * Rejoining would take a seat that was given up. Outside a room, `leaveRoom` succeeds only if
   * the seat is gone.
   * @param {Connection} connection
   * @param {PendingCommand} pending
   */
  async #confirmLeaving(connection, pending) {
    const reply = await this.#requestWithRetry(connection, pending.command);
    if (reply?.type !== "ok") return;
    pending.recovered = reply;
    if (this.#view?.room === pending.command.room) this.#setView(null);
  }

  /**
   * @param {Connection} connection
   * @param {PendingCommand | undefined} pending
   */
  async #takeUnheardSeat(connection, pending) {
    const [room, type] = [this.#identity?.room, pending?.command.type];
    const expectsSeat = this.#matchRequest || type === "createRoom" || type === "quickMatch";
    if (!expectsSeat || !room || this.#knownRooms.includes(room)) return false;
    const reply = await this.#requestWithRetry(connection, { type: "joinRoom", room });
    if (reply?.type !== "snapshot") return false;
    if (pending) pending.recovered = replyImpliedBy(reply, pending.command);
    return true;
  }

  /** @param {Connection} connection */
  async #rejoin(connection) {
    if (!this.#view) return;
    const { room, you } = this.#view;
    const join = { type: "joinRoom", room, spectate: !you };
    const reply = await this.#requestWithRetry(connection, join);
    if (this.#wasRoomClosed && reply?.code === "ROOM_NOT_FOUND") {
      this.#loseRoom(new Refusal("ROOM_CLOSED", `An operator closed room ${room}.`));
    } else if (reply?.type === "error") {
      this.#loseRoom(refusalOf(reply));
    }
  }

  /**
   * @param {Connection} connection
   * @param {Command} command
   */
  async #requestWithRetry(connection, command) {
    for (let failures = 0; ; failures++) {
      const reply = await connection.request(command);
      if (!reply || !TRANSIENT_ERRORS.has(reply.code)) return reply;
      await this.#retryWait.wait(backoff(failures));
    }
  }

  /**
   * Works through the outbox for as long as the connection is open.
   * @param {Connection} connection
   */
  async #sendPending(connection) {
    let failures = 0;
    while (connection.isOpen) {
      const pending = this.#outbox.next(this.#view);
      if (!pending) {
        await this.#idleWait.wait();
        continue;
      }
      const { command, recovered, isInDoubt } = pending;
      pending.isInDoubt = true;
      const reply = recovered ?? (await connection.request(command, () => this.#noteOk(command)));
      if (!reply) return;
      if (reply.code === "RATE_LIMITED") pending.isInDoubt = isInDoubt;
      if (isWorthRetrying(pending, reply)) {
        // Only a new welcome can tell whether the room was made.
        if (command.type === "createRoom") connection.close();
        else await this.#retryWait.wait(backoff(failures++));
        continue;
      }
      failures = 0;
      this.#outbox.remove(pending);
      if (reply.type === "error") pending.reject(refusalOf(reply));
      else pending.resolve(reply);
    }
  }

  /** @param {Command} command */
  #noteOk(command) {
    if (command.type === "leaveRoom") this.#setView(null);
    else if (command.type === "quickMatch") this.#matchRequest = command;
    else if (command.type === "cancelMatch") this.#matchRequest = undefined;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "snapshot") {
      this.#chat = frame.chat ?? [];
      this.#applySnapshot(frame.state, frame.version);
    } else if (frame.type === "update" && this.#view) {
      this.#version = frame.version;
      this.#noteRequeue(frame.events);
      this.#noteChat(this.#view, frame.events);
      this.#setView(mergePatch(this.#view, frame.patch), this.#withoutIgnored(frame.events));
    } else if (frame.type === "announcement") {
      this.#emit("announcement", frame.text);
    }
  }

  /** @param {GameEvent[]} events */
  #withoutIgnored(events) {
    return events.filter((event) => !(event.type === "chat" && this.ignored.has(event.playerId)));
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   */
  #noteChat({ players }, events) {
    for (const event of events) {
      if (event.type !== "chat") continue;
      const { playerId, text } = event;
      const line = { playerId, name: players[playerId].name, text };
      this.#chat = [...this.#chat, line].slice(-KEPT_CHAT);
    }
  }

  /** @param {GameEvent[]} events */
  #noteRequeue(events) {
    for (const event of events) {
      if (event.type === "matchCancelled" && event.playerId === this.#identity?.playerId) {
        this.#matchRequest = { type: "quickMatch", mode: event.mode };
      }
    }
  }

  /**
   * @param {View} view
   * @param {number} version
   */
  #applySnapshot(view, version) {
    const old = this.#view;
    const lostMoves = old?.you && view.you && view.you.seq < old.you.seq;
    if (old?.room === view.room && (version < this.#version || lostMoves)) {
      const message = "The server lost its latest moves, so this command was dropped.";
      this.#outbox.drop(new Refusal("ROLLED_BACK", message), (it) => isMeantFor(it, view.room));
    }
    if (old?.room !== view.room) this.#matchRequest = undefined;
    this.#version = version;
    this.#remember(view.room);
    this.#addEntropy(view);
    this.#setView(view);
  }

  /** @param {string} room */
  #remember(room) {
    if (this.#knownRooms.includes(room)) return;
    this.#knownRooms = [...this.#knownRooms, room].slice(-REMEMBERED_ROOMS);
  }

  /**
   * The server is bound to its seed by `seedHash`, so it cannot have picked a deal that depends
   * on what we send after seeing it.
   * @param {View} view
   */
  #addEntropy({ room, you }) {
    if (!you?.legal.includes("addEntropy") || you.entropy) return;
    if (this.#outbox.has((other) => other.type === "addEntropy" && other.room === room)) return;
    // Unlike randomUUID, getRandomValues also exists on plain http.
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const entropy = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    // If the host starts first, the game goes on without it.
    this.send({ type: "addEntropy", room, entropy }).catch(() => {});
  }

  /** @param {Refusal} refusal */
  #loseRoom(refusal) {
    if (!this.#view) return;
    const { room } = this.#view;
    this.#outbox.drop(refusal, (it) => isMeantFor(it, room) && it.type !== "leaveRoom");
    this.#setView(null);
    this.#emit("lost", refusal, room);
  }

  /**
   * @param {Status} status
   * @param {Refusal} refusal
   */
  #stop(status, refusal) {
    this.#setStatus(status);
    this.#outbox.drop(refusal, () => true);
    this.#stopped.abort(refusal);
    this.#connection?.close();
    this.#retryWait.interrupt();
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (this.#isStopped || status === this.#status) return;
    this.#status = status;
    this.#emit("status", status);
  }

  /**
   * @param {View | null} view
   * @param {GameEvent[]} events
   */
  #setView(view, events = []) {
    const previous = this.#view;
    this.#view = view;
    this.#emit("view", view, events, previous);
  }

  /**
   * @template {keyof ClientEvents} Name
   * @param {Name} name
   * @param {Parameters<ClientEvents[Name]>} details
   */
  #emit(name, ...details) {
    for (const listener of this.#listeners[name]) {
      // In a microtask of its own, a listener that throws cannot break the connection.
      queueMicrotask(() => Reflect.apply(listener, undefined, details));
    }
  }
}

/**
 * @param {PendingCommand} pending
 * @param {Frame} reply
 */
function isWorthRetrying({ command, isInDoubt }, { code }) {
  if (code === "RATE_LIMITED") return isInDoubt || !OWN_QUOTA.has(command.type);
  return code === "UNAVAILABLE";
}

/**
 * @param {Frame} snapshot Of a room in which the client did not know that it had a seat.
 * @param {Command} command
 * @returns {Frame | undefined}
 */
function replyImpliedBy(snapshot, { type }) {
  const { gameStatus, host, you } = snapshot.state;
  if (type === "createRoom" && gameStatus === "waiting" && host === you?.playerId) return snapshot;
  return type === "quickMatch" ? { type: "ok" } : undefined;
}

/** @param {Frame} error */
function refusalOf(error) {
  return new Refusal(error.code, error.message);
}
