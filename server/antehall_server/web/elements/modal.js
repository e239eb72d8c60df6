/** `<ah-modal>`: keeps the `<dialog>` inside it open for as long as it is on the page. */
class Modal extends HTMLElement {
  /** @type {Element | null} */
  #opener = null;
  /** @type {EventTarget | null} */
  #pressed = null;

  connectedCallback() {
    this.#opener = document.activeElement;
    const dialog = this.querySelector("dialog");
    if (!dialog) return;
    dialog.showModal();
    // The browser would focus the close button, where a stray Enter or space closes the dialog.
    if (!dialog.querySelector("[autofocus]")) dialog.querySelector("h2")?.focus();
    // The backdrop's events have the dialog as their target. So has the click that ends a drag
    // from inside it.
    dialog.addEventListener("pointerdown", ({ target }) => (this.#pressed = target));
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog && this.#pressed === dialog) dialog.close();
    });
  }

  disconnectedCallback() {
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }
}

customElements.define("ah-modal", Modal);
