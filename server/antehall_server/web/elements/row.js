const DRAG_FROM_PX = 8;

/**
 * `<ah-row>`: a row of buttons that can be put in another order, by dragging one or by Shift and
 * an arrow key. Each child has a `data-id`. The row only reports the new order to `onreorder`.
 */
class Row extends HTMLElement {
  /** @type {((order: string[]) => void) | null} */
  onreorder = null;

  #hasDragged = false;

  constructor() {
    super();
    this.addEventListener("pointerdown", (event) => this.#grab(event));
    this.addEventListener("keydown", (event) => this.#onKey(event));
    // The click that ends a drag selects nothing.
    this.addEventListener("click", (event) => this.#hasDragged && event.stopPropagation(), true);
  }

  get #tiles() {
    return /** @type {HTMLElement[]} */ ([...this.children]);
  }

  /** @param {Event} event */
  #placeOf(event) {
    return this.#tiles.findIndex((tile) => event.composedPath().includes(tile));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const from = this.#placeOf(event);
    if (!direction || from < 0 || !this.#tiles[from + direction]) return;
    event.preventDefault();
    if (event.shiftKey) this.#move(from, from + direction);
    else this.#tiles[from + direction].focus();
  }

  /** @param {PointerEvent} down */
  #grab(down) {
    const tiles = this.#tiles;
    const from = this.#placeOf(down);
    if (!this.onreorder || from < 0 || down.button !== 0) return;
    const centres = tiles.map((tile) => centreOf(tile));
    // Up and down count only in a row that has wrapped.
    const lineWeight = centres.some((at, place) => at.x < centres[place - 1]?.x + 1) ? 1 : 0;
    const listening = new AbortController();
    let to = from;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      this.#hasDragged ||= Math.hypot(dx, dy * lineWeight) > DRAG_FROM_PX;
      if (!this.#hasDragged) return;
      const [x, y] = [centres[from].x + dx, centres[from].y + dy];
      const gaps = centres.map((at) => Math.hypot(at.x - x, (at.y - y) * lineWeight));
      to = gaps.indexOf(Math.min(...gaps));
      tiles[from].classList.add("is-dragged");
      tiles[from].style.setProperty("--drag-x", `${dx}px`);
      tiles[from].style.setProperty("--drag-y", `${dy * lineWeight}px`);
      tiles.forEach((tile, place) => tile.style.setProperty("--shift", shift(place, from, to)));
    };

    /** @param {PointerEvent} event */
    const drop = (event) => {
      listening.abort();
      setTimeout(() => (this.#hasDragged = false));
      tiles[from].classList.remove("is-dragged");
      tiles[from].style.removeProperty("--drag-x");
      tiles[from].style.removeProperty("--drag-y");
      tiles.forEach((tile) => tile.style.removeProperty("--shift"));
      const isSameRow = this.#tiles.every((tile, place) => tile === tiles[place]);
      if (event.type !== "pointerup" || !isSameRow) return;
      // A click with a shaky hand is still a click.
      if (to === from) this.#hasDragged = false;
      else this.#move(from, to);
    };

    const { signal } = listening;
    window.addEventListener("pointermove", follow, { signal });
    window.addEventListener("pointerup", drop, { signal });
    window.addEventListener("pointercancel", drop, { signal });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #move(from, to) {
    const order = this.#tiles.map((tile) => tile.dataset.id ?? "");
    order.splice(to, 0, ...order.splice(from, 1));
    this.onreorder?.(order);
  }
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * How many places a tile steps aside for the one being dragged.
 * @param {number} place
 * @param {number} from
 * @param {number} to
 */
function shift(place, from, to) {
  if (place > from && place <= to) return "-1";
  return place < from && place >= to ? "1" : "0";
}

customElements.define("ah-row", Row);
