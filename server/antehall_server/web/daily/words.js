import { inLanguage } from "../text/index.js";

const en = {
  title: "Daily run",
  about:
    "Everyone gets the same cards today. Your first attempt counts, if it ends by midnight UTC.",
  timeLeft: (/** @type {number} */ hours, /** @type {number} */ minutes) =>
    hours ? `${hours} h ${minutes} min left` : `${minutes} min left`,
  play: "Play today's run",
  resume: "Go on with your attempt",
  practise: "Practise",
  playDeal: "Play this deal",
  unranked: "This server keeps no records, so there are no standings.",
  counts: "This attempt counts, if it ends by midnight UTC.",
  practice: "This run is practice. Only a first attempt that ends before midnight UTC counts.",
  yourRank: (/** @type {string} */ rank, /** @type {string} */ players) =>
    `Your rank is ${rank} of ${players}.`,
  recording: "Your result is on its way to the standings.",
  won: "Won",
  reached: (/** @type {string} */ ante, /** @type {string} */ blind) => `${ante}, ${blind}`,
  shareTitle: (/** @type {string} */ date) => `Antehall daily ${date}`,
  sharePractice: "(practice)",
  share: { label: "Your result", copy: "Copy result", copied: "Copied. It gives no card away." },

  standings: "Standings",
  more: "Standings and earlier days",
  empty: "Nobody has a result yet.",
  nobodyPlayed: "Nobody has a result for this day.",
  shown: (/** @type {number} */ shown, /** @type {string} */ players) =>
    `The best ${shown} of ${players}.`,
  accountsOnly: "Accounts only",
  guest: "Guest",
  rank: "#",
  player: "Player",
  score: "Score",
  replay: "Replay",
  replayOf: (/** @type {string} */ name) => `Watch the replay of ${name}`,
  replaysWait: "The seed and the replays are published at midnight UTC.",
  day: "Day",
  earlier: "Day before",
  later: "Day after",
  today: "Today's run",
  loading: "Loading…",
};

/** @type {typeof en} */
const zh = {
  title: "每日挑战",
  about: "今天所有人拿到的牌都一样。只有第一次挑战计入排名，且须在 UTC 零点前结束。",
  timeLeft: (hours, minutes) =>
    hours ? `还剩 ${hours} 小时 ${minutes} 分钟` : `还剩 ${minutes} 分钟`,
  play: "开始今日挑战",
  resume: "继续你的挑战",
  practise: "练习",
  playDeal: "试玩这副牌",
  unranked: "这台服务器不保存对局记录，因此没有排名。",
  counts: "本局计入排名，须在 UTC 零点前结束。",
  practice: "本局是练习。只有在 UTC 零点前结束的第一次挑战才计入排名。",
  yourRank: (rank, players) => `你在 ${players} 人中排第 ${rank} 名。`,
  recording: "你的成绩即将计入排名。",
  won: "通关",
  reached: (ante, blind) => `${ante}，${blind}`,
  shareTitle: (date) => `Antehall 每日挑战 ${date}`,
  sharePractice: "（练习）",
  share: { label: "你的成绩", copy: "复制成绩", copied: "已复制，其中不会透露任何牌。" },

  standings: "排名",
  more: "排名与往日挑战",
  empty: "还没有人完成挑战。",
  nobodyPlayed: "这一天没有人留下成绩。",
  shown: (shown, players) => `共 ${players} 人，显示前 ${shown} 名。`,
  accountsOnly: "只看注册玩家",
  guest: "游客",
  rank: "名次",
  player: "玩家",
  score: "得分",
  replay: "回放",
  replayOf: (name) => `观看 ${name} 的回放`,
  replaysWait: "种子和回放将在 UTC 零点公开。",
  day: "日期",
  earlier: "前一天",
  later: "后一天",
  today: "今日挑战",
  loading: "加载中…",
};

export const words = inLanguage({ en, "zh-Hans": zh });
