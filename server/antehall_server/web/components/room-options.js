/** A room's options, for those who are about to play by them. */

/** @import { View } from "../client/types.js" */
/** @import { Switch } from "../lib/variants.js" */
/** @typedef {Partial<Pick<View["options"], (typeof CLOCKS)[number]>>} Clocks */

import { h } from "../lib/dom.js";
import { SWITCHES } from "../lib/variants.js";
import { lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { entryDetails } from "./describe.js";

const CLOCKS = /** @type {const} */ (["moveSeconds", "catchUpSeconds", "graceSeconds"]);
/** What the start makes of a move clock that nobody chose, if two or more people play. */
const USUAL_MOVE_SECONDS = 90;
const VALUES = Object.keys(text.options).filter(
  (name) => !["seats", "public", ...CLOCKS].includes(name),
);

/** @param {Pick<View, "options"> & Partial<View>} room */
export function roomOptions({ options, players = {} }) {
  const mostPeople = options.seats - Object.values(players).filter(({ bot }) => bot).length;
  const names = /** @type {Switch[]} */ (Object.keys(SWITCHES));
  const changed = names.filter((name) => options[name] === SWITCHES[name]);
  return [
    h("dl.options", values(options), clocks(options, mostPeople)),
    changed.length > 0 &&
      h(
        "ul.options",
        changed.map((name) => h("li", text.switches[name])),
      ),
  ];
}

/** @param {{ seats: number, clocks?: Clocks }} room As an invitation knows it. */
export function clockOptions({ seats, clocks: seconds }) {
  return seconds && h("dl.options", clocks({ seats, ...seconds }, seats));
}

/** @param {View["options"]} options */
function values(options) {
  return VALUES.filter((name) => name in options).map((name) => {
    const value = name === "startingMoney" ? (options.start?.money ?? options[name]) : options[name];
    const isListed = name === "deck" || name === "stake";
    const words = isListed ? lookUp(`${name}s`, value).name : value.toLocaleString("en");
    return h(
      "div",
      { tip: isListed && (() => entryDetails(`${name}s`, value)) },
      h("dt", text.options[name]),
      h("dd", words),
    );
  });
}

/**
 * @param {Clocks & { seats: number }} options
 * @param {number} mostPeople
 */
function clocks({ seats, moveSeconds, catchUpSeconds, graceSeconds }, mostPeople) {
  const usual = mostPeople > 1 ? USUAL_MOVE_SECONDS : 0;
  const seconds =
    seats === 1
      ? { moveSeconds: moveSeconds || undefined }
      : { moveSeconds: moveSeconds ?? usual, catchUpSeconds, graceSeconds };
  return CLOCKS.filter((name) => seconds[name] !== undefined).map((name) =>
    h(
      "div",
      { tip: () => text.clocks[name] },
      h("dt", text.options[name]),
      h("dd", seconds[name] || text.clocks.off),
    ),
  );
}
