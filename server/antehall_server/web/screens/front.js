/** @import { RoomInfo } from "../state/api.js" */
/** @import { SavedGame } from "../state/saved-games.js" */

import { cardArt } from "../art/card.js";
import { itemArt } from "../art/item.js";
import { actionButton, button } from "../components/button.js";
import { codeForm } from "../components/code-form.js";
import { nameField } from "../components/name-field.js";
import { playerName } from "../components/player.js";
import { openCreate } from "../dialogs/create.js";
import { h } from "../lib/dom.js";
import { formatMoney } from "../lib/format.js";
import { lazy } from "../lib/lazy.js";
import { urlOf } from "../lib/paths.js";
import { redraw } from "../lib/redraw.js";
import { gameWords } from "../lib/variants.js";
import { graceText } from "../state/absence.js";
import { openAccount } from "../state/account.js";
import { publicRooms, roomInfo } from "../state/api.js";
import { lookUp } from "../state/catalog.js";
import { openDialog } from "../state/dialog.js";
import { unansweredMoves } from "../state/moves.js";
import { findMatch } from "../state/quick-match.js";
import { createRoom, join } from "../state/rooms.js";
import { forgetGame, savedGames, savedPlayerId, savedUsername } from "../state/saved-games.js";
import { language, text } from "../text/index.js";
import { tournamentsPanel } from "../tournaments/links.js";

const MATCH_MODES = /** @type {const} */ (["classic", "versus"]);
const dayAndTime = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

const daily = lazy(() => import("../daily/panel.js"), "daily");

export function front() {
  const saved = savedGames().filter((game) => !game.isOver);
  const listed = publicRooms().filter(({ room }) => !saved.some((game) => game.room === room));
  return h(
    "main.front",
    h("div.hero", heroArt(), h("h1", "Antehall"), h("p", text.front.tagline)),
    h(
      "div.front-panels",
      saved.length > 0 &&
        h("section.panel", h("h2", text.front.saved), h("ul.rooms", saved.map(savedGame))),
      h(
        "div.panel",
        nameField(),
        h(
          "div.start-run",
          actionButton(text.front.startRun, () => createRoom("run"), { look: "gold" }),
          button(text.front.runOptions, () => openCreate("run")),
        ),
        h(
          "div.buttons",
          button(text.front.createRoom, () => openDialog("create")),
          button(text.houseRules.challenges, () => openDialog("challenges")),
        ),
        h(
          "div.quick-match",
          { role: "group", "aria-label": text.match.title },
          h("span.muted", text.match.title),
          MATCH_MODES.map((mode) => actionButton(text.modes[mode].name, () => findMatch(mode))),
        ),
        codeForm(),
        button(savedUsername() ? text.account.title : text.account.invite, openAccount),
      ),
      h(
        "nav.buttons",
        savedPlayerId() &&
          h("a.button.plain", { href: urlOf(`/p/${savedPlayerId()}`) }, text.front.myProfile),
        h("a.button.plain", { href: urlOf("/leaderboard") }, text.front.leaderboard),
        h("a.button.plain", { href: urlOf("/collection") }, text.items.collection),
      ),
    ),
    h(
      "div.front-panels.happening",
      daily()?.dailyPanel(),
      tournamentsPanel(),
      h(
        "section.panel",
        { key: "rooms" },
        h("h2", text.front.publicRooms),
        listed.length
          ? h("ul.rooms", listed.map(publicRoom))
          : h("p.muted", text.front.noPublicRooms),
      ),
    ),
  );
}

function heroArt() {
  const tiles = [
    cardArt("AS"),
    cardArt("KH"),
    itemArt({ kind: "joker", key: "joker" }),
    itemArt({ kind: "tarot", key: "the_star" }),
    itemArt({ kind: "planet", key: "saturn" }),
  ];
  const fanned = tiles.map((tile, place) => h("span", { vars: { offset: place - 2 } }, tile));
  return h("div.hero-art", { "aria-hidden": true }, fanned);
}

/** @param {SavedGame} game */
function savedGame(game) {
  const { room, mode, daily, challenge, graceSeconds } = game;
  const info = roomInfo(room, { keepFresh: Boolean(graceSeconds) });
  const { front: words } = text;
  const remove = () => {
    forgetGame(room);
    redraw();
  };
  let [note, label] = [unansweredMoves(room).length > 0 && words.moveWaits, words.resume];
  const goesOn = graceSeconds && info?.gameStatus === "playing" && info.connected > 0;
  if (goesOn)
    [note, label] = [text.sentences(words.goesOn, graceText(mode, graceSeconds)), words.goBack];
  if (info?.gameStatus === "finished") [note, label] = [words.endedAway, text.results.title];
  if (info === null) note = words.expired;
  const { name } = challenge ? lookUp("challenges", challenge) : gameWords(mode, { ...info, daily });
  return h(
    "li",
    { key: room, "data-room": room },
    h(
      "div",
      h("b", name),
      savedDetails(game),
      note && h("small.warning", note),
    ),
    info === null ? button(words.remove, remove) : actionButton(label, () => join(room)),
  );
}

/**
 * Enough to tell one saved game from another.
 * @param {SavedGame} game
 */
function savedDetails({ room, ante, blind, deck, stake, money, jokers = [], others = [], savedAt }) {
  const lines = [
    [
      ante !== undefined && text.blinds.ante(ante),
      blind && text.blinds.shortNames[blind],
      money !== undefined && formatMoney(money),
      deck && lookUp("decks", deck).name,
      stake && lookUp("stakes", stake).name,
    ],
    [...others, ...jokers.map((key) => lookUp("jokers", key).name)],
    [savedAt && dayAndTime.format(savedAt), room],
  ];
  return lines
    .map((parts) => parts.filter(Boolean).join(" · "))
    .map((line) => line && h("small.saved-detail", { tip: () => line }, line));
}

/** @param {RoomInfo} info */
function publicRoom({
  room,
  mode,
  variant,
  gameStatus,
  hostName = "",
  players,
  seats,
  freeSeats = seats - players,
}) {
  const game = gameWords(mode, { variant }).name;
  const isWaiting = gameStatus === "waiting";
  const spectate = !isWaiting || freeSeats === 0;
  const state = isWaiting ? text.front.seats(seats - freeSeats, seats) : text.front.underWay;
  return h(
    "li",
    { key: room, "data-room": room },
    h("div", playerName({ name: hostName }), h("small", `${game} · ${state}`)),
    actionButton(text.invitation[spectate ? "watch" : "join"], () => join(room, { spectate })),
  );
}
