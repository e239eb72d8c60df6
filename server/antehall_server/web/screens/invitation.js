/** What a room's link shows to someone who is not in the room. */

/** @import { Content } from "../lib/dom.js" */
/** @import { RoomInfo } from "../state/api.js" */

import { actionButton, frontPageLink } from "../components/button.js";
import { codeForm } from "../components/code-form.js";
import { nameField } from "../components/name-field.js";
import { playerName } from "../components/player.js";
import { clockOptions } from "../components/room-options.js";
import { h } from "../lib/dom.js";
import { gameWords } from "../lib/variants.js";
import { roomInfo } from "../state/api.js";
import { goToFrontPage } from "../state/navigation.js";
import { refusalText } from "../state/notices.js";
import { join, joining, SEAT_REFUSALS } from "../state/rooms.js";
import { savedToken } from "../state/saved-games.js";
import { text } from "../text/index.js";

/** @param {string} room */
export function invitation(room) {
  const words = text.invitation;
  if (joining.isResuming) return resuming();
  const info = roomInfo(room);
  if (info === null || joining.refusal?.code === "ROOM_NOT_FOUND") {
    return notFound(words.gone, h("p.code.large", room), h("p", text.refusals.ROOM_NOT_FOUND));
  }
  const [title, note] = describe(info);
  const hasStarted = info && info.gameStatus !== "waiting";
  return h(
    "main.centred-screen",
    h(
      "form.panel.arched",
      {
        onsubmit(event) {
          event.preventDefault();
          join(room);
        },
      },
      h("h1", title),
      h("p.code.large", room),
      info && h("p.muted", gameWords(info.mode, info).name, host(info)),
      !hasStarted && [info && clockOptions(info), nameField()],
      note && h("p", { role: "alert" }, note),
      h("div.buttons", hasStarted ? watchActions(info) : joinActions(room, Boolean(note))),
      frontPageLink("button.bare", text.home, goToFrontPage),
    ),
  );
}

export function resuming() {
  return h("main.centred-screen", h("h1.resuming", text.invitation.resuming));
}

/**
 * @param {string} title
 * @param {Content[]} details
 */
export function notFound(title, ...details) {
  const home = frontPageLink("button.gold", text.home, goToFrontPage);
  return h(
    "main.centred-screen",
    h("div.panel.arched", h("h1", title), ...details, codeForm(), home),
  );
}

/**
 * @param {RoomInfo} [info]
 * @returns {[title: string, note?: string]}
 */
function describe(info) {
  const words = text.invitation;
  const refusal = joining.refusal && refusalText(joining.refusal);
  // The server refuses a seat in the same way whether the game is under way or over.
  const isLate = joining.refusal?.code === "GAME_ALREADY_STARTED";
  if (!info) return [words.room, isLate ? words.closed : refusal];
  const { gameStatus, seats, freeSeats, keptSeats, sharedSeed } = info;
  const whyNotWatch = SEAT_REFUSALS.includes(joining.refusal?.code ?? "") ? undefined : refusal;
  if (gameStatus === "finished") return [words.finished, whyNotWatch];
  if (gameStatus === "waiting" && freeSeats) return [words.title, refusal];
  const instead = whyNotWatch ?? (sharedSeed && words.sharedSeed);
  if (gameStatus === "waiting") {
    return [words.full, instead || (keptSeats ? words.seatsKept : text.refusals.ROOM_FULL)];
  }
  const started = instead || (seats === 1 ? words.soloGame : text.refusals.GAME_ALREADY_STARTED);
  return [words.underWay, text.sentences(started, !savedToken() && words.noSeatHere)];
}

/** @param {RoomInfo} info */
function host({ hostName }) {
  return hostName && [" · ", playerName({ name: hostName })];
}

/**
 * A full room may still have this player's own seat, or one that is kept for them.
 * @param {string} room
 * @param {boolean} seemsFull
 */
function joinActions(room, seemsFull) {
  const watch = () => join(room, { spectate: true });
  return [
    h(`button.button.${seemsFull ? "plain" : "gold"}`, { type: "submit" }, text.invitation.join),
    actionButton(text.invitation.watch, watch, { look: seemsFull ? "gold" : "plain" }),
  ];
}

/** @param {RoomInfo} info */
function watchActions({ room, gameStatus }) {
  const { watch, seeResults, mySeat } = text.invitation;
  const isOver = gameStatus === "finished";
  // The token may hold a seat that the list of saved games has lost.
  const mayHaveSeat = !isOver && savedToken() && !joining.refusal;
  return [
    mayHaveSeat && actionButton(mySeat, () => join(room)),
    actionButton(isOver ? seeResults : watch, () => join(room, { spectate: true }), {
      look: "gold",
    }),
  ];
}
