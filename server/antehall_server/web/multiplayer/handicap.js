/** The host's dialog for a player's handicap. The page loads it on first use. */

/** @import { Handicap, View } from "../client/types.js" */
/** @typedef {keyof Handicap} Name */

import { actionButton, button } from "../components/button.js";
import { modal } from "../components/modal.js";
import { playerName } from "../components/player.js";
import { h } from "../lib/dom.js";
import { closeDialog } from "../state/dialog.js";
import { runAction, send } from "../state/session.js";
import { inLanguage, text } from "../text/index.js";

const en = {
  about: "Each number is added to this player's own, and may be negative. Everyone can see them.",
  names: { lives: "Lives", money: "Starting money", hands: "Hands", discards: "Discards" },
  less: (/** @type {string} */ name) => `${name}: one less`,
  more: (/** @type {string} */ name) => `${name}: one more`,
  clear: "No handicap",
};

const words = inLanguage({
  en,
  "zh-Hans": {
    about: "每个数都会加到这位玩家原有的数值上，可以是负数。所有人都看得到。",
    names: { lives: "生命", money: "初始资金", hands: "出牌次数", discards: "弃牌次数" },
    less: (name) => `${name}减一`,
    more: (name) => `${name}加一`,
    clear: "取消让分",
  },
});

/**
 * The limits depend on the room's options, so the server is left to name them.
 * @param {View} view
 * @param {string} playerId
 */
export function handicapDialog(view, playerId) {
  const player = view.players[playerId];
  const { lives, ante, handicap = {} } = player;
  const applies = { lives: lives !== undefined, money: ante !== undefined, hands: 1, discards: 1 };
  const names = /** @type {Name[]} */ (Object.keys(applies)).filter((name) => applies[name]);
  /** @param {Handicap} amounts */
  const set = (amounts) =>
    runAction(() => send("setHandicap", { playerId, ...amounts }).then(closeDialog));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target));
    set(Object.fromEntries(names.map((name) => [name, Number(typed.get(name))])));
  };
  return modal(
    "handicap",
    text.handicap.title,
    h("p", playerName(player)),
    h("p.muted", words.about),
    h(
      "form",
      { id: "handicap", onsubmit },
      names.map((name) => stepper(name, handicap[name] ?? 0)),
    ),
    h(
      "div.buttons",
      player.handicap && actionButton(words.clear, () => set({})),
      h("button.button.gold", { type: "submit", form: "handicap" }, text.apply),
    ),
  );
}

/**
 * A phone's number pad may have no minus sign, hence the buttons.
 * @param {Name} name
 * @param {number} value
 */
function stepper(name, value) {
  const [id, label] = [`handicap-${name}`, words.names[name]];
  const input = () => /** @type {HTMLInputElement} */ (document.getElementById(id));
  return h(
    "div.stepper",
    h("label", { for: id }, label),
    button("−", () => input().stepDown(), { "aria-label": words.less(label) }),
    h("input", { id, name, type: "number", value }),
    button("+", () => input().stepUp(), { "aria-label": words.more(label) }),
  );
}
