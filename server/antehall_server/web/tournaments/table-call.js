/**
 * Tells a player that their table is ready, wherever they are on the page, and takes them there.
 * It leaves the step to them if that would cost them another game, or if they have been there.
 */

/** @import { TournamentAssignment } from "../client/types.js" */
/** @import { Followed } from "./followed.js" */
/** @typedef {{ entry: Followed, room: string, round: number, deadline?: number }} Call */

import { Refusal } from "../client/index.js";
import { actionButton, button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { currentPath } from "../lib/paths.js";
import { onRedraw, redraw } from "../lib/redraw.js";
import { goesOnWithoutMe } from "../state/absence.js";
import { callPlayer } from "../state/attention.js";
import { dialog } from "../state/dialog.js";
import { showFeedback } from "../state/notices.js";
import { join } from "../state/rooms.js";
import { savedGames } from "../state/saved-games.js";
import { session } from "../state/session.js";
import { playSound } from "../state/sound.js";
import { ask, knownOf } from "./data.js";
import { follow, followed, followedEntry, unfollow } from "./followed.js";
import { countdown } from "./parts.js";
import { scheduleTimeWarnings } from "./time-warning.js";
import { words } from "./words.js";

const POLL_MS = 3000;
const WARNING_MS = 5000;

/** @type {{ room: string, at: number, timer: number } | undefined} */
let departure;
let announced = "";

onRedraw(respond);
onRedraw(scheduleTimeWarnings);
keepAsking();

export function notice() {
  const call = readyTable();
  if (!call || (isOnPageOf(call.entry.tournamentId) && !dialog.open)) return null;
  const { entry, room, round, deadline } = call;
  const stay = () => {
    follow(entry.tournamentId, { seenRound: round });
    redraw();
  };
  return h(
    "div.notice.table-call",
    h(
      "div",
      h("b", words.tableReady),
      h("p", h("bdi", entry.name), " · ", words.round(round)),
      departure
        ? h("p", words.goingIn, " ", countdown(departure.at))
        : deadline && h("p", words.forfeitIn, " ", countdown(deadline)),
    ),
    departure && button(words.notYet, stay),
    actionButton(words.goToTable, () => join(room), { look: "blue" }),
  );
}

/** Short requests, and not a long poll, since any number of tabs may be open. */
async function keepAsking() {
  for (;;) {
    await Promise.all(followed().filter(mayGetNews).map(askAbout));
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {Followed} entry */
function mayGetNews({ tournamentId, isPlaying }) {
  const { view } = session;
  const isAtTable = view?.tournament?.tournamentId === tournamentId && goesOnWithoutMe(view);
  if (isAtTable) knownOf(tournamentId).assignment = undefined;
  const isShown = isOnPageOf(tournamentId) && !document.hidden;
  return isPlaying && !isAtTable && !isShown;
}

/** @param {Followed} entry */
async function askAbout({ tournamentId: id, playerId, name }) {
  const answer = await ask(`${id}/players/${playerId}`);
  if (answer instanceof Refusal) {
    if (answer.code === "TOURNAMENT_NOT_FOUND") unfollow(id);
    if (answer.code === "NOT_ENTERED") follow(id, { isPlaying: false });
    return;
  }
  const known = knownOf(id);
  if (JSON.stringify(answer) === JSON.stringify(known.assignment)) return;
  known.assignment = answer;
  const isOver = answer.status === "finished";
  /** @type {TournamentAssignment["playerStatus"]} */
  const status = answer.playerStatus;
  if (isOver || status !== "active") follow(id, { isOver, isPlaying: false });
  // Their last game's results say it themselves.
  if (status !== "active" && session.view?.tournament?.tournamentId !== id) {
    showFeedback(`${name} · ${words.noNextTable[status]}`, { isLasting: true });
  }
  redraw();
}

/** @returns {Call | undefined} */
function readyTable() {
  for (const entry of followed().filter(({ isPlaying }) => isPlaying)) {
    const { table, round = 0, noShowDeadline } = knownOf(entry.tournamentId).assignment ?? {};
    if (!table || table.status === "finished") continue;
    const { room, status } = table;
    const isDone = savedGames().some((game) => game.room === room && game.isOver);
    const isThere = session.view?.you && session.view.room === room;
    const deadline = status === "waiting" ? noShowDeadline : undefined;
    if (!isDone && !isThere) return { entry, room, round, deadline };
  }
  return undefined;
}

function respond() {
  const { view } = session;
  const { tournamentId, round = 0 } = (view?.you && view.tournament) || {};
  const here = followedEntry(tournamentId);
  if (here && round > (here.seenRound ?? 0)) follow(here.tournamentId, { seenRound: round });
  const call = readyTable();
  const isNew = call && call.round > (call.entry.seenRound ?? 0);
  callPlayer("tournament", isNew && words.tableReady);
  if (isNew && announced !== call.room) {
    announced = call.room;
    playSound("win");
  }
  // The game would start, and its clocks would run, with nobody at a hidden tab.
  const mayGo = isNew && !document.hidden && !(view && goesOnWithoutMe(view));
  if (departure?.room === (mayGo ? call.room : undefined)) return;
  clearTimeout(departure?.timer);
  departure = mayGo ? scheduleDeparture(call) : undefined;
  redraw();
}

/** @param {Call} call */
function scheduleDeparture(call) {
  const isExpected = isOnPageOf(call.entry.tournamentId) && !dialog.open;
  const delay = isExpected ? 0 : WARNING_MS;
  const go = async () => {
    await join(call.room);
    if (session.view?.room !== call.room && departure) departure.timer = setTimeout(go, POLL_MS);
  };
  const now = session.client?.now() ?? Date.now();
  return { room: call.room, at: now + delay, timer: setTimeout(go, delay) };
}

/** @param {string} id */
function isOnPageOf(id) {
  return currentPath() === `/t/${id}`;
}
