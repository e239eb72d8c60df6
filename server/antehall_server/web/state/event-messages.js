/** Tells what happens at the table: in notices, in words for screen readers, and in sounds. */

/** @import { GameEvent, Player, View } from "../client/types.js" */

import { formatMoney, formatNumber } from "../lib/format.js";
import { headline } from "../lib/outcome.js";
import { isLegal, turnOf } from "../lib/players.js";
import { text } from "../text/index.js";
import { entries, lookUp } from "./catalog.js";
import { unansweredMoves } from "./moves.js";
import { announce, showNews } from "./notices.js";
import { afterScenes } from "./presentation.js";
import { savedGame } from "./saved-games.js";
import { isOffline } from "./session.js";
import { playSound } from "./sound.js";

/**
 * @param {View | null} view
 * @param {GameEvent[]} events
 * @param {View | null} previous
 */
export function reportEvents(view, events, previous) {
  if (!view || view.room !== previous?.room) return;
  const myId = previous.you?.playerId ?? "";
  for (const event of events) {
    if (!("playerId" in event)) continue;
    if (event.playerId === myId) {
      announceMyMove(event, view);
      // What came of a hand must not be told while it is still being counted.
      afterScenes(() => reportOutcome(event, view, previous));
    } else if (event.playerId in view.players) {
      reportOtherEvent(event, view.players[event.playerId], view.gameStatus === "finished");
    }
  }
  reportSeats(view, previous);
}

/**
 * A page that was away hears no events, so it compares the game with how it last saw it.
 * Call it before the game is saved.
 * @param {View | null} view
 * @param {GameEvent[]} _events
 * @param {View | null} previous
 */
export function reportAbsence(view, _events, previous) {
  if (!view?.you || (view.room === previous?.room && !isOffline())) return;
  const { seq = Infinity, turn, graceSeconds } = savedGame(view.room) ?? {};
  const own = unansweredMoves(view.room).flatMap(({ commands }) => commands).length;
  const wasPlayed = view.you.seq > seq + own && turn !== turnOf(view);
  if (graceSeconds && wasPlayed) showNews(text.absence.played);
}

/**
 * @param {View} view
 * @param {View} previous
 */
function reportSeats({ host = "", players, you, gameStatus }, previous) {
  if (host !== previous.host && host in players && gameStatus !== "finished") {
    showNews(host === you?.playerId ? text.events.youHost : text.events.hosts(players[host].name));
  }
  for (const [id, { bot, name }] of Object.entries(players)) {
    if (!bot && previous.players[id]?.bot && id !== you?.playerId) showNews(text.events.back(name));
  }
}

/**
 * @param {GameEvent} event
 * @param {View} view
 */
function announceMyMove(event, view) {
  switch (event.type) {
    case "handScored": {
      const { cardType = "unknown", baseScore = 0, multiplier = 0, score, playerId } = event;
      const { totalScore, playsLeft } = view.players[playerId];
      announce(
        text.events.scored(
          text.hands[cardType],
          ...[baseScore, multiplier, score].map(formatNumber),
        ),
      );
      if (isLegal(view, "selectCards"))
        announce(text.events.total(formatNumber(totalScore), playsLeft));
      break;
    }
    case "discarded":
      announce(text.events.discarded(event.count, view.players[event.playerId].discardsLeft));
      playSound("discard");
      break;
    case "forcedMove":
      showNews(text.absence.moved);
      break;
    case "kicked":
      showNews(text.refusals.KICKED);
  }
}

/**
 * @param {GameEvent} event
 * @param {View} view
 * @param {View} previous
 */
function reportOutcome(event, view, previous) {
  switch (event.type) {
    case "cashOut":
      announce(text.events.cashedOut(formatMoney(event.total)));
      break;
    case "tagUsed":
      showNews(text.events.tagUsed(lookUp("tags", event.key).name));
      break;
    case "affectedByRival": {
      const items = ["jokers", "tarots", "planets", "spectrals"].flatMap(entries);
      const name = items.find(({ key }) => key === event.key)?.name ?? event.key;
      showNews(text.events.affectedByRival(name));
      break;
    }
    case "jokerDestroyed": {
      const key = previous.you?.jokers?.find(({ item }) => item === event.item)?.key;
      showNews(text.events.jokerGone(key ? lookUp("jokers", key).name : text.items.faceDown));
      break;
    }
    case "lifeLost":
      // A duel's scoreboard says it.
      if (event.cause === "duel") break;
      showNews(text.duel.lifeLost[event.cause]);
      playSound("lose");
      break;
    case "settlement":
      announce(headline(view));
      playSound(event.result === "LOSE" ? "lose" : "win");
  }
}

/**
 * @param {GameEvent} event
 * @param {Player} player
 * @param {boolean} isOver Then the results say how everyone went out.
 */
function reportOtherEvent(event, { name }, isOver) {
  switch (event.type) {
    case "handScored":
      announce(text.events.rivalScored(name, formatNumber(event.score)));
      break;
    case "lifeLost":
      if (event.cause !== "duel") afterScenes(() => showNews(text.events.rivalLostLife(name)));
      break;
    case "forcedMove":
      if (event.reason === "clock") showNews(text.events.movedFor(name));
      break;
    case "botTookSeat":
      showNews(text.events.botTookSeat(name));
      break;
    case "settlement":
      // Finishing an endless game that is won counts as resigning.
      if (event.reason && event.result !== "WIN" && !isOver)
        showNews(text.events.out[event.reason](name));
  }
}
