/** The dialogs that come before a change of a tournament which is hard to undo. */

/** @import { TournamentTable } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { Tournament } from "./data.js" */

import { button } from "../components/button.js";
import { modal } from "../components/modal.js";
import { confirmation } from "../dialogs/confirm.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../state/dialog.js";
import { text } from "../text/index.js";
import { change } from "./data.js";
import { nameOf } from "./parts.js";
import { words } from "./words.js";

const FORFEIT = 0;

/** @type {() => Content} */
let draw = () => null;

export function question() {
  return draw();
}

/** @param {Tournament} tournament */
export function askToWithdraw({ tournamentId, status }) {
  const withdraw = () => change((tournaments) => tournaments.withdraw(tournamentId));
  if (status === "open") withdraw();
  else ask(() => confirmation(words.withdraw, words.withdrawQuestion, withdraw));
}

/** @param {Tournament} tournament */
export function askToEnd({ tournamentId }) {
  const end = () => change((tournaments) => tournaments.end(tournamentId));
  ask(() => confirmation(words.end, words.endQuestion, end));
}

/**
 * @param {Tournament} tournament
 * @param {string} playerId
 */
export function askToRemove(tournament, playerId) {
  const remove = () => change((all) => all.remove(tournament.tournamentId, playerId));
  const warning = words.removeQuestion(nameOf(tournament, playerId));
  ask(() => confirmation(text.lobby.remove, warning, remove));
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {TournamentTable} table
 */
export function askForResult(tournament, round, table) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const chosen = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
    const placed = chosen.map(([id, place]) => [id, Number(place)]);
    const places = Object.fromEntries(placed.filter(([, place]) => place !== FORFEIT));
    change(async (tournaments) => {
      const changed = await tournaments.correct(tournament.tournamentId, round, table.table, places);
      closeDialog();
      return changed;
    });
  };
  ask(() =>
    modal(
      "correction",
      words.roundAndTable(round, table.table),
      h(
        "form",
        { onsubmit },
        h("p.muted", text.sentences(words.correctHow, !table.results && words.stopsGame)),
        table.players.map((id) => placeField(nameOf(tournament, id), id, table)),
        h(
          "div.buttons",
          button(text.cancel, closeDialog),
          h("button.button.gold", { type: "submit" }, words.saveResult),
        ),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} id
 * @param {TournamentTable} table
 */
function placeField(name, id, { players, results }) {
  const result = results?.find(({ playerId }) => playerId === id);
  const present = result?.forfeit ? FORFEIT : (result?.place ?? 1);
  const options = [...players.map((_, index) => index + 1), FORFEIT].map((place) =>
    h(
      "option",
      { value: place, selected: place === present },
      place === FORFEIT ? words.forfeit : words.place(place),
    ),
  );
  return h("label.field", h("bdi.name", name), h("select", { name: id }, options));
}

/** @param {() => Content} drawing */
function ask(drawing) {
  draw = drawing;
  openDialog("ofScreen");
}
