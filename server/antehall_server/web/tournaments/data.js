/** What the server says of a tournament. A screen asks as it is drawn, and so keeps it fresh. */

/** @import { Client } from "../client/index.js" */
/** @import { TournamentAssignment } from "../client/types.js" */
/** @import { TournamentRound, TournamentStanding, TournamentView } from "../client/types.js" */
/** @typedef {TournamentStanding & { tag?: string }} Entrant */
/** @typedef {TournamentView & { byId: Map<string, Entrant> }} Tournament */
/**
 * @typedef {object} Known
 * @property {Tournament} [tournament]
 * @property {Refusal} [refusal] Of the latest request.
 * @property {boolean} [isFresh]
 * @property {readonly TournamentRound[]} [rounds]
 * @property {string} [roundsAsOf]
 * @property {TournamentAssignment} [assignment] Of this browser's player.
 */

import { callApi } from "../client/http-api.js";
import { Refusal } from "../client/index.js";
import { SOCKET_URL, urlOf } from "../lib/paths.js";
import { withNamesApart } from "../lib/players.js";
import { redraw } from "../lib/redraw.js";
import { savedPlayerId } from "../state/saved-games.js";
import { inOrder, runAction } from "../state/session.js";
import { follow, unfollow } from "./followed.js";

const POLL_SECONDS = 20;
const TIMEOUT_MS = 10_000;
const REST_MS = 1000;
const LONG_REST_MS = 4000;

/** @type {Map<string, Known>} */
const cache = new Map();

/**
 * @param {string} route After `/api/tournaments/`.
 * @param {number} [heldSeconds]
 * @returns {Promise<any>} The answer, or a `Refusal`.
 */
export async function ask(route, heldSeconds = 0) {
  const call = { method: "GET", route: `tournaments/${route}` };
  try {
    return await callApi(SOCKET_URL, call, TIMEOUT_MS + heldSeconds * 1000);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** @param {string} id */
export function liveTournament(id) {
  const known = knownOf(id);
  // A browser has six connections to a server, so hidden tabs must not hold any.
  if (!known.isFresh && !document.hidden) refresh(id, known);
  return known;
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @returns {Pick<TournamentRound, "tables" | "byes"> | undefined}
 */
export function roundOf(tournament, round) {
  if (round >= tournament.round) return round === tournament.round ? tournament : undefined;
  const known = knownOf(tournament.tournamentId);
  // Only in a Swiss can a past round be corrected.
  const asOf = String(tournament.system === "swiss" ? tournament.version : tournament.round);
  if (known.roundsAsOf !== asOf) refreshRounds(tournament.tournamentId, known, asOf);
  return known.rounds?.[round - 1];
}

/** @param {(tournaments: Client["tournaments"]) => Promise<TournamentView>} request */
export function change(request) {
  return runAction(async () => note(await inOrder((client) => request(client.tournaments))));
}

/** @param {TournamentView} view */
export function note(view) {
  const { tournamentId, name, status, organiser, standings, version, round, noShowDeadline } = view;
  const known = knownOf(tournamentId);
  if (version < (known.tournament?.version ?? 0)) return;
  const named = withNamesApart(standings.map((each) => ({ ...each, id: each.playerId })));
  const byId = new Map(named.map((each) => [each.id, each]));
  known.tournament = { ...view, byId };
  const [mine, isOver] = [byId.get(savedPlayerId()), status === "finished"];
  const table = view.tables.find(({ players }) => players.includes(savedPlayerId()));
  known.assignment = mine && { status, round, table, noShowDeadline, playerStatus: mine.status };
  if (!mine && organiser !== savedPlayerId()) unfollow(tournamentId);
  else follow(tournamentId, { name, isOver, isPlaying: mine?.status === "active" && !isOver });
}

/** @param {Tournament} tournament */
export function isOrganiser({ organiser }) {
  return organiser === savedPlayerId();
}

/** @param {string} id */
export function knownOf(id) {
  const known = cache.get(id) ?? {};
  cache.set(id, known);
  return known;
}

/**
 * @param {string} id
 * @param {Known} known
 */
async function refresh(id, known) {
  known.isFresh = true;
  const version = known.refusal ? undefined : known.tournament?.version;
  const query = version === undefined ? "" : `?after=${version}&wait=${POLL_SECONDS}`;
  const answer = await ask(id + query, POLL_SECONDS);
  known.refusal = answer instanceof Refusal ? answer : undefined;
  // The server reads an id in capitals too, or with a full stop after it.
  if (!known.refusal && answer.tournamentId !== id)
    return location.replace(urlOf(`/t/${answer.tournamentId}`));
  if (!known.refusal) note(answer);
  else if (answer.code === "TOURNAMENT_NOT_FOUND") unfollow(id);
  redraw();
  const stale = () => {
    known.isFresh = false;
    redraw();
  };
  setTimeout(stale, known.refusal || answer.status === "finished" ? LONG_REST_MS : REST_MS);
}

/**
 * @param {string} id
 * @param {Known} known
 * @param {string} asOf
 */
async function refreshRounds(id, known, asOf) {
  known.roundsAsOf = asOf;
  const answer = await ask(`${id}/rounds`);
  if (answer instanceof Refusal) return void setTimeout(() => delete known.roundsAsOf, REST_MS);
  if (known.roundsAsOf === asOf) known.rounds = answer.rounds;
  redraw();
}
