/** The way into the account's dialog, whose code is loaded only when it is needed. */

/** @typedef {"signUp" | "signIn" | "recover" | "useLink" | "link" | "password" | "remove"} Step */

import { openDialog } from "./dialog.js";

export const account = {
  /** @type {"start" | Step} */
  step: "start",
  /** From the address, if the page was opened by a link code's link. */
  linkCode: "",
};

/** @param {typeof account.step} step */
export function openAccount(step = "start") {
  account.step = step;
  openDialog("account");
}

/** The player has to confirm it, or any link could make them somebody else. */
export function offerLinkCode() {
  const [, code] = location.hash.match(/^#link=([\w-]+)/) ?? [];
  if (!code) return;
  history.replaceState(history.state, "", location.pathname);
  account.linkCode = code;
  openAccount("useLink");
}
