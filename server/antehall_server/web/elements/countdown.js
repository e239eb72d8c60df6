import { formatClock } from "../lib/format.js";
import { session } from "../state/session.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** `<ah-countdown until="…">`: the time left until a moment on the server's clock. */
class Countdown extends HTMLElement {
  static observedAttributes = ["until"];

  /** @type {number | undefined} */
  #timer;

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    this.#tick();
  }

  #tick() {
    const ms = Number(this.getAttribute("until")) - (session.client?.now() ?? Date.now());
    const seconds = Math.max(0, Math.ceil(ms / 1000));
    if (this.textContent !== formatClock(seconds)) this.textContent = formatClock(seconds);
    this.classList.toggle("is-urgent", seconds <= URGENT_SECONDS);
  }
}

customElements.define("ah-countdown", Countdown);
