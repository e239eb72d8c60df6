/** @import { ModeName } from "../client/types.js" */

import { cardBack } from "../art/card.js";
import { actionButton } from "../components/button.js";
import { notifyChoice } from "../components/notify-choice.js";
import { h } from "../lib/dom.js";
import { DEFAULT_FOCUS } from "../lib/keyboard.js";
import { cancelMatch, playBot, quickMatch } from "../state/quick-match.js";
import { text } from "../text/index.js";

/** @param {ModeName} mode */
export function searching(mode) {
  const { isBotOffered } = quickMatch;
  return h(
    "main.centred-screen",
    h(
      "div.panel.arched",
      DEFAULT_FOCUS,
      h("h1", text.match.searching),
      h(
        "div.shuffling",
        [0, 1, 2].map((place) => h("span", { vars: { place } }, cardBack())),
      ),
      h("p.muted", { role: "status" }, isBotOffered ? text.match.nobodyYet : text.modes[mode].text),
      notifyChoice(),
      h(
        "div.buttons",
        actionButton(text.cancel, cancelMatch),
        isBotOffered && actionButton(text.match.bot, () => playBot(mode), { look: "gold" }),
      ),
    ),
  );
}
