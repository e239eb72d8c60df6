/** The page is a function of its state: whatever changes the state calls `redraw`. */

/** @type {(() => void)[]} */
const listeners = [];
let isDue = false;

/** @param {() => void} listener Runs after those added before it. */
export function onRedraw(listener) {
  listeners.push(listener);
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    listeners.forEach((listener) => listener());
  });
}
