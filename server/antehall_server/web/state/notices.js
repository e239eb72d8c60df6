/**
 * Passing messages. Feedback answers the player's last action, and goes with their next. News is
 * what happened in the game: each item gets its full time on screen, whatever else comes.
 * Announcements are for screen readers alone.
 */

/** @typedef {{ id: number, message: string, timer?: number }} Notice */

import { Refusal } from "../client/index.js";
import { redraw } from "../lib/redraw.js";
import { text } from "../text/index.js";

const NOTICE_MS = 5000;
const NEWS_AT_ONCE = 3;
const ANNOUNCEMENTS_KEPT = 4;

/** @type {Notice | undefined} */
let feedback;
/** @type {Notice[]} */
let news = [];
/** @type {Notice[]} */
export let announcements = [];
let lastId = 0;

export function visibleNotices() {
  return [...news.slice(0, NEWS_AT_ONCE), ...(feedback ? [feedback] : [])];
}

/**
 * @param {string} message
 * @param {{ isLasting?: boolean }} [options] A lasting one stays until the player does something.
 */
export function showFeedback(message, { isLasting = false } = {}) {
  clearFeedback();
  feedback = { id: ++lastId, message };
  if (!isLasting) feedback.timer = setTimeout(clearFeedback, NOTICE_MS);
}

export function clearFeedback() {
  clearTimeout(feedback?.timer);
  feedback = undefined;
  redraw();
}

/** @param {string} message */
export function showNews(message) {
  if (news.some((notice) => notice.message === message)) return;
  setNews([...news, { id: ++lastId, message }]);
}

/** @param {string} message */
export function announce(message) {
  announcements = [...announcements, { id: ++lastId, message }].slice(-ANNOUNCEMENTS_KEPT);
  redraw();
}

/**
 * Our own words where the code says it all, and the server's where only they name the cause. The
 * server has put those into the page's language.
 * @param {{ code: string, message: string }} refusal
 */
export function refusalText({ code, message }) {
  return text.refusals[code] ?? message;
}

/** @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!isDisconnection(error)) showFeedback(refusalText(error));
}

/**
 * Whether a command failed only because this tab no longer holds the seat.
 * @param {unknown} error
 */
export function isDisconnection(error) {
  return error instanceof Refusal && ["CLOSED", "REPLACED"].includes(error.code);
}

/** @param {Notice[]} notices */
function setNews(notices) {
  news = notices;
  for (const notice of news.slice(0, NEWS_AT_ONCE)) {
    notice.timer ??= setTimeout(() => setNews(news.filter((other) => other !== notice)), NOTICE_MS);
  }
  redraw();
}
