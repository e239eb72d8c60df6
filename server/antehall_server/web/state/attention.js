/** Calls back a player whose tab is hidden: by its title and icon and, if they wish, a notification. */

import { urlOf } from "../lib/paths.js";
import { changeSettings, settings } from "./settings.js";

const TITLE = document.title;
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const ICON = icon.href;

/** @type {Map<string, string>} */
const calls = new Map();

/** Browsers offer notifications only over https and on localhost. */
export const canNotify = "Notification" in window && "serviceWorker" in navigator;

/**
 * Says that something waits for the player, or no longer does. It may be called on every redraw.
 * A notification is sent only for words that are new, and that the player cannot have seen.
 * @param {string} key Names what is waiting. Its new words replace its old ones.
 * @param {string | false | null | undefined} words Without any, the call ends.
 */
export function callPlayer(key, words) {
  if (calls.get(key) === (words || undefined)) return;
  calls.delete(key);
  if (words) calls.set(key, words);
  showCalls();
  if (words && document.hidden) notify(key, words);
  else withdraw(key);
}

export function wantsNotifications() {
  return canNotify && settings.notifications && Notification.permission === "granted";
}

/**
 * It must follow a click, or the browser will not ask for permission.
 * @param {boolean} isWanted
 */
export async function chooseNotifications(isWanted) {
  if (isWanted) await Notification.requestPermission();
  changeSettings({ notifications: isWanted });
}

document.addEventListener("visibilitychange", () => {
  showCalls();
  if (!document.hidden) calls.forEach((_, key) => withdraw(key));
});

function showCalls() {
  const latest = document.hidden && [...calls.values()].at(-1);
  document.title = latest ? `● ${latest} · ${TITLE}` : TITLE;
  const href = latest ? urlOf("/static/icons/calling.svg") : ICON;
  if (icon.href !== href) icon.href = href;
}

/**
 * @param {string} tag
 * @param {string} words
 */
function notify(tag, words) {
  const options = { tag, body: TITLE, icon: urlOf("/static/icons/192.png"), data: location.href };
  withWorker((worker) => worker.showNotification(words, options));
}

/** @param {string} tag */
function withdraw(tag) {
  withWorker(async (worker) => (await worker.getNotifications({ tag })).forEach((it) => it.close()));
}

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * Phones show notifications only through a service worker. Changes wait for each other, so that
 * one that is withdrawn at once does not stay.
 * @param {(worker: ServiceWorkerRegistration) => Promise<unknown>} change
 */
function withWorker(change) {
  if (wantsNotifications()) lastChange = lastChange.then(startWorker).then(change).catch(console.warn);
}

async function startWorker() {
  const registration = await navigator.serviceWorker.register(urlOf("/static/notifier.js"));
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant")
    await new Promise((resolve) => (starting.onstatechange = resolve));
  return registration;
}
