/** What the profile and the leaderboard ask of the API, and what they show until it answers. */

/** @import { Content } from "../lib/dom.js" */
/** @typedef {{ body?: any, refusal?: Refusal, retry: () => void }} Answer */

import { callApi } from "../client/http-api.js";
import { Refusal } from "../client/index.js";
import { button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { SOCKET_URL, urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { refusalText } from "../state/notices.js";
import { savedToken } from "../state/saved-games.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

const TIMEOUT_MS = 10_000;

/** @type {Map<string, Answer>} */
const answers = new Map();

/**
 * Asks once. The token makes a player's private games show to them.
 * @param {string} route
 */
export function answerOf(route) {
  let answer = answers.get(route);
  if (!answer) {
    answer = { retry: () => answers.delete(route) && redraw() };
    answers.set(route, answer);
    ask(route, answer, savedToken());
  }
  return answer;
}

/**
 * @param {string} route
 * @param {Answer} answer
 * @param {string} [token]
 */
async function ask(route, answer, token) {
  try {
    answer.body = await callApi(SOCKET_URL, { method: "GET", route, token }, TIMEOUT_MS);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (token && error.code === "BAD_TOKEN") await ask(route, answer);
    else answer.refusal = error;
  }
  redraw();
}

/**
 * @param {Answer} answer
 * @param {(body: any) => Content} draw
 */
export function pageWith(answer, draw) {
  return h("main.player-page", answer.body ? draw(answer.body) : waitingNote(answer));
}

/** @param {Answer} answer */
export function waitingNote({ refusal, retry }) {
  if (!refusal) return h("p.resuming", { role: "status" }, words.loading);
  const message = words.refusals[refusal.code] ?? refusalText(refusal);
  const mayPass = refusal.code === "UNREACHABLE";
  return h(
    "div.load-failure",
    h("p", { role: "alert" }, mayPass ? words.unreachable : message),
    mayPass ? button(words.retry, retry) : h("a.button.plain", { href: urlOf("/") }, text.home),
  );
}
