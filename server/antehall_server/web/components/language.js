/** The choice of language. Each is named in itself, for those who cannot read the present one. */

import { h } from "../lib/dom.js";
import { chooseLanguage, language, LANGUAGES, text } from "../text/index.js";
import { button } from "./button.js";

export function languageChoice() {
  const choices = Object.entries(LANGUAGES).map(([tag, name]) => {
    const onchange = () => chooseLanguage(tag);
    const radio = { type: "radio", name: "language", checked: tag === language, onchange };
    return h("label", { lang: tag }, h("input", radio), name);
  });
  return h("fieldset.segments", h("legend", text.menu.language), choices);
}

export function otherLanguageButtons() {
  return Object.entries(LANGUAGES)
    .filter(([tag]) => tag !== language)
    .map(([tag, name]) => button(name, () => chooseLanguage(tag), { look: "bare", lang: tag }));
}
