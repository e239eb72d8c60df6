/** A round being paid for, line by line. */

/** @import { CashOut, View } from "../client/types.js" */
/** @import { Frame, ReceiptScene } from "./types.js" */

import { blindName } from "../components/describe.js";
import { withMoney } from "./staging.js";
import { words } from "./words.js";

const TITLE_MS = 300;
const LINE_MS = 300;
const ALL_LINES_MS = 2400;
const TOTAL_MS = 900;

/**
 * @param {CashOut} cashOut
 * @param {View} before
 * @param {View} after
 * @returns {ReceiptScene}
 */
export function receiptScene(cashOut, before, after) {
  const { lines, total, blind: name } = cashOut;
  const blind = before.you?.blinds?.[name];
  const { totalScore, targetScore } = before.team ?? cashOut;
  const isBeaten = !blind?.duel && totalScore >= targetScore;
  const ms = Math.min(LINE_MS, ALL_LINES_MS / lines.length);
  let money = (after.you?.money ?? 0) - total;
  /** @type {Frame} */
  const title = { ms: TITLE_MS, view: withMoney(before, money), count: 0 };
  /** @type {Frame[]} */
  const paid = lines.map((line, place) => {
    const view = withMoney(before, (money += line.money));
    return { ms, view, item: line.item, count: place + 1, sound: "coin", pitch: place - 5 };
  });
  const sum = { ms: TOTAL_MS, view: withMoney(before, money), count: lines.length + 1 };
  return {
    kind: "receipt",
    title: isBeaten ? words.beaten(blindName(name, blind)) : words.roundOver,
    cashOut,
    frames: [title, ...paid, { ...sum, sound: "score" }],
  };
}
