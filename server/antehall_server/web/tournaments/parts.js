/** Small pieces that the tournament's screens share. */

/** @import { Tournament } from "./data.js" */

import { button } from "../components/button.js";
import { profileLink } from "../components/player.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { savedPlayerId } from "../state/saved-games.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

/** @param {number} until On the server's clock. */
export function countdown(until) {
  return h("ah-countdown", { until, role: "timer" });
}

/**
 * A button for each round so far.
 * @param {number} latest
 * @param {number} shown
 * @param {(round: number) => void} choose
 */
export function roundChoices(latest, shown, choose) {
  const buttons = Array.from({ length: latest }, (_, index) => index + 1).map((round) => {
    const state = { "aria-label": words.round(round), "aria-pressed": round === shown };
    const run = () => {
      choose(round);
      redraw();
    };
    return button(round, run, { look: "bare", ...state });
  });
  return h("div.choices", buttons);
}

/**
 * @param {Tournament} tournament
 * @param {string} id
 */
export function entrantLabel({ byId }, id) {
  const you = id === savedPlayerId() && h("span.badge.is-you", text.players.you);
  return h("div.player-label", profileLink({ name: id, ...byId.get(id), id }), you);
}

/**
 * @param {Tournament} tournament
 * @param {string} id
 */
export function nameOf({ byId }, id) {
  return byId.get(id)?.name ?? id;
}
