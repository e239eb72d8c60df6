/** How a tournament is run, and what its tables are played with. */

/** @import { Tournament } from "./data.js" */

import { roomOptions } from "../components/room-options.js";
import { summary } from "../house-rules/summary.js";
import { h } from "../lib/dom.js";
import { gameWords } from "../lib/variants.js";
import { useMods } from "../state/catalog.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

/** @param {Tournament} tournament */
export function rules(tournament) {
  const { mode, system, options, tableSize, sameSeed, noShowSeconds, roundSeconds } = tournament;
  useMods(options.mods);
  const sentences = [
    words.systems[system].text,
    mode === "classic" && words.byScore,
    words.systems[system].scoring,
    system === "swiss" && tableSize > 2 && words.shareOfPoint,
    words.tableSizeIs(tableSize),
    sameSeed && words.sameSeedMeans,
    words.noShowRule(text.duration(noShowSeconds)),
    words.roundRule(text.duration(roundSeconds)),
  ];
  return [
    h("h2", words.systems[system].name),
    h("ul.sentences", sentences.filter(Boolean).map((sentence) => h("li", sentence))),
    h("h2", gameWords(mode, options).name),
    roomOptions(tournament),
    mode !== "classic" && [h("h2", text.houseRules.title), summary(options)],
  ];
}
