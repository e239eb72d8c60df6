/** @import { Content } from "../lib/dom.js" */
/** @typedef {HTMLElement & { tip?: (() => Content) | null }} Anchor */

import { patch } from "../lib/dom.js";

const HOVER_MS = 350;
const LONG_PRESS_MS = 400;
const MARGIN_PX = 8;

/** `<ah-tooltip>`: shows the `tip` of whatever is hovered, focused or pressed for long. */
export class Tooltip extends HTMLElement {
  /** @type {Anchor | undefined} */
  #anchor;
  /** @type {number | undefined} */
  #timer;
  #wasLongPress = false;

  connectedCallback() {
    // As a popover it lies above dialogs too.
    Object.assign(this, { id: "tooltip", role: "tooltip", popover: "manual" });
    document.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") this.#showSoon(anchorOf(event), HOVER_MS);
    });
    document.addEventListener("pointerdown", (event) => this.#press(event));
    document.addEventListener("pointerup", () => clearTimeout(this.#timer));
    document.addEventListener("pointercancel", () => this.#show(undefined));
    document.addEventListener("click", (event) => this.#click(event), true);
    document.addEventListener(
      "contextmenu",
      (event) => this.#wasLongPress && event.preventDefault(),
    );
    document.addEventListener("scroll", () => this.refresh(), true);
    window.addEventListener("resize", () => this.refresh());
    document.addEventListener("focusin", (event) => {
      const anchor = anchorOf(event);
      if (anchor?.matches(":focus-visible")) this.#show(anchor);
    });
    document.addEventListener("focusout", ({ target }) => {
      if (target === this.#anchor) this.#show(undefined);
    });
    document.addEventListener("keydown", ({ key }) => {
      this.#wasLongPress = false;
      // A shortcut leaves the focus where it is, and the tip would cover the play.
      if (key === "Escape" || /^\w$/.test(key)) this.#show(undefined);
    });
  }

  /** Follows a redraw, which may have changed the tip or removed its anchor. */
  refresh() {
    const anchor = this.#anchor;
    const content = anchor?.isConnected && !anchor.matches(".is-dragged") && anchor.tip?.();
    patch(this, content);
    this.togglePopover(Boolean(content));
    if (anchor && content) this.#placeBy(anchor.getBoundingClientRect());
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#wasLongPress = false;
    this.#show(undefined);
    const anchor = anchorOf(event);
    if (event.pointerType === "mouse" || !anchor) return;
    this.#timer = setTimeout(() => {
      this.#wasLongPress = !anchor.matches(".is-dragged");
      this.#show(anchor);
    }, LONG_PRESS_MS);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const anchor = anchorOf(event);
    if (this.#wasLongPress) event.stopPropagation();
    // What does nothing when it is tapped explains itself instead.
    else if (anchor && !anchor.matches("button:not([aria-disabled=true]), a")) this.#show(anchor);
  }

  /**
   * @param {Anchor | undefined} anchor
   * @param {number} ms
   */
  #showSoon(anchor, ms) {
    if (anchor && anchor === this.#anchor) return;
    this.#show(undefined);
    if (anchor) this.#timer = setTimeout(() => this.#show(anchor), ms);
  }

  /** @param {Anchor | undefined} anchor */
  #show(anchor) {
    clearTimeout(this.#timer);
    this.#anchor?.removeAttribute("aria-describedby");
    this.#anchor = anchor;
    this.#anchor?.setAttribute("aria-describedby", this.id);
    this.refresh();
  }

  /** @param {DOMRect} anchor */
  #placeBy(anchor) {
    const { offsetWidth: width, offsetHeight: height } = this;
    const centred = anchor.left + (anchor.width - width) / 2;
    const above = anchor.top - height - MARGIN_PX;
    this.style.left = `${Math.max(MARGIN_PX, Math.min(centred, innerWidth - width - MARGIN_PX))}px`;
    this.style.top = `${above >= MARGIN_PX ? above : anchor.bottom + MARGIN_PX}px`;
  }
}

/**
 * @param {Event} event
 * @returns {Anchor | undefined}
 */
function anchorOf(event) {
  return /** @type {Anchor[]} */ (event.composedPath()).find((target) => target.tip);
}

customElements.define("ah-tooltip", Tooltip);
