/** A finished game's summary, in the results and at the address of its replay. */

/** @import { GameSummary, PlayerSummary } from "../client/protocol.js" */
/** @import { Item, View } from "../client/types.js" */

import { cardArt } from "../art/card.js";
import { icon } from "../art/icons.js";
import { itemArt } from "../art/item.js";
import { Refusal } from "../client/index.js";
import { button } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { cardName, itemDetails, itemName } from "../components/describe.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { refusalText } from "../state/notices.js";
import { text } from "../text/index.js";
import { chart } from "./chart.js";
import { cause, figures, gameName, setting } from "./facts.js";
import { words } from "./words.js";

/** @type {{ room?: string, summary?: GameSummary, refusal?: Refusal, chosen?: string }} */
let loaded = {};

/**
 * @param {View} view Of the finished game. Its own player is shown first, or else the winner.
 * @param {() => Promise<GameSummary>} load
 */
export function summaryCard(view, load) {
  if (loaded.room !== view.room) fetchSummary(view.room, load);
  const { summary, refusal, chosen = view.you?.playerId } = loaded;
  if (refusal) {
    const retry = button(words.retry, () => fetchSummary(view.room, load));
    return h("div.summary-note", h("p.muted", words.failed, " ", refusalText(refusal)), retry);
  }
  if (!summary) return h("div.summary-note", { role: "status" }, h("p.muted", words.loading));

  const player = summary.players.find(({ playerId }) => playerId === chosen) ?? summary.players[0];
  const { name, startingDeck: deck = summary.deck } = view.players[player.playerId];
  const about = setting({ ...summary, deck }, player, gameName(view));
  const card = { name, about, summary, player };
  const savePicture = async () => (await import("./picture.js")).savePicture(card, view.room);
  return h(
    "section.summary",
    { "aria-label": words.title },
    summary.players.length > 1 && playerChoice(view, summary, player),
    h("div", h("p.cause", cause(player)), h("p.muted", about)),
    player.jokers.length > 0 && h("div.final-jokers", player.jokers.map(finalJoker)),
    chart(player.rounds),
    bestHand(player),
    h(
      "dl.figures",
      figures(summary, player).map(([label, value]) => h("div", h("dt", label), h("dd", value))),
    ),
    // Both name a boss or show jokers, which others with the same seed have yet to meet.
    !view.secretUntil &&
      h(
        "div.sharing",
        copyField(sharedText(view, name, about, player), words.share),
        button([icon("download"), words.savePicture], savePicture),
      ),
  );
}

/**
 * @param {string} room
 * @param {() => Promise<GameSummary>} load
 */
async function fetchSummary(room, load) {
  /** @type {typeof loaded} */
  const request = (loaded = { room });
  redraw();
  try {
    request.summary = await load();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    request.refusal = error;
  }
  redraw();
}

/**
 * @param {View} view
 * @param {GameSummary} summary
 * @param {PlayerSummary} shown
 */
function playerChoice(view, { players }, shown) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    loaded.chosen = target.value;
    redraw();
  };
  const options = players.map(({ playerId: value }) =>
    h("option", { value, selected: value === shown.playerId }, view.players[value].name),
  );
  return h("select", { "aria-label": words.whose, onchange }, options);
}

/** @param {Item} joker */
function finalJoker(joker) {
  const named = { role: "img", tabindex: 0, "aria-label": itemName(joker) };
  return h("span", { ...named, tip: () => itemDetails(joker) }, itemArt(joker));
}

/** @param {PlayerSummary} player */
function bestHand({ bestHand: best }) {
  if (!best) return null;
  const named = { role: "img", "aria-label": best.cards.map((card) => cardName(card)).join(", ") };
  const cards = best.cards.map((card) => cardArt(card));
  return h(
    "div.best-hand",
    h("div", named, cards),
    h(
      "p",
      h("small", `${words.bestHand} · ${text.hands[best.cardType]}`),
      h("b", formatNumber(best.score)),
    ),
  );
}

/**
 * @param {View} view
 * @param {string} name
 * @param {string} about
 * @param {PlayerSummary} player
 */
function sharedText({ gameId }, name, about, player) {
  const { bestHand: best, seat } = player;
  const parts = [
    `Antehall · ${name} · ${about} —`,
    cause(player),
    best && words.best(text.hands[best.cardType], formatNumber(best.score)),
    gameId && urlOf(`/g/${gameId}?seat=${seat}&summary`),
  ];
  return parts.filter(Boolean).join(" ");
}
