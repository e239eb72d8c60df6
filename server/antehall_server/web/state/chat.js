/** What has been said in this room lately, and what the player is writing. */

/** @import { ChatLine, GameEvent, View } from "../client/types.js" */
/** @typedef {{ id: number, playerId: string, name: string, seat?: number, text: string }} Message */

import { redraw } from "../lib/redraw.js";
import { stored } from "../lib/storage.js";
import { text } from "../text/index.js";
import { dialog } from "./dialog.js";
import { announce, showFeedback, showNews, showRefusal } from "./notices.js";
import { isOffline, send, session } from "./session.js";
import { playSound } from "./sound.js";

const IGNORED_KEPT = 200;
const BUBBLE_MS = 6000;
/** For this long after touching the field, a player counts as typing even if it is empty. */
const TYPING_MS = 5000;

const unsent = stored(
  "chat",
  { draft: "", sending: /** @type {string[]} */ ([]) },
  "sessionStorage",
);

const ignored = stored("ignored", /** @type {string[]} */ ([]));

export const chat = {
  /** @type {Message[]} */
  messages: [],
  /** @type {Message | undefined} The newest, for as long as it shows beside its speaker. */
  fresh: undefined,
  hasUnread: false,
  /** What is in the field. It outlives the field, the screen and a reload. */
  draft: unsent.get().draft,
  /** The player's messages that the server has not confirmed yet. */
  sending: unsent.get().sending,
};

/** @type {number | undefined} */
let timer;
let lastId = 0;
/** @type {WeakMap<ChatLine, number>} */
const ids = new WeakMap();
let touchedAt = -Infinity;

/**
 * @param {View | null} view
 * @param {GameEvent[]} events
 * @param {View | null} previous
 */
export function updateChat(view, events, previous) {
  if (view?.room !== previous?.room) Object.assign(chat, { fresh: undefined, hasUnread: false });
  chat.messages = (session.client?.recentChat ?? []).map((line) => {
    if (!ids.has(line)) ids.set(line, ++lastId);
    // The speaker may have left.
    return { ...line, ...view?.players[line.playerId], id: ids.get(line) ?? 0 };
  });
  // The lobby's field goes when the game starts, so the typing goes on in the dialog's.
  if (previous?.gameStatus === "waiting" && view?.gameStatus === "playing" && isTyping()) {
    dialog.open = "chat";
  }
  for (const event of events) {
    if (view && event.type === "chat") receive(view, event.playerId, event.text);
  }
}

/** @param {string} playerId */
export function isIgnored(playerId) {
  return ignored.get().includes(playerId);
}

/** @param {string} playerId Whose messages are hidden from this player alone, in every room. */
export function toggleIgnored(playerId) {
  const others = ignored.get().filter((id) => id !== playerId);
  ignored.set(isIgnored(playerId) ? others : [...others, playerId].slice(-IGNORED_KEPT));
  chat.fresh = undefined;
  redraw();
}

/** @param {string} draft */
export function setDraft(draft) {
  touchedAt = performance.now();
  store(draft, chat.sending);
}

export async function sendDraft() {
  const message = chat.draft.trim();
  if (!message) return;
  if (isOffline()) return showFeedback(text.chat.offline);
  store("", [...chat.sending, message]);
  try {
    await send("chat", { text: message });
    store(chat.draft, chat.sending.slice(1));
  } catch (error) {
    returnToDraft(1);
    showRefusal(error);
  }
}

/** Call it when the page loads. Sending them again unasked could say them twice. */
export function restoreUnsentChat() {
  if (chat.sending.length) returnToDraft(chat.sending.length);
}

/** @param {number} count Of the oldest unconfirmed messages. */
function returnToDraft(count) {
  const parts = [...chat.sending.slice(0, count), chat.draft].filter(Boolean);
  store(parts.join(" "), chat.sending.slice(count));
  showNews(text.chat.returned);
}

/**
 * @param {string} draft
 * @param {string[]} sending
 */
function store(draft, sending) {
  Object.assign(chat, { draft, sending });
  unsent.set({ draft, sending });
  redraw();
}

function isTyping() {
  const hasFocus = document.activeElement?.id === "chat-field";
  return hasFocus && (chat.draft || performance.now() - touchedAt < TYPING_MS);
}

/**
 * @param {View} view
 * @param {string} playerId
 * @param {string} said
 */
function receive(view, playerId, said) {
  if (isIgnored(playerId)) return;
  const player = view.players[playerId];
  if (playerId === view.you?.playerId) return;
  playSound("chat");
  if (view.gameStatus === "waiting" || dialog.open === "chat") return;
  announce(`${player.name}: ${said}`);
  chat.fresh = { ...player, id: ++lastId, playerId, text: said };
  chat.hasUnread = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    chat.fresh = undefined;
    redraw();
  }, BUBBLE_MS);
}
