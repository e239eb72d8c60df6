/** The interface's words, in the language that was chosen, or else in the browser's. */

import { stored } from "../lib/storage.js";

/** @typedef {typeof import("./en.js").default} Words */

/** By tag, which is also the name of its file here. */
export const LANGUAGES = { en: "English", "zh-Hans": "中文" };

const chosen = stored("language", "");

export const language =
  [chosen.get(), ...navigator.languages]
    .map((wanted) => Object.keys(LANGUAGES).find((tag) => primary(tag) === primary(wanted)))
    .find(Boolean) ?? "en";

/** @type {Words} */
export const text = (await import(`./${language}.js`)).default;

/**
 * Every module has read its words by now, so the page starts again. It finds its seat as after any
 * reload.
 * @param {string} tag
 */
export function chooseLanguage(tag) {
  chosen.set(tag);
  location.reload();
}

/** @param {string} tag */
function primary(tag) {
  return String(tag).toLowerCase().split("-")[0];
}

/**
 * For a part of the page that is loaded later, and brings its own words.
 * @template T
 * @param {{ en: T, "zh-Hans": T }} translations
 */
export function inLanguage(translations) {
  return translations[/** @type {keyof typeof translations} */ (language)];
}
