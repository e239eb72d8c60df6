import { button } from "../components/button.js";
import { h } from "../lib/dom.js";
import { changeSettings, settings } from "../state/settings.js";
import { text } from "../text/index.js";

/** A newcomer's guide. It lies on the table, so that they can try each step as they read it. */
export function tutorial() {
  if (settings.hasSeenGuide) return null;
  return h(
    "section.panel.tutorial",
    { "aria-label": text.guide.title },
    h("h2", text.guide.welcome),
    h(
      "ol.guide-steps",
      text.guide.steps.map((step) => h("li", step)),
      h("li.for-touch", text.guide.touch),
    ),
    button(text.guide.done, () => changeSettings({ hasSeenGuide: true })),
  );
}
