/** Wires the page together. */

import "./elements/countdown.js";
import "./elements/modal.js";
import "./elements/row.js";
import { Tooltip } from "./elements/tooltip.js";
import { patch } from "./lib/dom.js";
import { guardInput, noteScreen } from "./lib/input-guard.js";
import { listenForShortcuts, preserveFocus } from "./lib/keyboard.js";
import { onRedraw, redraw } from "./lib/redraw.js";
import { storageKey } from "./lib/storage.js";
import { app, screenName } from "./screens/app.js";
import { offerLinkCode } from "./state/account.js";
import { useMods } from "./state/catalog.js";
import { restoreUnsentChat, updateChat } from "./state/chat.js";
import { openSharedRules, updateDialog } from "./state/dialog.js";
import { escape } from "./state/escape.js";
import { reportAbsence, reportEvents } from "./state/event-messages.js";
import { updateGameCall } from "./state/game-calls.js";
import { sortHandForCatalog, updateHand } from "./state/hand.js";
import { refreshObstacles, updateItems } from "./state/items.js";
import { catchBackIfNeeded, listenForNavigation } from "./state/navigation.js";
import { presentation } from "./state/presentation.js";
import { resumeSearch, updateQuickMatch } from "./state/quick-match.js";
import { loseRoom, noteKicks, resume, updateAddress } from "./state/rooms.js";
import { saveGame } from "./state/saved-games.js";
import { noteSeenCards } from "./state/seen-cards.js";
import { followOtherTabs, onRoomLost, onView, session, wake } from "./state/session.js";
import { updatePresentation } from "./table/loading.js";
import { language, text } from "./text/index.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const tooltip = document.body.appendChild(new Tooltip());
document.documentElement.lang = language;
// Chat apps that share a link from their own browser read its preview off the page.
document.querySelector("meta[name=description]")?.setAttribute("content", text.front.tagline);

onView(reportAbsence, saveGame, updateAddress, noteKicks, updateDialog, updateQuickMatch, updateChat);
onView(updatePresentation, updateHand, noteSeenCards, updateItems, reportEvents);
onView(updateGameCall);
onRoomLost(loseRoom);
onRedraw(() => useMods(session.view?.options.mods));
onRedraw(sortHandForCatalog);
onRedraw(() => preserveFocus(() => patch(root, app())));
onRedraw(() => {
  noteScreen(screenName(), (session.isBusy && !session.isSlow) || presentation.wasHurried);
  presentation.wasHurried = false;
});
onRedraw(catchBackIfNeeded);
onRedraw(() => tooltip.refresh());
onRedraw(refreshObstacles);

guardInput();
listenForShortcuts();
listenForNavigation();
document.addEventListener("keydown", escape);

// A locked phone's socket may have died without a word.
document.addEventListener("visibilitychange", () => document.hidden || wake());
window.addEventListener("pageshow", wake);
window.addEventListener("online", wake);
window.addEventListener("storage", ({ key }) => key === storageKey("token") && followOtherTabs());
window.addEventListener("hashchange", offerLinkCode);
window.addEventListener("hashchange", ({ newURL }) => openSharedRules(newURL));

resume();
resumeSearch();
restoreUnsentChat();
offerLinkCode();
openSharedRules(location.href);
redraw();
