/** The organiser's controls for the whole tournament. */

/** @import { Tournament } from "./data.js" */

import { actionButton, button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { change } from "./data.js";
import { askToEnd } from "./questions.js";
import { words } from "./words.js";

/** @param {Tournament} tournament */
export function organiserPanel(tournament) {
  const { tournamentId: id, status, paused, entrants } = tournament;
  if (status === "finished") return null;
  /** @param {"start" | "pause" | "resume"} action */
  const control = (action, options = {}) =>
    actionButton(words[action], () => change((tournaments) => tournaments[action](id)), {
      key: action,
      ...options,
    });
  const start = { look: "gold", disabledReason: entrants < 2 && words.needsTwo };
  return h(
    "section.panel",
    h("h2", words.youOrganise),
    h(
      "div.buttons",
      status === "open" ? control("start", start) : control(paused ? "resume" : "pause"),
      button(words.end, () => askToEnd(tournament)),
    ),
  );
}
