/** The service worker of `state/attention.js`. It caches nothing, and sees no request. */

// The page is checked against the DOM's types, which leave out those of a worker.
const worker = /** @type {any} */ (self);

worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data));
};

/** @param {string} url */
async function showPage(url) {
  /** @type {{ url: string, focus: () => Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  // A tab reports the address that it was loaded at, which may be before it entered the room.
  const front = new URL("..", location.href).href;
  const tab = tabs.find((it) => it.url === url) ?? tabs.find((it) => it.url.startsWith(front));
  await (tab ? tab.focus() : worker.clients.openWindow(url));
}
