import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { showFeedback } from "../state/notices.js";
import { button } from "./button.js";

/**
 * Text that cannot be changed, beside a button that copies it.
 * @param {string} value
 * @param {{ label: string, copy: string, copied: string }} labels
 */
export function copyField(value, { label, copy, copied }) {
  const copyValue = async () => {
    [...document.querySelectorAll("input")].findLast((input) => input.value === value)?.select();
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      // Plain http has no clipboard, but may still copy the selection.
      if (!document.execCommand("copy")) return;
    }
    showFeedback(copied);
  };
  return h(
    "div.inline",
    h("input", { readonly: true, value, "aria-label": label }),
    button([icon("copy"), copy], copyValue),
  );
}
