/** A player's summary in words and figures, for the page, the picture and the shared text alike. */

/** @import { GameSummary, PlayerSummary, RoundPlayed } from "../client/protocol.js" */
/** @import { View } from "../client/types.js" */

import { blindName } from "../components/describe.js";
import { formatMoney, formatNumber } from "../lib/format.js";
import { gameWords, hasHouseRules } from "../lib/variants.js";
import { lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

/**
 * With what makes it another game than the usual one, so that no shared result hides that.
 * @param {View} view
 */
export function gameName({ mode, options }) {
  const changed = hasHouseRules({ ...options, challenge: undefined }) && text.houseRules.title;
  const challenge = options.challenge && lookUp("challenges", options.challenge).name;
  return [gameWords(mode, options).name, challenge, changed].filter(Boolean).join(" · ");
}

/**
 * The game, its deck and stake, and the player's place in it.
 * @param {GameSummary} summary
 * @param {PlayerSummary} player
 * @param {string} game The name of its mode or variant.
 */
export function setting({ mode, deck, stake, players }, player, game) {
  const hasRivals = players.length > 1 && mode !== "coop";
  return [
    hasRivals && text.results.place(player.place, players.length),
    game,
    deck && lookUp("decks", deck).name,
    stake && lookUp("stakes", stake).name,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * How the game ended.
 * @param {PlayerSummary} player
 */
export function cause({ rounds, reason, result }) {
  const last = rounds.at(-1);
  // Finishing an endless run that is won counts as resigning.
  const why = reason && result !== "WIN" && words.why(text.results.reason[reason]);
  if (!last) return why || "";
  const figures = [last.score, last.target].map(formatNumber);
  const end = last.blind
    ? words.causes[last.outcome](roundName(last), ...figures)
    : words.scored(...figures);
  return text.sentences(end, why);
}

/** @param {RoundPlayed} round */
export function roundName({ blind = "small", boss, duel, ante, target }) {
  return words.round(blindName(blind, { key: boss, duel, target, reward: 0 }), String(ante));
}

/**
 * @param {GameSummary} summary
 * @param {PlayerSummary} player
 * @returns {[name: string, value: string][]}
 */
export function figures({ mode }, { rounds, cardsPlayed, cardsDiscarded, moneySpent }) {
  /** @type {[name: string, value: string][]} */
  const counts = [
    [words.handsPlayed, formatNumber(rounds.flatMap(({ hands }) => hands).length)],
    [words.cardsPlayed, formatNumber(cardsPlayed)],
    [words.cardsDiscarded, formatNumber(cardsDiscarded)],
  ];
  return mode === "classic" ? counts : [...counts, [words.moneySpent, formatMoney(moneySpent)]];
}
