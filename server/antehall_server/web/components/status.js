/** What floats above the page, or lies at the foot of a dialog: the connection, and notices. */

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { absenceText } from "../state/absence.js";
import { visibleNotices } from "../state/notices.js";
import { isOffline, isSilent, session } from "../state/session.js";
import { text } from "../text/index.js";
import { tableReadyNotice } from "../tournaments/links.js";
import { button } from "./button.js";

export function statusMessages() {
  const notices = visibleNotices().map(({ id, message }) => h("p.notice", { key: id }, message));
  return h(
    "div.notices",
    h("div", { role: "status" }, connectionBanner()),
    h("div", { role: "alert" }, announcement(), tableReadyNotice(), notices),
  );
}

function announcement() {
  if (!session.announcement) return null;
  const dismiss = () => {
    session.announcement = "";
    redraw();
  };
  const close = button(icon("close"), dismiss, { look: "bare", "aria-label": text.dismiss });
  return h("p.notice.announcement", h("bdi", session.announcement), close);
}

function connectionBanner() {
  const { view, isBusy, isSlow } = session;
  const { connecting, reconnecting, slow, silent, queued } = text.connection;
  if (!isOffline()) return (isSlow || isSilent()) && h("p.banner", isBusy ? slow : silent);
  if (!view) return h("p.banner", connecting);
  return h(
    "p.banner",
    h("b", text.sentences(reconnecting, isBusy && queued)),
    " ",
    absenceText(view),
  );
}
