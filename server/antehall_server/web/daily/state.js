/** What the API says about the daily run. A screen asks as it is drawn, and so keeps it fresh. */

/** @import { DailyView } from "../client/types.js" */
/** @typedef {{ day?: DailyView, refusal?: Refusal, freshFor?: string, timer?: number }} Answer */

import { callApi } from "../client/http-api.js";
import { Refusal } from "../client/index.js";
import { SOCKET_URL } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { showFeedback } from "../state/notices.js";
import { createRoom } from "../state/rooms.js";
import { savedGames, savedToken } from "../state/saved-games.js";
import { session } from "../state/session.js";
import { words } from "./words.js";

const TIMEOUT_MS = 10_000;
const REFRESH_MS = 30_000;
const SOON_MS = 2000;

/** @type {Map<string, Answer>} */
const answers = new Map();

/** @param {{ date?: string, accounts?: boolean, limit?: number }} query */
export function dailyRun({ date = "", accounts = false, limit = 100 }) {
  const route = `daily?date=${encodeURIComponent(date)}&accounts=${accounts}&limit=${limit}`;
  const answer = answers.get(route) ?? {};
  answers.set(route, answer);
  // The player's own part changes with who they are, and when a game of theirs begins or ends.
  const [latest] = savedGames();
  const situation = String([savedToken(), latest?.room, latest?.isOver]);
  if (answer.freshFor !== situation && !document.hidden) {
    answer.freshFor = situation;
    refresh(route, answer, savedToken());
  }
  return answer;
}

export async function playToday() {
  await createRoom("run", { daily: true, endless: null });
  const { daily } = session.view ?? {};
  if (daily) showFeedback(daily.counts ? words.counts : words.practice);
}

/**
 * @param {string} route
 * @param {Answer} answer
 * @param {string} [token]
 * @returns {Promise<void>}
 */
async function refresh(route, answer, token) {
  const asked = answer.freshFor;
  /** @type {Answer} */
  let result;
  try {
    const call = { method: "GET", route, token };
    result = { day: await callApi(SOCKET_URL, call, TIMEOUT_MS), refusal: undefined };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (token && ["BAD_TOKEN", "BANNED"].includes(error.code)) return refresh(route, answer);
    result = { refusal: error };
  }
  if (answer.freshFor !== asked) return;
  Object.assign(answer, result);
  clearTimeout(answer.timer);
  answer.timer = setTimeout(() => {
    answer.freshFor = undefined;
    redraw();
  }, freshMs(result.day));
  redraw();
}

/** @param {DailyView} [day] */
function freshMs(day) {
  if (!day || day.seed) return REFRESH_MS;
  const isBeingRecorded = savedGames().some(({ room, isOver }) => isOver && room === day.you?.room);
  return isBeingRecorded ? SOON_MS : Math.min(REFRESH_MS, day.endsAt - day.now);
}
