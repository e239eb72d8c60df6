/** @import { Refusal } from "./refusal.js" */
/** @import { Command, Frame, View } from "./types.js" */

const ROOMLESS = new Set(["ping", "createRoom", "joinRoom", "quickMatch", "cancelMatch"]);
const QUERIES = ["sync", "previewHand", "previewItems"];
const UNNUMBERED = new Set([...ROOMLESS, ...QUERIES, "leaveRoom", "rematch"]);

/**
 * @typedef {object} PendingCommand
 * @property {Command} command
 * @property {boolean} [isInDoubt] It may have taken effect unheard.
 * @property {Frame} [recovered] What stands in for its lost reply.
 * @property {(reply: Frame) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

/**
 * @param {Command} command
 * @param {string} room
 */
export function isMeantFor(command, room) {
  return command.room === room && !ROOMLESS.has(command.type);
}

/** The commands that have no answer yet, oldest first. Only the oldest is ever on the wire. */
export class Outbox {
  /** @type {PendingCommand[]} */
  #pending = [];

  /**
   * @param {Command} command
   * @param {View | null} view What the sender was looking at.
   * @returns {Promise<Frame>}
   */
  add(command, view) {
    if (view && !ROOMLESS.has(command.type)) command.room ??= view.room;
    return new Promise((resolve, reject) => this.#pending.push({ command, resolve, reject }));
  }

  /**
   * The command to send now. Its `room` and `seq` never change once it has them, which is what
   * lets the server recognise a repeat.
   * @param {View | null} view
   * @returns {PendingCommand | undefined}
   */
  next(view) {
    const command = this.#pending[0]?.command;
    if (command && view && !ROOMLESS.has(command.type)) {
      command.room ??= view.room;
      if (view.you && !UNNUMBERED.has(command.type)) command.seq ??= view.you.seq + 1;
    }
    return this.#pending[0];
  }

  /** The command that may have taken effect unheard. */
  get inDoubt() {
    return this.#pending.find((pending) => pending.isInDoubt);
  }

  /** @param {PendingCommand} pending */
  remove(pending) {
    this.#pending = this.#pending.filter((other) => other !== pending);
  }

  /** @param {(command: Command) => boolean} test */
  has(test) {
    return this.#pending.some(({ command }) => test(command));
  }

  /**
   * @param {Refusal} refusal
   * @param {(command: Command) => boolean} test
   */
  drop(refusal, test) {
    for (const pending of this.#pending.filter(({ command }) => test(command))) {
      this.remove(pending);
      pending.reject(refusal);
    }
  }
}
