/** The whole page: which screen and which dialog belong to the present state. */

import { statusMessages } from "../components/status.js";
import { openedDialog } from "../dialogs/index.js";
import { h } from "../lib/dom.js";
import { currentPath } from "../lib/paths.js";
import { turnOf } from "../lib/players.js";
import { roomInAddress } from "../lib/room-code.js";
import { announcements } from "../state/notices.js";
import { isCovering } from "../state/presentation.js";
import { quickMatch } from "../state/quick-match.js";
import { session } from "../state/session.js";
import { settings } from "../state/settings.js";
import { tableCode } from "../table/loading.js";
import { text } from "../text/index.js";
import { tournamentLobby } from "../tournaments/links.js";
import { front } from "./front.js";
import { invitation, notFound, resuming } from "./invitation.js";
import { lobby } from "./lobby.js";
import { otherTab } from "./other-tab.js";
import { routedScreen, routedView } from "./routes.js";
import { searching } from "./searching.js";
import { topBar } from "./top-bar.js";

export function app() {
  const view = isInOtherTab() ? null : session.view;
  if (session.client) tableCode();
  const dialog = !isInOtherTab() && openedDialog(view, view ?? routedView());
  const isBusy = session.isBusy || Boolean(view && !tableCode());
  return h(
    "div.app",
    { class: { "has-four-colours": settings.fourColours }, "aria-busy": isBusy },
    topBar(view),
    screen(),
    dialog || statusMessages(),
    h(
      "div.visually-hidden",
      { role: "log", "aria-live": "polite" },
      announcements.map(({ id, message }) => h("p", { key: id }, message)),
    ),
  );
}

/** Changes whenever the controls on screen come to mean something else. */
export function screenName() {
  const { view } = session;
  if (!view || isInOtherTab()) return `${currentPath()} ${quickMatch.mode}`;
  // In a lobby, each player who comes or goes moves the buttons below the seats.
  if (view.gameStatus === "waiting")
    return String([view.room, view.host, Object.keys(view.players)]);
  return `${turnOf(view)} ${isCovering(view)}`;
}

function isInOtherTab() {
  return session.client?.status === "replaced";
}

function screen() {
  const { view } = session;
  if (view && isInOtherTab()) return otherTab(view);
  if (view && view.gameStatus !== "waiting") return tableCode()?.table(view) ?? resuming();
  if (view?.tournament) return tournamentLobby(view);
  // A room for one starts in a moment, and its lobby would only flash by.
  if (view) return view.options.seats === 1 && session.isBusy ? h("main") : lobby(view);
  if (quickMatch.mode) return searching(quickMatch.mode);
  const room = roomInAddress();
  if (room) return invitation(room);
  if (currentPath() === "/") return front();
  return routedScreen() ?? notFound(text.invitation.noPage);
}
