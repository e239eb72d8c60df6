import { randomBytes } from "node:crypto";
import { once } from "node:events";

import WebSocket from "ws";

import { SEATS } from "../rules.js";
import { connect as createConnection } from "./connect.js";
import { Seat } from "./seat.js";

function mergePatch(target, patch) {
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete target[key];
    else if (typeof value !== "object" || Array.isArray(value)) target[key] = value;
    else mergePatch((target[key] ??= {}), value);
  }
}

class Guest extends Seat {
  #lastId = 0;
  #reply = null;

  static async connect(address, token) {
    const options = { perMessageDeflate: false, createConnection };
    const guest = new Guest(new WebSocket(`ws://${address}/ws`, options));
    await once(guest.socket, "open");
    guest.welcome = await guest.ask({ type: "hello", token });
    return guest;
  }

  constructor(socket) {
    super();
    this.socket = socket;
    socket.on("message", (data) => this.#receive(JSON.parse(data)));
    socket.on("close", (code) => this.fail(new Error(`closed with ${code}`)));
  }

  #receive(frame) {
    if (frame.type === "error") return this.fail(new Error(frame.code));
    if (frame.type === "snapshot") this.view = frame.state;
    if (frame.type === "update") mergePatch(this.view, frame.patch);
    if (frame.id) this.#reply = frame;
    this.version = frame.version ?? this.version;
    this.changed();
  }

  #post(command) {
    this.socket.send(JSON.stringify({ ...command, id: ++this.#lastId }));
  }

  #numbered(command) {
    return { ...command, room: this.view.room, seq: this.view.you.seq + 1 };
  }

  async ask(command) {
    this.#post(command);
    await this.until(() => this.#reply?.id === this.#lastId);
    return this.#reply;
  }

  act(command) {
    return this.ask(this.#numbered(command));
  }

  send(action, selectedCards) {
    this.#post(this.#numbered({ type: "selectCards", action, selectedCards }));
  }

  read() {
    const { you, players } = this.view;
    const { playsLeft, discardsLeft, totalScore, gameOver } = players[you.playerId];
    return { hand: you.hand, playsLeft, discardsLeft, totalScore, over: gameOver };
  }

  close() {
    this.socket.close();
  }

  vanish() {
    this.socket.terminate();
  }
}

/** With `owner`, the room is made on that node, so that every move is relayed to it. */
export async function openTable({ address, owner }, rules) {
  const connect = (_, seat) => Guest.connect(seat === 0 && owner ? owner : address);
  const seats = await Promise.all(Array.from({ length: SEATS }, connect));
  const room = await createRoom(seats[0], rules);
  if (owner) {
    seats[0] = await Guest.connect(address, seats[0].welcome.token);
    await seats[0].ask({ type: "joinRoom", room });
  }
  await fillAndStart(seats, room);
  return seats;
}

/** Seats and starts a game that bots have played beforehand. */
export async function openRecorded({ address }, mode, { seed, seats: count }) {
  const seats = await Promise.all(Array.from({ length: count }, () => Guest.connect(address)));
  const options = { seed, seats: count, moveSeconds: 0 };
  const { room } = await seats[0].ask({ type: "createRoom", mode, options });
  for (const guest of seats.slice(1)) await guest.ask({ type: "joinRoom", room });
  await seats[0].act({ type: "startGame" });
  await Promise.all(seats.map((seat) => seat.until(() => seat.view.gameStatus === "playing")));
  return seats;
}

export async function playAgain(seats, rules) {
  await fillAndStart(seats, await createRoom(seats[0], rules));
}

export async function watch({ address }, [host]) {
  const spectator = await Guest.connect(address);
  await spectator.ask({ type: "joinRoom", room: host.view.room, spectate: true });
  return spectator;
}

async function createRoom(host, rules) {
  const options = { ...rules, moveSeconds: 0 };
  return (await host.ask({ type: "createRoom", mode: "classic", options })).room;
}

async function fillAndStart(seats, room) {
  const [host, ...guests] = seats;
  const entropy = () => ({ type: "addEntropy", entropy: randomBytes(16).toString("hex") });
  await Promise.all(guests.map((guest) => guest.ask({ type: "joinRoom", room })));
  await Promise.all(seats.map((seat) => seat.act(entropy())));
  await host.act({ type: "startGame" });
  await Promise.all(seats.map((seat) => seat.dealt()));
}
