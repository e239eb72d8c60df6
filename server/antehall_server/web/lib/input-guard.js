/**
 * Keeps input that was meant for one screen from acting on the next. Every click and key passes
 * through here first, and three rules apply:
 *
 * 1. A press acts only on a control that was there, on the same screen, when the press began.
 * 2. A control that turns up where the last input landed is locked for a moment, because people
 *    repeat a click or a key when the page seems slow.
 * 3. After a change that the player did not ask for, the whole page is locked for about as long
 *    as it takes to notice one. Text fields keep working.
 */

/** @typedef {{ clientX: number, clientY: number }} Point */

import { controlForKey, isTextField } from "./keyboard.js";

const REPEAT_LOCK_MS = 1200;
const REACTION_LOCK_MS = 600;
const NEARBY_PX = 24;
/** Cards and owned items are left out: selecting one is undone as easily. */
const CONTROLS = ".button, a";
const COMMAND_KEYS = ["Enter", " ", "Escape"];

const page = document.body;

/** @type {Map<Element, number>} What is locked, with the timer that unlocks it. */
const locks = new Map();
/** @type {string | undefined} */
let screen;
let lastKey = "";
/** @type {{ screen: string | undefined, controls: Element[] } | undefined} */
let press;
/** @type {{ point?: Point, findTargets: () => Element[], known: Set<Element> } | undefined} */
let lastInput;

export function guardInput() {
  window.addEventListener("pointerdown", onPointerDown, true);
  window.addEventListener("click", onClick, true);
  window.addEventListener("keydown", onKeyDown, true);
  // After scrolling, the last click's position says nothing about where the next is aimed.
  for (const type of ["pointercancel", "wheel"]) {
    window.addEventListener(type, () => (press = lastInput = undefined), { passive: true });
  }
}

/**
 * Call it after each redraw.
 * @param {string} name Differs between any two screens whose controls mean different things.
 * @param {boolean} isExpected Whether the player is waiting for the result of their own action.
 */
export function noteScreen(name, isExpected) {
  if (screen !== undefined && name !== screen && !isExpected) lock(page, REACTION_LOCK_MS);
  screen = name;
  for (const control of lastInput?.findTargets() ?? []) {
    if (!lastInput?.known.has(control)) lock(control, REPEAT_LOCK_MS);
    lastInput?.known.add(control);
  }
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const controls = controlsNear(event).filter((control) => !isLocked(control, event));
  press = { screen: locks.has(page) ? undefined : screen, controls };
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  // A click on a dialog's backdrop has the dialog itself as its target.
  const control = target.matches("dialog") ? target : target.closest(CONTROLS);
  const point = event.detail > 0 ? event : undefined;
  const began = point && press;
  press = undefined;

  const isStale =
    began && (began.screen !== screen || (control && !began.controls.includes(control)));
  const submitsText = !point && isTextField(document.activeElement);
  const isTooSoon = locks.has(page) || (control && isLocked(control, point));
  if (isStale || (isTooSoon && !submitsText)) return drop(event);
  if (!control && !target.closest("button")) return;

  // A click that was let through shows that the player has seen this screen.
  [...locks.keys()].forEach(unlock);
  const key = lastKey;
  const findTargets = () => (point ? controlsNear(point) : controlsForKey(key));
  lastInput = { point, findTargets, known: new Set(findTargets()) };
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key = "", repeat } = event;
  const isCharacter = key.length === 1;
  lastKey = key;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!isCharacter && !COMMAND_KEYS.includes(key)) return;
  if (isTextField(event.target) && (isCharacter || (key === "Enter" && !repeat))) return;

  if (locks.has(page)) {
    // The rest of a sentence that was being typed must not turn into shortcuts.
    if (isCharacter) lock(page, REACTION_LOCK_MS);
    drop(event);
  } else if (repeat) {
    drop(event);
  }
}

/** @param {Point} point */
function controlsNear({ clientX: x, clientY: y }) {
  const dialog = document.querySelector("dialog[open]");
  const near = [...(dialog ?? document).querySelectorAll(CONTROLS)].filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return Math.max(left - x, x - right, top - y, y - bottom) < NEARBY_PX;
  });
  return dialog ? [dialog, ...near] : near;
}

/** @param {string} key */
function controlsForKey(key) {
  const control = COMMAND_KEYS.includes(key) ? document.activeElement : controlForKey(key);
  return control?.matches(CONTROLS) ? [control] : [];
}

/**
 * A backdrop fills the window, so its lock holds only where the last click landed.
 * @param {Element} control
 * @param {Point} [point]
 */
function isLocked(control, point) {
  const last = lastInput?.point;
  if (!control.matches("dialog") || !point || !last) return locks.has(control);
  const distance = Math.hypot(point.clientX - last.clientX, point.clientY - last.clientY);
  return locks.has(control) && distance < 2 * NEARBY_PX;
}

/**
 * @param {Element} element
 * @param {number} ms
 */
function lock(element, ms) {
  clearTimeout(locks.get(element));
  locks.set(element, setTimeout(unlock, ms, element));
  element.toggleAttribute("data-locked", true);
}

/** @param {Element} element */
function unlock(element) {
  clearTimeout(locks.get(element));
  locks.delete(element);
  element.removeAttribute("data-locked");
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
