/** Play without a pointer: shortcuts, and a focus that is never left on nothing. */

/** Marks a part of the screen that takes the focus when the focused control goes away. */
export const DEFAULT_FOCUS = { "data-default-focus": true, tabindex: -1 };

/** A control declares its key with `aria-keyshortcuts`, and the key clicks it. */
export function listenForShortcuts() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
    const control = !isTextField(event.target) && controlForKey(event.key);
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    control.click();
  });
}

/** @param {string} key */
export function controlForKey(key) {
  const scope = document.querySelector("dialog[open]") ?? document;
  return scope.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
}

/** @param {EventTarget | null} target */
export function isTextField(target) {
  return target instanceof Element && target.matches("input, select, textarea");
}

/**
 * Runs a redraw. If that removes the focused control, the screen's `data-default-focus` takes
 * over. That is never a button that sends a command, which a second Enter would then press.
 * @param {() => void} draw
 */
export function preserveFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused === document.body || document.activeElement !== document.body) return;
  const successor = focused?.isConnected ? focused : document.querySelector("[data-default-focus]");
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
