/** `/g/ID`: a recorded game on the ordinary table, with controls to move through it. */

/** @import { View } from "../client/types.js" */
/** @import { RecordedMove } from "./player.js" */

import { icon } from "../art/icons.js";
import { button } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { itemName } from "../components/describe.js";
import { modal } from "../components/modal.js";
import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { everyone, me } from "../lib/players.js";
import { useMods } from "../state/catalog.js";
import { closeDialog, openDialog } from "../state/dialog.js";
import { refusalText } from "../state/notices.js";
import { summaryCode } from "../summary/loading.js";
import { words as summaryWords } from "../summary/words.js";
import { tableCode } from "../table/loading.js";
import { text } from "../text/index.js";
import * as player from "./player.js";
import { replay } from "./player.js";
import { words } from "./words.js";

/** @param {string} gameId */
export function screen(gameId) {
  if (gameId !== replay.gameId) player.openGame(gameId);
  const view = replay.views[replay.position];
  if (replay.refusal) return failure(replay.refusal);
  const code = tableCode();
  if (!code || !view) return h("main.centred-screen", h("h1.resuming", words.loading));
  useMods(view.options.mods);
  return h("div.replay", code.table(view), controls(view));
}

export function dialog() {
  const { gameId, views, refusal } = replay;
  const view = views.at(-1);
  if (!view || refusal || !tableCode()) return null;
  const card = summaryCode()?.summaryCard({ ...view, gameId }, player.loadSummary);
  const watch = button([icon("eye"), text.results.watch], closeDialog, { look: "gold" });
  return modal("results", summaryWords.title, card, h("div.buttons", watch));
}

/** For the dialogs of the deck and the hand types. */
export function shownView() {
  const { views, position } = replay;
  const view = views[position];
  if (!view?.you || view.you.drawn) return view;
  // A classic view does not say which cards have been dealt.
  const drawn = views.slice(0, position + 1).flatMap(({ you }) => you?.hand ?? []);
  return { ...view, you: { ...view.you, drawn } };
}

/** @param {NonNullable<typeof replay.refusal>} refusal */
function failure(refusal) {
  const isGone = refusal.code === "GAME_NOT_FOUND";
  const retry = () => player.chooseSeat(refusal.code === "BAD_MESSAGE" ? 0 : replay.seat);
  return h(
    "main.centred-screen",
    h(
      "div.panel.arched",
      h("h1", isGone ? words.notFound : words.failed),
      h("p", { role: "alert" }, isGone ? words.notFoundWhy : refusalText(refusal)),
      h(
        "div.buttons",
        button(words.retry, retry),
        h("a.button.gold", { href: urlOf("/") }, text.home),
      ),
    ),
  );
}

/** @param {View} view */
function controls(view) {
  const { position, isPlaying, views } = replay;
  const last = views.length - 1;
  return h(
    "section.panel.replay-controls",
    { "aria-label": words.title },
    h(
      "div.replay-buttons",
      control("M16 5L8 12l8 7", words.back, "ArrowLeft", () => player.step(-1)),
      isPlaying
        ? control("M9 5v14M15 5v14", words.pause, "P", player.togglePlaying)
        : control("M7 4l13 8l-13 8Z", words.play, "P", player.togglePlaying),
      control("M8 5l8 7l-8 7", words.forward, "ArrowRight", () => player.step(1)),
    ),
    h("input.replay-timeline", {
      type: "range",
      min: 0,
      max: last,
      liveValue: String(position),
      "aria-label": words.timeline,
      "aria-valuetext": words.position(position, last),
      oninput: (/** @type {any} */ event) => player.goTo(Number(event.target.value)),
    }),
    h("p.replay-caption", { role: "status", "aria-live": isPlaying ? "off" : "polite" }, caption()),
    h(
      "div.replay-choices",
      anteButtons(view),
      seatChoice(view),
      button(summaryWords.title, () => openDialog("ofScreen")),
      details(),
    ),
  );
}

/**
 * @param {string} d The icon's path.
 * @param {string} label
 * @param {string} key
 * @param {() => unknown} run
 */
function control(d, label, key, run) {
  const drawing = h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));
  return button(drawing, run, { "aria-label": label, "aria-keyshortcuts": key });
}

function caption() {
  const { position, views, recording } = replay;
  const move = recording?.moves[position - 1];
  const count = h("small", words.position(position, views.length - 1));
  if (!move) return [count, " ", words.start];
  const who = playerName(views[position].players[move.playerId]);
  return [count, " ", who, " ", describe(move, views[position - 1])];
}

/**
 * @param {RecordedMove} move
 * @param {View} before
 */
function describe({ command, playerId }, { you }) {
  const { jokers = [], consumables = [], shop = [], pack = [] } = you ?? {};
  const known = playerId === you?.playerId ? [...jokers, ...consumables, ...shop, ...pack] : [];
  const item = known.find((each) => each.item === command.item);
  const name = command.action?.trim().toLowerCase() ?? command.type;
  return (words.moves[name] ?? words.moves.other)(item ? itemName(item) : words.anItem);
}

/** @param {View} view */
function anteButtons(view) {
  const antes = player.antes();
  const each = antes.map(([ante, position]) =>
    button(ante, () => player.goTo(position), {
      look: "bare",
      "aria-label": `${text.table.ante} ${ante}`,
      "aria-pressed": me(view)?.ante === ante,
    }),
  );
  const label = h("small", { "aria-hidden": true }, text.table.ante);
  return antes.length > 1 && h("div.replay-antes", label, each);
}

/** @param {View} view */
function seatChoice(view) {
  const players = everyone(view);
  const attributes = {
    "aria-label": words.seat,
    onchange: (/** @type {any} */ event) => player.chooseSeat(Number(event.target.value)),
  };
  const options = players.map(({ seat, name }) =>
    h("option", { value: seat, selected: seat === replay.seat }, `${seat + 1}. ${name}`),
  );
  return players.length > 1 && h("select", attributes, options);
}

function details() {
  const difference = replay.recording?.difference;
  const download = { href: urlOf(`/api/games/${replay.gameId}/replay`), download: "" };
  return h(
    "details.replay-details",
    { class: { warning: difference } },
    h("summary", icon(difference ? "close" : "check"), difference ? words.differs : words.verified),
    h(
      "div.panel",
      h("p", difference ?? words.verifiedMeans),
      copyField(player.momentLink(), words.link),
      h("a.button.plain", download, icon("download"), words.download),
    ),
  );
}
