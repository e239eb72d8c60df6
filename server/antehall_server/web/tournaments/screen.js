/** `/t/ID`: a tournament's invitation, its live standings and its tables. */

/** @import { Refusal } from "../client/index.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { Tournament } from "./data.js" */

import { button, frontPageLink } from "../components/button.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { gameWords } from "../lib/variants.js";
import { goToFrontPage } from "../state/navigation.js";
import { refusalText } from "../state/notices.js";
import { text } from "../text/index.js";
import { bracket } from "./bracket.js";
import { isOrganiser, liveTournament } from "./data.js";
import { entryPanel } from "./entry.js";
import { linkWords } from "./links.js";
import { organiserPanel } from "./organiser.js";
import { countdown, nameOf } from "./parts.js";
import { rounds } from "./rounds.js";
import { rules } from "./rules.js";
import { standings } from "./standings.js";
import { words } from "./words.js";

export { question as dialog } from "./questions.js";

/** @satisfies {Record<string, (tournament: Tournament) => Content>} */
const TABS = { bracket, standings, rounds, rules };
/** @typedef {keyof typeof TABS} TabName */

/** @type {TabName | undefined} */
let chosenTab;

/** @param {string} id */
export function screen(id) {
  const { tournament, refusal } = liveTournament(id);
  if (refusal?.code === "TOURNAMENT_NOT_FOUND") return failure(words.notFound, words.notFoundWhy);
  if (!tournament && refusal) return failure(words.failed, whyNot(refusal));
  if (!tournament) return h("main.centred-screen", h("h1.resuming", words.loading));
  return h(
    "main.tournament",
    h(
      "header",
      h("h1", h("bdi", tournament.name)),
      h("p.muted", facts(tournament)),
      h("p.progress", { role: "status" }, refusal ? whyNot(refusal) : progress(tournament)),
    ),
    h("div.actions", entryPanel(tournament), isOrganiser(tournament) && organiserPanel(tournament)),
    tabs(tournament),
  );
}

/** @param {Refusal} refusal */
function whyNot(refusal) {
  return refusal.code === "UNREACHABLE" ? words.unreachable : refusalText(refusal);
}

/**
 * @param {string} title
 * @param {string} why
 */
function failure(title, why) {
  const home = frontPageLink("button.gold", text.home, goToFrontPage);
  return h("main.centred-screen", h("div.panel.arched", h("h1", title), h("p", why), home));
}

/** @param {Tournament} tournament */
function facts({ mode, options, system, entrants, organiserName }) {
  const game = gameWords(mode, options).name;
  const parts = [game, words.systems[system].name, linkWords.players(entrants)];
  return [[...parts, words.organisedBy].join(" · "), " ", h("bdi", organiserName)];
}

/** @param {Tournament} tournament */
function progress(tournament) {
  const { status, round, rounds: total, tables, paused, nextRoundAt, winner } = tournament;
  if (status === "open") return words.notStarted;
  if (status === "finished") {
    const ending = tournament.endedEarly ? words.endedEarly : words.finished;
    return [ending, winner && [" ", h("b", words.winner, h("bdi", nameOf(tournament, winner)))]];
  }
  const left = tables.filter((table) => table.status !== "finished").length;
  const state = left
    ? text.sentences(words.tablesLeft(left, tables.length), paused && words.willPause)
    : paused
      ? words.paused
      : nextRoundAt && [words.nextRoundIn, " ", countdown(nextRoundAt)];
  return [h("b", words.roundOf(round, total ?? round)), state && " · ", state];
}

/** @param {Tournament} tournament */
function tabs(tournament) {
  const hasBegun = tournament.round > 0;
  const isShown = { bracket: hasBegun && tournament.system === "knockout", rounds: hasBegun };
  const names = /** @type {TabName[]} */ (Object.keys(TABS)).filter(
    (name) => Reflect.get(isShown, name) ?? true,
  );
  const shown = chosenTab && names.includes(chosenTab) ? chosenTab : names[0];
  const isUnderWay = tournament.tables.some(({ status }) => status !== "finished");
  const isSecret = tournament.sameSeed && isUnderWay && shown in isShown;
  /** @param {TabName} name */
  const tabButton = (name) => {
    const choose = () => {
      chosenTab = name;
      redraw();
    };
    const label = name === "standings" && !hasBegun ? words.entrants : words.tabs[name];
    return button(label, choose, { look: "bare", key: name, "aria-pressed": name === shown });
  };
  return h(
    "section.panel.sheet",
    h("div.choices", names.map(tabButton)),
    isSecret && h("p.muted", words.secret),
    h("div.tab", { key: shown }, TABS[shown](tournament)),
  );
}
