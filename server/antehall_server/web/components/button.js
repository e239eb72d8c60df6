/** @import { IconName } from "../art/icons.js" */
/** @import { Attributes, Content } from "../lib/dom.js" */

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { session } from "../state/session.js";

/**
 * A button that sends a command. With a `disabledReason` it is disabled but keeps the focus and
 * the pointer, so that it can say why. A double click acts once.
 * @param {Content} label
 * @param {() => unknown} run
 * @param {Attributes & { look?: string, disabledReason?: string | false }} [options]
 */
export function actionButton(label, run, { look = "plain", disabledReason, ...attributes } = {}) {
  return h(
    `button.button.${look}`,
    {
      type: "button",
      class: { "is-disabled": disabledReason },
      "aria-disabled": Boolean(disabledReason) || session.isBusy,
      onclick: (event) => disabledReason || session.isBusy || event.detail > 1 || run(),
      ...attributes,
      ...(disabledReason ? { tip: () => disabledReason } : {}),
    },
    label,
  );
}

/**
 * A button that changes nothing but the page.
 * @param {Content} label
 * @param {() => unknown} run
 * @param {Attributes & { look?: string }} [options]
 */
export function button(label, run, { look = "plain", ...attributes } = {}) {
  return h(`button.button.${look}`, { type: "button", onclick: () => run(), ...attributes }, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} run
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, run, attributes) {
  const named = { "aria-label": label, tip: () => label, ...attributes };
  return button(icon(name), run, { look: "bare", ...named });
}

/**
 * A link to the front page that gets there by `go`, without a page load.
 * @param {string} classes As in `button.plain`.
 * @param {Content} label
 * @param {() => unknown} go
 * @param {Attributes} [attributes]
 */
export function frontPageLink(classes, label, go, attributes) {
  return pageLink("/", classes, label, go, attributes);
}

/**
 * The same for any of the page's paths.
 * @param {string} path
 * @param {string} classes
 * @param {Content} label
 * @param {() => unknown} go
 * @param {Attributes} [attributes]
 */
export function pageLink(path, classes, label, go, attributes) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go();
  };
  return h(`a.${classes}`, { href: urlOf(path), onclick, ...attributes }, label);
}
