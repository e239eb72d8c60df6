// How every contender is played and timed.

import { createHistogram } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";

import { scoreHand } from "../rules.js";

/** One stretch of play. Without `periodMs`, each player moves as soon as they have a reply. */
export class Stretch {
  moves = 0;
  games = 0;
  errors = {};
  #latency = createHistogram();
  #lag = createHistogram();
  #timetable = new WeakMap();

  constructor(seconds, periodMs) {
    this.startedAt = performance.now();
    this.endsAt = this.startedAt + 1000 * seconds;
    this.periodMs = periodMs;
  }

  get isOver() {
    return performance.now() >= this.endsAt;
  }

  /**
   * True if the game was played to its end. A table's first move comes within `spread` seats' share
   * of the period. With 1, all tables' last seats move, and games end, in the same part of it.
   */
  async playGame(seats, spread = 1) {
    const phase = spread * Math.random();
    await Promise.all(seats.map((seat, i) => this.#playSeat(seat, (i + phase) / seats.length)));
    const finished = seats.every((seat) => seat.read().over);
    this.games += finished;
    return finished;
  }

  /** Takes `count` from `moves`. Each is sent once the last is answered, to keep their order. */
  async playRecorded(seats, moves, count) {
    let mover;
    for (const [index, command] of moves.splice(0, count)) {
      const since = performance.now();
      mover = seats[index];
      await mover.act(command);
      record(this.#latency, performance.now() - since);
      this.moves += 1;
    }
    if (!mover || moves.length) return;
    if (mover.view.gameStatus !== "finished") throw new Error("a recorded game did not end");
    this.games += 1;
  }

  countError(error) {
    this.errors[error.message] = (this.errors[error.message] ?? 0) + 1;
  }

  result() {
    const ms = (histogram, percent) => histogram.percentile(percent) / 1000;
    return {
      moves: this.moves,
      games: this.games,
      errors: this.errors,
      p50Ms: ms(this.#latency, 50),
      p99Ms: ms(this.#latency, 99),
      lagP99Ms: ms(this.#lag, 99),
    };
  }

  async #playSeat(seat, phase) {
    for (let turn = 0; !seat.read().over; turn++) {
      const since = await this.#awaitTurn(seat, phase);
      if (since >= this.endsAt || this.isOver) return;
      await move(seat, turn);
      record(this.#latency, performance.now() - since);
      this.moves += 1;
    }
  }

  /** The moment from which the next move is timed. */
  async #awaitTurn(seat, phase) {
    const now = performance.now();
    if (!this.periodMs) return now;
    const due = this.#timetable.get(seat) ?? now + phase * this.periodMs;
    this.#timetable.set(seat, due + this.periodMs);
    // Late because the server was, so the delay is the server's. A late timer is the driver's.
    if (due <= now) return due;
    await sleep(Math.min(due, this.endsAt) - now);
    if (due >= this.endsAt) return due;
    record(this.#lag, performance.now() - due);
    return performance.now();
  }
}

/** Takes five cards, then four, and so on round. Every third move is a discard. */
async function move(seat, turn) {
  const before = seat.read();
  const cards = before.hand.slice(0, 5 - (turn % 5));
  const discards = turn % 3 === 1 && before.discardsLeft > 0;
  const movesLeft = (me) => me.playsLeft + me.discardsLeft;
  seat.send(discards ? "discard" : "play", cards);
  await seat.until(() => movesLeft(seat.read()) < movesLeft(before));
  const expected = before.totalScore + (discards ? 0 : scoreHand(cards).score);
  if (seat.read().totalScore !== expected) throw new Error("wrong score");
}

function record(histogram, ms) {
  histogram.record(Math.max(1, Math.round(1000 * ms)));
}
