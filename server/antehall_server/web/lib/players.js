/** @import { Player, View } from "../client/types.js" */
/** @typedef {Player & { id: string }} SeatedPlayer */

import { text } from "../text/index.js";

/** The names that the server makes up for bots and for guests. */
const MADE_UP = /^(?:(Easy|Hard) Bot|Guest) (\d+|[\dA-Z]{4})$/;
/** What draws nothing, and a tag that was typed in to pass for somebody else's. */
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]|#\w{4}$/gu;

/**
 * A name that nobody chose is put into the page's language. Any other stays as it was typed.
 * @param {{ name: string, username?: string }} player
 */
export function shownName({ name, username }) {
  const [, level, number] = (!username && MADE_UP.exec(name)) || [];
  return number ? `${text.players.madeUp[level ?? "Guest"]} ${number}` : name;
}

/**
 * A view as the page shows it. With `hiddenScores`, only `you` has the player's own score.
 * @param {View} view
 */
export function asShown(view) {
  const { playerId = "", hiddenScore } = view.you ?? {};
  if (!hiddenScore) return tellNamesApart(view);
  const own = { ...view.players[playerId], ...hiddenScore, scoreHidden: false };
  return tellNamesApart({ ...view, players: { ...view.players, [playerId]: own } });
}

/**
 * Players whose names look alike get the end of their id added, as `tag`. Accounts keep theirs.
 * @template {{ id: string, name: string, username?: string }} P
 * @param {P[]} players
 * @returns {(P & { tag?: string })[]}
 */
export function withNamesApart(players) {
  const looks = players.map((player) =>
    shownName(player).normalize("NFKC").toLowerCase().replace(UNSEEN, ""),
  );
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const look of looks) counts.set(look, (counts.get(look) ?? 0) + 1);
  return players.map((player, place) => {
    const [name, tag] = [shownName(player), ` #${player.id.slice(-4).toUpperCase()}`];
    const needsTag = counts.get(looks[place]) !== 1 && !player.username;
    return needsTag ? { ...player, name: name + tag, tag } : { ...player, name };
  });
}

/**
 * @param {View} view
 * @returns {View}
 */
function tellNamesApart(view) {
  const tagged = withNamesApart(everyone(view)).flatMap(({ id, ...player }) =>
    player.name === view.players[id].name ? [] : [[id, player]],
  );
  if (!tagged.length) return view;
  return { ...view, players: { ...view.players, ...Object.fromEntries(tagged) } };
}

/**
 * @param {View} view
 * @returns {SeatedPlayer[]} In the order of their seats.
 */
export function everyone(view) {
  return Object.entries(view.players)
    .map(([id, player]) => ({ ...player, id }))
    .sort((one, other) => one.seat - other.seat);
}

/**
 * @param {View} view
 * @returns {Player | undefined} Nobody, for a spectator.
 */
export function me(view) {
  return view.you && view.players[view.you.playerId];
}

/**
 * Names the decision that the player faces. It changes with any move that the server could make
 * for them.
 * @param {View} view
 */
export function turnOf(view) {
  const { phase, ante, blind, playsLeft, discardsLeft, gameOver } = me(view) ?? {};
  const pack = view.you?.pack?.[0]?.item;
  const stage = [view.room, view.gameStatus, gameOver, ante, blind, phase];
  return String([...stage, playsLeft, discardsLeft, pack]);
}

/**
 * Whether the room would take this command from us now.
 * @param {View} view
 * @param {string} type
 */
export function isLegal(view, type) {
  return view.you?.legal.includes(type) ?? false;
}

/**
 * In versus, someone with no lives may still win, if every rival goes out at an earlier point.
 * @param {Player} player
 */
export function awaitsResult({ lives, gameOver }) {
  return lives === 0 && !gameOver;
}

/**
 * Whether they have no more moves to make, even if their result is not known yet.
 * @param {Player} player
 */
export function isOut(player) {
  return player.gameOver || awaitsResult(player);
}

/**
 * Everyone but us, be they rivals or teammates.
 * @param {View} view
 */
export function rivalsOf(view) {
  return everyone(view).filter(({ id }) => id !== view.you?.playerId);
}

/**
 * The phase `waiting` is both for one who is ready for a blind and for one who is out of hands.
 * @param {Player} player
 */
export function isInRound({ phase = "playing", playsLeft }) {
  return phase === "playing" || (phase === "waiting" && playsLeft === 0);
}
