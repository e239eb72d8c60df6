/** The visitor's own part in a tournament: entering, their table, and withdrawing. */

/** @import { Content } from "../lib/dom.js" */
/** @import { Entrant, Tournament } from "./data.js" */

import { actionButton, button } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { nameField } from "../components/name-field.js";
import { notifyChoice } from "../components/notify-choice.js";
import { h } from "../lib/dom.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { urlOf } from "../lib/paths.js";
import { join } from "../state/rooms.js";
import { savedGames, savedPlayerId } from "../state/saved-games.js";
import { session } from "../state/session.js";
import { text } from "../text/index.js";
import { change } from "./data.js";
import { countdown } from "./parts.js";
import { askToWithdraw } from "./questions.js";
import { words } from "./words.js";

/** @param {Tournament} tournament */
export function entryPanel(tournament) {
  const { tournamentId, byId, status } = tournament;
  const mine = byId.get(savedPlayerId());
  const link = status === "open" ? text.lobby.link : { ...text.lobby.link, label: words.link };
  return h(
    "section.panel",
    DEFAULT_FOCUS,
    mine ? myPart(tournament, mine) : invitation(tournament),
    copyField(urlOf(`/t/${tournamentId}`), link),
  );
}

/** @param {Tournament} tournament */
function invitation({ tournamentId, canEnter, status, entrants, maxPlayers }) {
  if (status === "finished") return null;
  if (!canEnter) return h("p.muted", entrants >= maxPlayers ? words.full : words.closed);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    change((tournaments) => tournaments.enter(tournamentId));
  };
  return h(
    "form",
    { onsubmit },
    h("h2", words.invited),
    status === "playing" && h("p.muted", words.lateEntry),
    nameField(),
    h("button.button.gold", { type: "submit", "aria-disabled": session.isBusy }, words.enter),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Entrant} mine
 * @returns {Content}
 */
function myPart(tournament, mine) {
  const { tournamentId, status, system, entrants, round, rounds } = tournament;
  if (status === "finished") return h("h2", words.myPlace(mine.rank, entrants));
  if (mine.status !== "active") {
    const isWithdrawn = mine.status === "withdrawn";
    const mayReturn = isWithdrawn && system === "swiss" && round !== rounds;
    const enter = () => change((tournaments) => tournaments.enter(tournamentId));
    return [
      h("h2", words.myStatus[mine.status]),
      isWithdrawn && h("p.muted", words.withdrawnWhy),
      mayReturn && actionButton(words.again, enter, { look: "gold" }),
    ];
  }
  const withdraw = button(words.withdraw, () => askToWithdraw(tournament), { look: "bare" });
  const waiting = [h("h2", words.entered), nextStep(tournament), notifyChoice()];
  return [myTable(tournament, mine) ?? waiting, withdraw];
}

/**
 * @param {Tournament} tournament
 * @param {Entrant} mine
 */
function myTable({ tables, noShowDeadline }, mine) {
  const table = tables.find(({ players }) => players.includes(mine.playerId));
  const isDone = savedGames().some(({ room, isOver }) => room === table?.room && isOver);
  if (!table || table.status === "finished" || isDone) return null;
  const deadline = table.status === "waiting" && noShowDeadline;
  return [
    h("h2", words.tableReady),
    deadline && h("p", words.forfeitIn, " ", countdown(deadline)),
    actionButton(words.goToTable, () => join(table.room), { look: "gold" }),
  ];
}

/** @param {Tournament} tournament */
function nextStep({ byes, round, rounds, noShowSeconds }) {
  const hasBye = byes.some(({ playerId }) => playerId === savedPlayerId());
  const next = round === rounds ? words.lastRound : words.stayHere(text.duration(noShowSeconds));
  return h("p.muted", text.sentences(hasBye && words.myBye, next));
}
