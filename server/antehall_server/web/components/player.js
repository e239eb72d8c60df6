/** How a player is shown, in the lobby, at the table and in the results. */

/** @import { Handicap, View } from "../client/types.js" */
/** @import { SeatedPlayer } from "../lib/players.js" */

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { formatMoney, formatSigned } from "../lib/format.js";
import { lazy } from "../lib/lazy.js";
import { urlOf } from "../lib/paths.js";
import { shownName } from "../lib/players.js";
import { text } from "../text/index.js";

const ratings = lazy(() => import("../players/in-room.js"), "player-pages");

/** @param {SeatedPlayer} player */
export function avatar({ name, seat, bot }) {
  return h(
    "span.avatar",
    { "data-seat": seat, "aria-hidden": true },
    bot ? icon("bot") : [...name][0],
  );
}

/**
 * `bdi` keeps a right-to-left name from reordering the words around it.
 * The tag and an account's mark stand outside it, so a long name cannot push them out of sight.
 * @param {{ name: string, username?: string, tag?: string }} player
 */
export function playerName({ name, username, tag = "" }) {
  const untagged = name.slice(0, name.length - tag.length);
  const plain = h("bdi.name", shownName({ name: untagged, username }));
  if (!username && !tag) return plain;
  const mark = { role: "img", "aria-label": text.players.account, tip: () => text.players.account };
  const after = username ? h("span.account-mark", mark, icon("check")) : h("small.muted", tag);
  return h("span.full-name", plain, after);
}

/**
 * The name, which opens a person's profile in a tab of its own, so that this one keeps its seat.
 * @param {{ id: string, name: string, username?: string, tag?: string, bot?: boolean }} player
 */
export function profileLink(player) {
  const link = { href: urlOf(`/p/${player.id}`), target: "_blank" };
  return player.bot ? playerName(player) : h("a.profile-link", link, playerName(player));
}

/** @param {View} view */
export function ratedNote(view) {
  return view.rated && ratings()?.ratedNote(view);
}

/**
 * @param {View} view
 * @param {SeatedPlayer} player
 */
export function badges(view, { id, bot, connected, handicap }) {
  return [
    view.rated && ratings()?.ratingInRoom(view, id),
    id === view.you?.playerId && h("span.badge.is-you", text.players.you),
    id === view.host && view.gameStatus === "waiting" && h("span.badge", text.players.host),
    bot && h("span.badge", text.players.bot),
    handicap && view.gameStatus !== "waiting" && handicapMark(handicap),
    !connected && !bot && h("span.badge.is-away", text.players.away),
  ];
}

/** @param {Handicap} handicap */
export function handicapText({ lives, money, hands, discards }) {
  const { amounts } = text.handicap;
  return [
    lives && amounts.lives(formatSigned(lives), Math.abs(lives)),
    money && `${money > 0 ? "+" : ""}${formatMoney(money)}`,
    hands && amounts.hands(formatSigned(hands), Math.abs(hands)),
    discards && amounts.discards(formatSigned(discards), Math.abs(discards)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Handicap} handicap */
function handicapMark(handicap) {
  const label = `${text.handicap.title} ${handicapText(handicap)}`;
  const named = { role: "img", "aria-label": label, tip: () => label };
  return h("span.handicap-mark", named, icon("scales"));
}

/** @param {{ deadline?: number }} player */
export function clock({ deadline }) {
  if (!deadline) return null;
  const countdown = h("ah-countdown", { until: deadline, role: "timer" });
  return h("span.clock", { tip: () => text.players.clock }, icon("clock"), countdown);
}
