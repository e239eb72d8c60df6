/** Under the chat: hiding somebody's messages from oneself and, for the host, muting them. */

/** @import { View } from "../client/types.js" */
/** @import { SeatedPlayer } from "../lib/players.js" */

import { actionButton, button } from "../components/button.js";
import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { rivalsOf } from "../lib/players.js";
import { isIgnored, toggleIgnored } from "../state/chat.js";
import { isHost, sendAction } from "../state/session.js";
import { text } from "../text/index.js";

/** @param {View} view */
export function mutes(view) {
  const people = rivalsOf(view).filter(({ id }) => id.startsWith("p_"));
  const rows = people.map((player) => row(view, player));
  return rows.length > 0 && h("details.mutes", h("summary", text.chat.mutes), h("ul", rows));
}

/**
 * @param {View} view
 * @param {SeatedPlayer} player
 */
function row(view, player) {
  const { id } = player;
  const { hide, show, mute, unmute, muted } = text.chat;
  const isMuted = view.muted?.includes(id);
  const toggleMute = () => sendAction("mutePlayer", { playerId: id, muted: !isMuted });
  return h(
    "li",
    { key: id },
    h("div.player-label", playerName(player), isMuted && h("span.badge.is-away", muted)),
    button(isIgnored(id) ? show : hide, () => toggleIgnored(id)),
    isHost(view) && actionButton(isMuted ? unmute : mute, toggleMute),
  );
}
