/** Where the rest of the page shows tournaments. All else in this folder is loaded on first use. */

/** @import { TournamentSummary, View } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */

import { pageLink } from "../components/button.js";
import { h } from "../lib/dom.js";
import { lazy } from "../lib/lazy.js";
import { publicTournaments } from "../state/api.js";
import { goTo } from "../state/navigation.js";
import { inLanguage, text } from "../text/index.js";
import { followed } from "./followed.js";

export const linkWords = inLanguage({
  en: {
    title: "Tournaments",
    create: "Create a tournament",
    open: "View",
    back: "Back to the tournament",
    yours: "Yours",
    status: { open: "Open to enter", playing: "Under way", finished: "Finished" },
    players: (/** @type {number} */ count) => `${count} player${count === 1 ? "" : "s"}`,
  },
  "zh-Hans": {
    title: "锦标赛",
    create: "创建锦标赛",
    open: "查看",
    back: "返回锦标赛",
    yours: "我的",
    status: { open: "报名中", playing: "进行中", finished: "已结束" },
    players: (/** @type {number} */ count) => `${count} 人`,
  },
});

const tableCall = lazy(() => import("./table-call.js"), "tournaments");
const atTable = lazy(() => import("./at-table.js"), "tournaments");

/**
 * @param {string} id
 * @param {string} classes
 * @param {Content} label
 */
export function tournamentLink(id, classes, label) {
  return pageLink(`/t/${id}`, classes, label, () => goTo(`/t/${id}`));
}

/** @param {View} view */
export function backToTournament({ tournament }, look = "gold") {
  return tournament && tournamentLink(tournament.tournamentId, `button.${look}`, linkWords.back);
}

/** @param {View} view */
export function tournamentNote(view) {
  return view.tournament && atTable()?.resultsNote(view, view.tournament);
}

export function tableReadyNotice() {
  return followed().some(({ isPlaying }) => isPlaying) && tableCall()?.notice();
}

/** @param {View} view */
export function tournamentLobby(view) {
  const lobby = view.tournament && atTable()?.lobby(view, view.tournament);
  return lobby ?? h("main", { "aria-busy": true });
}

/** For the front page: the player's own, and then the public ones. */
export function tournamentsPanel() {
  const mine = followed();
  const others = publicTournaments().filter(
    ({ tournamentId }) => !mine.some((each) => each.tournamentId === tournamentId),
  );
  const rows = [
    ...mine.map((each) => row(each, [linkWords.yours, each.isOver && linkWords.status.finished])),
    ...others.map((each) =>
      row(each, [
        text.modes[each.mode].name,
        linkWords.players(each.entrants),
        linkWords.status[each.status],
      ]),
    ),
  ];
  return h(
    "section.panel",
    { key: "tournaments" },
    h("h2", linkWords.title),
    rows.length > 0 && h("ul.rooms", rows),
    tournamentLink("new", "button.plain", linkWords.create),
  );
}

/**
 * @param {Pick<TournamentSummary, "tournamentId" | "name">} tournament
 * @param {(string | false)[]} facts
 */
function row({ tournamentId, name }, facts) {
  const label = [linkWords.open, " ", h("bdi.visually-hidden", name)];
  return h(
    "li",
    { key: tournamentId },
    h("div", h("bdi.name", name), h("small", facts.filter(Boolean).join(" · "))),
    tournamentLink(tournamentId, "button.plain", label),
  );
}
