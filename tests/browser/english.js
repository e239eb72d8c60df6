/** The English words that a page shows, or tells a screen reader, in a language with other letters. */
(typed) => {
  // An item's text has `lang="en"` where it lacks a translation, so that is not spared.
  const SPARED = "bdi, textarea, kbd, .notation, noscript, [lang=en]:not(.details *), .keys dt";
  const NAMES = ["Antehall", "English", "Lorc", "Delapouite", "game-icons.net"];
  const shown = [...document.querySelectorAll("bdi")].map((each) => each.textContent);
  const allowed = [...typed, ...shown, ...NAMES];
  const texts = [document.title];
  for (const element of document.body.querySelectorAll("*")) {
    texts.push(...["aria-label", "placeholder", "alt"].map((name) => element.getAttribute(name)));
    if (element.closest(SPARED)) continue;
    const own = [...element.childNodes].filter((node) => node instanceof Text);
    texts.push(...own.map((node) => node.data));
  }
  const rest = (text) => allowed.reduce((left, name) => left.replaceAll(name, ""), text);
  return [...new Set(texts.filter((text) => text && /\b[A-Za-z][a-z]{2,}\b/.test(rest(text))))];
};
