/** The square pictures of blinds, tags and whatever else is no card. */

/** @import { Blind, BlindName } from "../client/types.js" */

import { h } from "../lib/dom.js";
import { lookUp } from "../state/catalog.js";
import { initial, picture } from "./picture.js";

const SHIELD = "M50 3q22 8 44 7v42q0 32-44 45Q6 84 6 52V10q22 1 44-7Z";
/** What the shield bears where there is no boss to show. */
const CHARGES = {
  small: "M30 58l20-20l20 20",
  big: "M28 44l22-20l22 20M28 68l22-20l22 20",
  boss: "M28 36l22-16l22 16M28 54l22-16l22 16M32 70l18-14l18 14",
  duel: "M28 26l40 40M72 26L32 66M54 68l16-16M46 68L30 52",
};

/**
 * @param {string} list As in `tags`.
 * @param {string} key
 */
export function emblem(list, key) {
  const entry = lookUp(list, key);
  return picture(entry, "emblem") ?? plainEmblem(list, h("text", { x: 50, y: 66 }, initial(entry)));
}

/**
 * @param {BlindName} name
 * @param {Partial<Blind>} [blind]
 */
export function blindEmblem(name, { key, duel } = {}) {
  if (key && !duel) return emblem("bosses", key);
  const look = duel ? "duel" : name;
  return plainEmblem(look, h("path.charge", { d: CHARGES[look] }));
}

/** @param {string} key */
export function tagEmblem(key) {
  return emblem("tags", key);
}

/**
 * @param {string} look
 * @param {ReturnType<typeof h>} charge
 */
function plainEmblem(look, charge) {
  const attributes = { viewBox: "0 0 100 100", "data-look": look, "aria-hidden": true };
  return h("svg.emblem", attributes, h("path.shield", { d: SHIELD }), charge);
}
