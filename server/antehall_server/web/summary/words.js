import { inLanguage } from "../text/index.js";

/** @typedef {(...values: string[]) => string} Template */

const en = {
  title: "Summary",
  loading: "Adding it all up…",
  failed: "There is no summary just now.",
  retry: "Try again",
  whose: "Whose summary",
  /** @type {Template} */
  round: (blind, ante) => `${blind} of ante ${ante}`,
  /** @param {number} number */
  hand: (number) => `Hand ${number}`,
  /** @type {Record<string, Template>} By the outcome of the last round. */
  causes: {
    won: (round, score, target) => `Beat ${round}, with ${score} against ${target}.`,
    lost: (round, score, target) => `Fell at ${round}, with ${score} against ${target}.`,
    saved: (round, score, target) => `Was saved at ${round}, with ${score} against ${target}.`,
    unfinished: (round, score, target) => `Stopped at ${round}, with ${score} against ${target}.`,
  },
  /** @type {Template} */
  scored: (score, target) => `Scored ${score}, against a target of ${target}.`,
  /** @type {Template} */
  why: (reason) => `${reason}.`,
  /** @type {Record<string, string>} */
  outcomes: { won: "Beaten", lost: "Lost", saved: "Saved", unfinished: "Unfinished" },
  byRound: "Score and target, by round",
  byHand: "Score and target, by hand",
  bestHand: "Best hand",
  /** @type {Template} */
  best: (hand, score) => `Best hand: ${hand}, for ${score}.`,
  handsPlayed: "Hands",
  cardsPlayed: "Cards played",
  cardsDiscarded: "Discarded",
  moneySpent: "Money spent",
  share: { label: "The summary, to share", copy: "Copy", copied: "Summary copied." },
  savePicture: "Save as a picture",
};

/** @type {typeof en} */
const zhHans = {
  title: "战报",
  loading: "正在统计…",
  failed: "暂时没有战报。",
  retry: "重试",
  whose: "查看谁的战报",
  round: (blind, ante) => `底注 ${ante} 的${blind}`,
  hand: (number) => `第 ${number} 手`,
  causes: {
    won: (round, score, target) => `通过了${round}，得分 ${score}，目标 ${target}。`,
    lost: (round, score, target) => `倒在${round}，得分 ${score}，目标 ${target}。`,
    saved: (round, score, target) => `在${round}获救，得分 ${score}，目标 ${target}。`,
    unfinished: (round, score, target) => `止步于${round}，得分 ${score}，目标 ${target}。`,
  },
  scored: (score, target) => `得分 ${score}，目标 ${target}。`,
  why: (reason) => `${reason}。`,
  outcomes: { won: "通过", lost: "失败", saved: "获救", unfinished: "未打完" },
  byRound: "每回合的得分与目标",
  byHand: "每手牌后的得分与目标",
  bestHand: "最佳一手",
  best: (hand, score) => `最佳一手：${hand}，${score} 分。`,
  handsPlayed: "出牌次数",
  cardsPlayed: "打出的牌",
  cardsDiscarded: "弃掉的牌",
  moneySpent: "花掉的钱",
  share: { label: "可分享的战报", copy: "复制", copied: "战报已复制。" },
  savePicture: "保存为图片",
};

export const words = inLanguage({ en, "zh-Hans": zhHans });
