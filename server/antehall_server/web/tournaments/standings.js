/** @import { Entrant, Tournament } from "./data.js" */

import { icon } from "../art/icons.js";
import { iconButton } from "../components/button.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { savedPlayerId } from "../state/saved-games.js";
import { text } from "../text/index.js";
import { isOrganiser } from "./data.js";
import { entrantLabel } from "./parts.js";
import { askToRemove } from "./questions.js";
import { words } from "./words.js";

/** @type {Record<keyof typeof words.columns, (entrant: Entrant) => string>} */
const COLUMNS = {
  points: ({ points }) => formatNumber(points),
  record: ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`,
  buchholz: ({ buchholz }) => formatNumber(buchholz),
  sonnebornBerger: ({ sonnebornBerger }) => formatNumber(sonnebornBerger),
};

/** @param {Tournament} tournament */
export function standings(tournament) {
  const { tournamentId, byId, round, system } = tournament;
  if (!byId.size) return h("p.muted", words.nobodyYet);
  const all = /** @type {(keyof typeof COLUMNS)[]} */ (Object.keys(COLUMNS));
  const columns = all.slice(0, round === 0 ? 0 : system === "swiss" ? all.length : 2);
  const mayRemove = isOrganiser(tournament);
  const header = h(
    "tr",
    h("th.rank", { scope: "col" }, "#"),
    h("th.who", { scope: "col" }, words.player),
    columns.map((name) => h(`th.is-${name}`, { scope: "col" }, words.columns[name])),
    mayRemove && h("th.remove", { scope: "col" }, h("span.visually-hidden", text.lobby.remove)),
  );
  const rows = [...byId.values()].map((entrant) =>
    h(
      "tr",
      { key: entrant.playerId, class: { "is-you": entrant.playerId === savedPlayerId() } },
      h("td.rank", entrant.rank),
      h(
        "td.who",
        entrantLabel(tournament, entrant.playerId),
        entrant.status !== "active" && h("small", words.statuses[entrant.status]),
      ),
      columns.map((name) => h(`td.is-${name}`, COLUMNS[name](entrant))),
      mayRemove && h("td.remove", removeButton(tournament, entrant)),
    ),
  );
  const file = { href: urlOf(`/api/tournaments/${tournamentId}/standings.csv`), download: "" };
  return [
    h("table.entrants", h("thead", header), h("tbody", rows)),
    columns.length === all.length && h("small", words.tieBreaks),
    h("a.button.plain", file, icon("download"), words.download),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Entrant} entrant
 */
function removeButton(tournament, { playerId, name, status }) {
  const isRemovable = status !== "removed" && playerId !== savedPlayerId();
  const remove = () => askToRemove(tournament, playerId);
  return isRemovable && iconButton("close", text.lobby.kick(name), remove);
}
