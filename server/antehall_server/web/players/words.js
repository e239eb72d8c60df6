import { inLanguage } from "../text/index.js";

const en = {
  loading: "Loading…",
  unreachable: "The server did not answer.",
  retry: "Try again",
  /** @type {Record<string, string>} */
  refusals: {
    PLAYER_NOT_FOUND: "There is no such player.",
    NO_RECORDS: "This server keeps no records of games.",
  },

  rating: "Rating",
  rated: "Rated",
  provisional: "Provisional",
  newcomer: "New",
  ratedGames: (/** @type {number} */ count) => `${count} rated game${count === 1 ? "" : "s"}`,
  chart: (/** @type {number} */ from, /** @type {number} */ to) =>
    `The rating went from ${from} to ${to}.`,
  noRating: "No rating yet. Versus quick matches between two accounts are rated.",
  atStake: "This game is rated. Once you have moved, leaving is a loss.",
  notCounted: "No rating has changed. A game is void if somebody loses it without a move.",

  guest: "Guest",
  games: "Games",
  wins: "Wins",
  bestHand: "Best hand",
  bestAnte: "Highest ante",
  jokers: "Favourite jokers",
  noGames: "No games to show yet.",
  more: "Older games",

  rank: "#",
  player: "Player",
  about: (/** @type {number} */ games) =>
    `The best at Versus. Sign up, and play ${games} quick matches against other accounts to appear here.`,
  empty: "Nobody is on the leaderboard yet.",
};

/** @type {typeof en} */
const zh = {
  loading: "加载中…",
  unreachable: "服务器没有响应。",
  retry: "重试",
  refusals: {
    PLAYER_NOT_FOUND: "没有这个玩家。",
    NO_RECORDS: "这台服务器不保存对局记录。",
  },

  rating: "等级分",
  rated: "计分",
  provisional: "定级中",
  newcomer: "新手",
  ratedGames: (count) => `${count} 场计分对局`,
  chart: (from, to) => `等级分从 ${from} 变为 ${to}。`,
  noRating: "还没有等级分。两个账号之间的对战快速匹配会计分。",
  atStake: "本局计分。行动之后再离开将被判负。",
  notCounted: "等级分不变。有人未行动就输掉的对局会作废。",

  guest: "游客",
  games: "对局",
  wins: "胜场",
  bestHand: "最高单手得分",
  bestAnte: "最高底注",
  jokers: "常用小丑牌",
  noGames: "还没有可显示的对局。",
  more: "更早的对局",

  rank: "名次",
  player: "玩家",
  about: (games) => `对战模式的高手。注册账号，并与其他账号完成 ${games} 场快速匹配即可上榜。`,
  empty: "排行榜上还没有人。",
};

export const words = inLanguage({ en, "zh-Hans": zh });
