import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { text } from "../text/index.js";

export function guideDialog() {
  const { title, steps, runTitle, runSteps, keysTitle, keys } = text.guide;
  return modal(
    "guide",
    title,
    h(
      "ol.guide-steps",
      steps.map((step) => h("li", step)),
      h("li.for-touch", text.guide.touch),
    ),
    h("h3", runTitle),
    h(
      "ol.guide-steps",
      runSteps.map((step) => h("li", step)),
    ),
    h(
      "section.keys",
      h("h3", keysTitle),
      h(
        "dl",
        keys.map(([key, effect]) => [h("dt", h("kbd", key)), h("dd", effect)]),
      ),
    ),
  );
}
