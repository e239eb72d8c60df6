/** @import { View } from "../client/types.js" */
/** @import { SeatedPlayer } from "../lib/players.js" */

import { icon } from "../art/icons.js";
import { actionButton, button, iconButton } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { entryDetails, ruleText } from "../components/describe.js";
import { houseRulesButton } from "../components/house-rules-button.js";
import { avatar, badges, handicapText, profileLink, ratedNote } from "../components/player.js";
import { roomOptions } from "../components/room-options.js";
import { h } from "../lib/dom.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { everyone, isLegal, me } from "../lib/players.js";
import { invitationLink } from "../lib/room-code.js";
import { gameWords } from "../lib/variants.js";
import { chatBox } from "../multiplayer/chat.js";
import { entries, lookUp } from "../state/catalog.js";
import { openDialog } from "../state/dialog.js";
import { showRefusal } from "../state/notices.js";
import { join, joining, leave } from "../state/rooms.js";
import { hostMay, isHost, send, sendAction } from "../state/session.js";
import { text } from "../text/index.js";

const BOT_LEVELS = /** @type {const} */ (["easy", "hard"]);

/** @param {View} view */
export function lobby(view) {
  const players = everyone(view);
  const emptyCount = view.options.seats - players.length;
  const game = gameWords(view.mode, view.options);
  const ruleButtons = [
    hostMay(view, "setOptions") && button(text.lobby.options, () => openDialog("options")),
    houseRulesButton(view),
  ];
  return h(
    "main.lobby",
    h(
      "div.lobby-panels",
      h(
        "div.panel",
        h("h1", game.name, h("span.code.large", view.room)),
        h("p.muted", game.text),
        ratedNote(view),
        copyField(invitationLink(view.room), text.lobby.link),
        roomOptions(view),
        ruleButtons.some(Boolean) && h("div.buttons", ruleButtons),
      ),
      h(
        "section.panel.seating",
        DEFAULT_FOCUS,
        h("h2", text.lobby.seats),
        isLegal(view, "chooseDeck") && deckChoice(view),
        h(
          "ul.seats",
          players.map((player) => seat(view, player)),
          emptyCount > 0 && emptySeats(view, emptyCount),
        ),
        isHost(view) && hostSeatButton(view, emptyCount),
      ),
      h("section.panel", h("h2", text.chat.title), chatBox(view)),
    ),
    h(
      "div.buttons",
      actionButton(text.lobby.leave, () => leave(view)),
      nextStep(view, emptyCount),
    ),
  );
}

/**
 * @param {View} view
 * @param {SeatedPlayer} player
 */
export function seat(view, player) {
  const { id, name, handicap, startingDeck = view.options.deck } = player;
  const deck = view.options.ownDecks && startingDeck;
  return h(
    "li.seat",
    { key: id },
    avatar(player),
    h(
      "div.seated",
      h("div.player-label", profileLink(player), badges(view, player)),
      deck && h("small", { tip: () => entryDetails("decks", deck) }, lookUp("decks", deck).name),
      handicap && h("small.seat-handicap", handicapText(handicap)),
    ),
    hostMay(view, "setHandicap") &&
      view.options.seats > 1 &&
      iconButton("scales", text.handicap.set(name), () => openDialog("handicap", id)),
    hostMay(view, "kick") &&
      id !== view.host &&
      iconButton("close", text.lobby.kick(name), () => openDialog("kick", id)),
  );
}

/** @param {View} view */
export function deckChoice(view) {
  const current = lookUp("decks", me(view)?.startingDeck ?? view.options.deck);
  const options = entries("decks").map(({ key, name }) => {
    const selected = key === current.key;
    return h("option", { key: `${key} ${selected}`, value: key, selected }, name);
  });
  // Arrow keys change it faster than an action is answered, and the last change must count.
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    send("chooseDeck", { deck: target.value }).catch(showRefusal);
  return h(
    "div.field",
    h("label.field", h("span", text.lobby.yourDeck), h("select", { onchange }, options)),
    h("small", ruleText(current)),
  );
}

/**
 * @param {View} view
 * @param {number} count Of the seats that nobody sits in, the kept ones included.
 */
function emptySeats(view, count) {
  const { keptSeats = 0, keptUntil } = view;
  const bots = BOT_LEVELS.map((level) =>
    actionButton([icon("plus"), text.lobby.bots[level]], () => sendAction("addBot", { level }), {
      look: "bare",
    }),
  );
  const addBot = hostMay(view, "addBot") && h("div.inline", bots);
  const keptFor = h("ah-countdown", { until: keptUntil, role: "timer" });
  const free = count - keptSeats;
  return [
    keptSeats > 0 &&
      h(
        "li.seat.is-empty",
        { key: "kept" },
        h("p", text.lobby.keptSeats(keptSeats), " ", keptFor),
        !free && addBot,
      ),
    free > 0 && h("li.seat.is-empty", text.lobby.freeSeats(free), addBot),
  ];
}

/**
 * @param {View} view
 * @param {number} emptyCount
 */
function nextStep(view, emptyCount) {
  if (view.startsAt) {
    return h(
      "p",
      text.match.startsIn,
      " ",
      h("ah-countdown", { until: view.startsAt, role: "timer" }),
    );
  }
  if (!view.you && !isHost(view)) {
    const { KICKED, ROOM_FULL } = text.refusals;
    const disabledReason = joining.kickedFrom === view.room ? KICKED : !emptyCount && ROOM_FULL;
    return actionButton(text.lobby.sit, () => join(view.room), { look: "gold", disabledReason });
  }
  if (!isHost(view)) return h("p.muted", text.lobby.waitingForHost);
  return actionButton(text.lobby.start, () => sendAction("startGame"), {
    look: "gold",
    disabledReason: !hostMay(view, "startGame") && text.lobby.needsMore,
  });
}

/**
 * @param {View} view
 * @param {number} emptyCount
 */
function hostSeatButton(view, emptyCount) {
  if (!view.you) return emptyCount > 0 && actionButton(text.lobby.sit, () => join(view.room));
  // The host of a quick match, who has no say, can do neither of these.
  const hasSay = isLegal(view, "addBot") || isLegal(view, "startGame");
  const leaveSeat = () => sendAction("leaveSeat");
  return hasSay && actionButton(text.lobby.leaveSeat, leaveSeat, { look: "bare" });
}
