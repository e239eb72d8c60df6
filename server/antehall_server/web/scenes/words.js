import { inLanguage, language } from "../text/index.js";

const list = new Intl.ListFormat(language);

const en = {
  hurry: "Hurry",
  /** @param {string} blind */
  beaten: (blind) => `${blind} beaten`,
  roundOver: "The round is over",
  duelScores: "The duel's final scores",
  lifeLost: "Loses a life",
  isOut: "Out of lives",
  /** @param {string[]} names */
  lostLife: (names) => `${list.format(names)} lost a life.`,
  gone: "Gone",
  gained: "New",
  was: "Was",
  now: "Now",
  nothing: "Nothing happened this time.",
  saved: "You missed the target, but are saved.",
  allLevels: "Every hand type went up a level.",
  /** @type {(hand: string, level: number, chips: number, mult: number) => string} */
  level: (hand, level, chips, mult) => `${hand} is at level ${level}: ${chips} × ${mult}`,
  /** @param {number} size */
  handSize: (size) => `You now hold ${size} cards.`,
  /** @type {(label: string, names: string[]) => string} */
  change: (label, names) => `${label}: ${names.join(", ")}.`,
  /** @type {(sources: string[], results: string[]) => string} */
  effect: (sources, results) => `${list.format(sources)} — ${results.join(" ")}`,
};

/** @type {typeof en} */
const zhHans = {
  hurry: "快进",
  beaten: (blind) => `已通过${blind}`,
  roundOver: "回合结束",
  duelScores: "对决的最终得分",
  lifeLost: "失去一条命",
  isOut: "生命耗尽",
  lostLife: (names) => `${list.format(names)} 失去了一条命。`,
  gone: "失去",
  gained: "获得",
  was: "原为",
  now: "现为",
  nothing: "这次什么也没发生。",
  saved: "没有达到目标，但你被救了下来。",
  allLevels: "所有牌型都升了一级。",
  level: (hand, level, chips, mult) => `${hand}升至 ${level} 级：${chips} × ${mult}`,
  handSize: (size) => `手牌上限现为 ${size} 张。`,
  change: (label, names) => `${label}：${names.join("、")}。`,
  effect: (sources, results) => `${list.format(sources)}——${results.join(" ")}`,
};

export const words = inLanguage({ en, "zh-Hans": zhHans });
