/** The settlement. */

/** @import { View } from "../client/types.js" */

import { icon } from "../art/icons.js";
import { actionButton } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { modal } from "../components/modal.js";
import { avatar, badges, profileLink } from "../components/player.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { headline, placeOf, resultWord, wasStopped } from "../lib/outcome.js";
import { urlOf } from "../lib/paths.js";
import { me } from "../lib/players.js";
import { sha256 } from "../lib/sha256.js";
import { leave } from "../state/rooms.js";
import { firstSeedHash } from "../state/saved-games.js";
import { session } from "../state/session.js";
import { summaryCode } from "../summary/loading.js";
import { lives, positionLabel } from "../table/rivals.js";
import { text } from "../text/index.js";
import { nextGame } from "./next-game.js";
import { RESULTS_NOTES } from "./results-notes.js";

/** @param {View} view */
export function resultsDialog(view) {
  const { reason } = me(view)?.settlement ?? {};
  const { note, buttons } = nextGame(view);
  const { client } = session;
  const ranking = view.ranking?.map((id) => rankingRow(view, id)) ?? [];
  return modal(
    "results",
    headline(view),
    reason && !me(view)?.won && h("p", text.results.myReason[reason]),
    ranking.length > 1 && !wasStopped(view) && h("ol.ranking", ranking),
    RESULTS_NOTES.map((note) => note(view)),
    view.team && teamResult(view),
    client && summaryCode()?.summaryCard(view, () => client.summary()),
    dealCode(view),
    !view.secretUntil && seedCheck(view),
    note && h("p.status-note", { role: "status" }, note),
    h(
      "div.buttons",
      actionButton(text.home, () => leave(view)),
      !view.secretUntil && replayLinks(view),
      buttons,
    ),
  );
}

/**
 * In an endless game that is won, a settlement has the round that won it.
 * @param {View} view
 */
function teamResult({ players, ranking = [] }) {
  const { finalScore = 0, targetScore = 0 } = players[ranking[0]].settlement ?? {};
  return h("p.muted", text.team.result(formatNumber(finalScore), formatNumber(targetScore)));
}

/** @param {View} view */
function replayLinks(view) {
  const { room, gameId } = view;
  const viewer = { href: urlOf(`/g/${gameId}?seat=${me(view)?.seat ?? 0}`) };
  const file = { href: urlOf(`/api/rooms/${room}/replay`), download: `antehall-${room}.json` };
  return [
    gameId && h("a.button.plain", viewer, icon("eye"), text.results.watch),
    h("a.button.plain", file, icon("download"), text.results.replay),
  ];
}

/** @param {View} view */
function dealCode({ dealCode: code }) {
  const words = text.results.dealCode;
  return (
    code &&
    h(
      "details.deal-code",
      h("summary", words.title),
      h("p.muted", words.text),
      copyField(code, words),
    )
  );
}

/**
 * @param {View} view
 * @param {string} id
 */
function rankingRow(view, id) {
  const player = { ...view.players[id], id };
  const { finalScore = 0, result = "LOSE", reason } = player.settlement ?? {};
  const score = view.team ? player.totalScore : finalScore;
  const hasScored = score > 0 || view.mode === "classic"; // A run may end between rounds.
  return h(
    "li",
    { "data-place": view.team ? undefined : placeOf(view, id) },
    avatar(player),
    h(
      "div.ranked-player",
      h("div.player-label", profileLink(player), badges(view, player)),
      player.ante !== undefined && h("small", positionLabel(player), " ", lives(player)),
      reason &&
        !player.won &&
        id !== view.you?.playerId &&
        h("small.warning", text.results.reason[reason]),
    ),
    hasScored && h("b.final", formatNumber(score)),
    h(`span.result.is-${result}`, resultWord(view, result)),
  );
}

/** @param {View} view */
function seedCheck(view) {
  const [seed, seedHash] = [view.seed ?? "", firstSeedHash(view)];
  const matches = sha256(seed) === seedHash;
  const { seedMatches, seedDiffers } = text.results;
  return h(
    "details.seed-check",
    { class: { "is-mismatch": !matches } },
    h("summary", icon(matches ? "check" : "close"), matches ? seedMatches : seedDiffers),
    h(
      "dl",
      h("dt", text.results.seed),
      h("dd", seed),
      h("dt", text.results.hash),
      h("dd", seedHash),
    ),
    !view.options.seed && !view.sharedSeed && h("p.muted", text.results.seedIsNoDeal),
  );
}
