// The players, for any contender: node main.js antehall|colyseus|boardgame ADDRESS [OWNER]
// It takes one JSON order per line, and answers each with a line once it is carried out.

import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { SEATS } from "../rules.js";
import { comeAndGo } from "./churn.js";
import { Stretch } from "./play.js";

const [protocol, address, owner] = process.argv.slice(2);
const contender = await import(`./${protocol}.js`);
const target = { address, owner };

const UNREACHABLE_SCORE = 1e9;
const WHOLE_DECK = { plays: 52, discards: 52, targetScore: UNREACHABLE_SCORE };
const USUAL = { plays: 5, discards: 3, targetScore: UNREACHABLE_SCORE };
const ARRIVING_AT_ONCE = 16;

const tables = [];
const spectators = [];
const recordedMoves = new Map();

const sockets = new Set();
subscribe("net.client.socket", ({ socket }) => {
  sockets.add(socket);
  socket.once("close", () => sockets.delete(socket));
});

/** Counts from now, on the sockets that are open now. */
function countBytes() {
  const open = [...sockets];
  const total = () => open.reduce((sum, each) => sum + each.bytesRead + each.bytesWritten, 0);
  const before = total();
  return () => total() - before;
}

async function arrive(count, into, open) {
  let started = 0;
  const door = async () => {
    while (started < count) into.push(await open(started++));
  };
  await Promise.all(Array.from({ length: ARRIVING_AT_ONCE }, door));
}

async function measure(seconds, rate, playTable) {
  const bytes = countBytes();
  const stretch = new Stretch(seconds, rate && (1000 * SEATS * tables.length) / rate);
  const run = (seats) => playTable(stretch, seats).catch((error) => stretch.countError(error));
  await Promise.all(tables.map(run));
  if (spectators.length) {
    const version = Math.max(...tables[0].map((seat) => seat.version));
    await Promise.all(spectators.map((each) => each.until(() => each.version >= version)));
  }
  return { ...stretch.result(), bytes: bytes() };
}

const orders = {
  /** Seats and deals. `staggered` games have unequal lengths, so as not to end together. */
  seat: ({ count, staggered }) =>
    arrive(count, tables, (n) =>
      contender.openTable(target, staggered ? { ...USUAL, plays: 1 + (n % 5) } : WHOLE_DECK),
    ),

  watch: ({ count }) => arrive(count, spectators, () => contender.watch(target, tables[0])),

  play: ({ seconds, rate }) => measure(seconds, rate, (stretch, seats) => stretch.playGame(seats)),

  keepPlaying: ({ seconds, rate }) =>
    measure(seconds, rate, async (stretch, seats) => {
      while (await stretch.playGame(seats, SEATS)) await contender.playAgain(seats, USUAL);
    }),

  seatRecorded({ file }) {
    const { mode, games } = JSON.parse(readFileSync(file, "utf8"));
    return arrive(games.length, tables, async (n) => {
      const seats = await contender.openRecorded(target, mode, games[n]);
      recordedMoves.set(seats, games[n].moves);
      return seats;
    });
  },

  playRecorded: ({ count }) =>
    measure(Infinity, null, (stretch, seats) =>
      stretch.playRecorded(seats, recordedMoves.get(seats), count),
    ),

  comeAndGo: ({ count, seconds, rate }) =>
    comeAndGo(target, count, new Stretch(seconds, (1000 * SEATS * count) / rate), USUAL),

  async leave() {
    await Promise.all([...tables.splice(0).flat(), ...spectators.splice(0)].map((s) => s.close()));
  },
};

console.log("{}");
for await (const line of createInterface({ input: process.stdin })) {
  const { order, ...details } = JSON.parse(line);
  console.log(JSON.stringify((await orders[order](details)) ?? {}));
}
process.exit();
