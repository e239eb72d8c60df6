/**
 * Sends the player's moves. A move is stored until it is answered, so that a reload does not lose
 * it. It is tied to the turn in which it was chosen, so that it never acts on a later one.
 */

/** @import { Client } from "../client/index.js" */
/** @import { Command } from "../client/types.js" */
/**
 * @typedef {object} Move
 * @property {number} id
 * @property {string} room
 * @property {Command[]} commands
 * @property {string} [turn] Absent if the move means the same in any turn.
 * @property {number} [seq] Of the first command. Fixed before it is first sent.
 */

import { Refusal } from "../client/index.js";
import { turnOf } from "../lib/players.js";
import { stored } from "../lib/storage.js";
import { isDisconnection } from "./notices.js";
import { savedGames } from "./saved-games.js";
import { inOrder, runAction, session } from "./session.js";

const ANY_TURN = ["resign", "arrangeJokers"];

const unanswered = stored("moves", /** @type {Move[]} */ ([]));

/**
 * What a button calls for a move of one command.
 * @param {string} type
 */
export function makeMove(type) {
  return runAction(() => sendMove({ type }));
}

/** @param {Command[]} commands Each is sent only if the one before it was accepted. */
export function sendMove(...commands) {
  const { view } = session;
  if (!view) return Promise.resolve();
  const turn = ANY_TURN.includes(commands[0].type) ? undefined : turnOf(view);
  const move = { id: Math.random(), room: view.room, commands, turn };
  const isSaved = (/** @type {Move} */ { room }) => savedGames().some((game) => game.room === room);
  unanswered.set([...unanswered.get().filter(isSaved), move]);
  return inOrder((client) => deliver(client, move));
}

/** @param {string} room */
export function unansweredMoves(room) {
  return unanswered.get().filter((move) => move.room === room);
}

/** @param {string} room The one that the player has just come back to. */
export function resendMoves(room) {
  const moves = session.view?.you ? unansweredMoves(room) : [];
  return Promise.all(moves.map((move) => inOrder((client) => deliver(client, move))));
}

/**
 * @param {Client} client
 * @param {Move} move
 */
async function deliver(client, move) {
  try {
    await sendCommands(client, move);
  } catch (error) {
    if (!isDisconnection(error)) forget(move);
    throw error;
  }
  forget(move);
}

/**
 * With its own `seq`, a command that arrives after the server has moved for us is refused, and one
 * that had arrived before a reload is taken as a repeat.
 * @param {Client} client
 * @param {Move} move
 */
async function sendCommands(client, move) {
  let seq = move.seq ?? assignSeq(client, move);
  let reply;
  for (const command of move.commands) {
    reply = await client.send(command.type, { ...command, room: move.room, seq: seq++ });
  }
  // The server calls any old enough `seq` a repeat, whatever used it.
  if (reply?.duplicate && (client.view?.you?.seq ?? 0) >= seq) throw tooLate();
}

/**
 * @param {Client} client
 * @param {Move} move
 */
function assignSeq({ view }, move) {
  if (!view?.you || (move.turn && move.turn !== turnOf(view))) throw tooLate();
  const seq = view.you.seq + 1;
  unanswered.set(
    unanswered.get().map((other) => (other.id === move.id ? { ...move, seq } : other)),
  );
  return seq;
}

/** @param {Move} move */
function forget({ id }) {
  unanswered.set(unanswered.get().filter((move) => move.id !== id));
}

function tooLate() {
  return new Refusal("SEQ_CONFLICT", "The game has moved on.");
}
