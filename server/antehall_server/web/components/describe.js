/** Names and explanations of cards, items, tags and blinds. */

/** @import { Blind, BlindName, Item, Tag, Traits } from "../client/types.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { CatalogEntry } from "../state/catalog.js" */

import { icon } from "../art/icons.js";
import { picture } from "../art/picture.js";
import { readCard } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { hidesRank, lookUp } from "../state/catalog.js";
import { language, text } from "../text/index.js";

const AMOUNTS = /([x+-][\d.,]+ (?:Mult|倍率)|[+-][\d,]+ (?:chips|筹码)|\$\d+)/;
// These are nowhere on the table, so their pictures go with their texts.
const WITHOUT_ART = ["decks", "stakes", "challenges"];
const FLAGS = /** @type {const} */ (["debuffed", "forced", "eternal", "rental"]);

/** @typedef {{ name: Content, text: Content }} Fact */
/** @typedef {{ brief?: boolean }} Room With `brief`, terms are explained only on request. */

/**
 * @param {string} entry
 * @param {Traits} [traits]
 */
export function cardName(entry, { enhancement, edition, seal, debuffed, forced } = {}) {
  const card = readCard(entry);
  const { ranks, suits, name, faceDown } = text.cards;
  return [
    card
      ? !hidesRank({ enhancement }) && name(ranks[card.rank] ?? card.rank, suits[card.suit])
      : faceDown,
    ...[enhancement, edition, seal].map((key) => key && lookUp("traits", key).name),
    debuffed && text.traits.debuffed.name,
    forced && text.traits.forced.name,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {string} entry
 * @param {Traits} [traits]
 */
export function cardDetails(entry, traits = {}) {
  const card = readCard(entry);
  if (!card) return details(text.cards.faceDown, "", text.traits.faceDown, traitFacts(traits));
  const terms = termsOf(traitsOf(traits));
  if (hidesRank(traits)) return details("", "", "", traitFacts(traits), terms);
  const { chips } = lookUp("ranks", card.rank);
  const worth = !traits.debuffed && chips && h("b.chips", `+${chips} ${text.table.chips}`);
  return details(cardName(entry), worth, "", traitFacts(traits), terms);
}

/** @param {Omit<Item, "item">} item */
export function itemName({ kind, key, enhancement }) {
  if (!key) return text.items.faceDown;
  if (kind !== "card") return lookUp(`${kind}s`, key).name;
  return hidesRank({ enhancement }) ? lookUp("traits", enhancement).name : cardName(key);
}

/**
 * @param {Omit<Item, "item">} item
 * @param {Room} [room]
 */
export function itemDetails(item, room) {
  const { kind, key } = item;
  if (!key) return details(itemName(item), "", text.traits.faceDown, []);
  const entry = lookUp(`${kind}s`, key);
  const sort = entry.rarity ? text.items.rarities[entry.rarity] : text.items.kinds[kind];
  const label = h("small", { "data-rarity": entry.rarity }, sort);
  const facts = [...jokerFacts(item), ...traitFacts(item)];
  const terms = termsOf([entry, ...traitsOf(item)]);
  return details(itemName(item), label, ruleText(entry), facts, terms, room);
}

/**
 * @param {string} list
 * @param {string} key
 * @param {string} [hand] The hand type that its text speaks of.
 * @param {Room} [room]
 */
export function entryDetails(list, key, hand, room) {
  const entry = lookUp(list, key);
  const facts = hand ? [{ name: text.items.aimsAt, text: text.hands[hand] }] : [];
  const art = WITHOUT_ART.includes(list) && picture(entry, "emblem");
  return details(entry.name, "", [art, ruleText(entry)], facts, termsOf([entry]), room);
}

/**
 * @param {Tag} tag
 * @param {Room} [room]
 */
export function tagDetails({ key, hand }, room) {
  return entryDetails("tags", key, hand, room);
}

/**
 * @param {BlindName} name
 * @param {Blind} [blind]
 */
export function blindName(name, blind) {
  if (blind?.duel) return text.duel.name;
  return blind?.key ? lookUp("bosses", blind.key).name : text.blinds.names[name];
}

/** @param {Blind} [blind] */
export function bossRule(blind) {
  if (blind?.duel) return h("p.rule", text.duel.rule);
  if (!blind?.key) return null;
  if (blind.disabled) return h("p.rule", text.blinds.disabled);
  const boss = lookUp("bosses", blind.key);
  const marked = blind.markedHand && boss.usesMarkedHand && ` (${text.hands[blind.markedHand]})`;
  const terms = termsOf([boss]);
  return h("p.rule", { tip: termsTip(terms) }, ruleText(boss), marked, explainSign(terms));
}

/**
 * The terms and items that these entries' texts mention, each once.
 * @param {CatalogEntry[]} entries
 */
export function termsOf(entries) {
  const paths = new Set(entries.flatMap(({ terms = [] }) => terms));
  const found = [...paths].map((path) => lookUp(.../** @type {[string]} */ (path.split("/"))));
  return found.filter((term) => !entries.includes(term));
}

/** @param {CatalogEntry} term */
export function termLine(term) {
  return h("p.fact", h("b", term.name), " ", ruleText(term));
}

/** @param {CatalogEntry[]} terms */
function termsTip(terms) {
  return terms.length > 0 && (() => h("div.details", terms.map(termLine)));
}

/**
 * Shows that there is a `termsTip`, and lets the keyboard reach it.
 * @param {CatalogEntry[]} terms
 */
function explainSign(terms) {
  const named = { role: "img", tabindex: 0, "aria-label": text.items.explain };
  return terms.length > 0 && h("span.explain", { ...named, tip: termsTip(terms) }, icon("guide"));
}

/**
 * For the attribute `lang`, by which a screen reader chooses its voice.
 * @param {CatalogEntry & { translated?: boolean }} entry
 */
export function textLanguage(entry) {
  return entry.translated ? language : "en";
}

/**
 * The catalog's words, with chips, mult and money in their colours.
 * @param {CatalogEntry} entry
 */
export function ruleText(entry) {
  const coloured = entry.text.split(AMOUNTS).map((part, place) => {
    if (place % 2 === 0) return part;
    const look = /Mult|倍率/.test(part) ? "mult" : part.startsWith("$") ? "money" : "chips";
    return h(`b.${look}`, part.replace(/^x/, "×"));
  });
  return entry.text && h("span", { lang: textLanguage(entry) }, coloured);
}

/**
 * @param {string} name
 * @param {Content} label
 * @param {Content} about
 * @param {Fact[]} facts
 * @param {CatalogEntry[]} [terms]
 * @param {Room} [room]
 */
function details(name, label, about, facts, terms = [], { brief } = {}) {
  return h(
    "div.details",
    { tip: Boolean(brief) && termsTip(terms) },
    name && h("p.title", h("b", name), " ", label),
    (about || brief) && h("p", about, brief && explainSign(terms)),
    facts.map((fact) => h("p.fact", h("b", fact.name), " ", fact.text)),
    !brief && terms.length > 0 && h("div.terms", terms.map(termLine)),
  );
}

/** @param {Traits} thing */
function traitsOf({ enhancement, edition, seal }) {
  return [enhancement, edition, seal].filter(Boolean).map((key) => lookUp("traits", key));
}

/**
 * @param {Traits & Partial<Item>} thing
 * @returns {Fact[]}
 */
function traitFacts(thing) {
  const { extraChips, perishable, roundsLeft = 0 } = thing;
  return [
    ...traitsOf(thing).map((entry) => ({ name: entry.name, text: ruleText(entry) })),
    ...FLAGS.filter((flag) => thing[flag]).map((flag) => text.traits[flag]),
    ...(perishable ? [text.traits.perishable(roundsLeft)] : []),
    ...(extraChips && !thing.debuffed
      ? [{ name: text.traits.extraChips, text: `+${formatNumber(extraChips)}` }]
      : []),
  ];
}

/**
 * What a joker has stored up, or is looking for.
 * @param {Omit<Item, "item">} joker
 * @returns {Fact[]}
 */
function jokerFacts({ key, worth, value = worth, hand, rank, suit, cardsToGo, handsSince }) {
  const { ranks, suits } = text.cards;
  const aim = [hand && text.hands[hand], rank && (ranks[rank] ?? rank), suit && suits[suit]];
  const { valueText = "{value}" } = lookUp("jokers", key);
  const now = value === undefined ? "" : valueText.replace("{value}", formatNumber(value));
  return Object.entries({
    [text.items.now]: now.replace(/^x/, "×"),
    [text.items.aimsAt]: aim.filter(Boolean).join(" · "),
    [text.items.cardsToGo]: String(cardsToGo ?? ""),
    [text.items.handsSince]: String(handsSince ?? ""),
  })
    .filter(([, content]) => content)
    .map(([name, content]) => ({ name, text: content }));
}
