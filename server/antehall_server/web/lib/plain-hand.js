/** Names a poker hand by the plain rules. It stands in for the server's preview while offline. */

import { RANKS } from "./cards.js";

const STRAIGHTS = [...RANKS, RANKS[0]].map((_, place, all) => all.slice(place, place + 5));

/** @param {{ rank: string, suit: string }[]} cards */
export function plainHandType(cards) {
  const ranks = cards.map(({ rank }) => rank);
  const [most, next] = RANKS.map((rank) => ranks.filter((other) => other === rank).length).sort(
    (one, other) => other - one,
  );
  const isFlush = cards.length === 5 && cards.every(({ suit }) => suit === cards[0].suit);
  const isStraight = STRAIGHTS.some(
    (run) => run.length === 5 && run.every((rank) => ranks.includes(rank)),
  );
  if (most === 5) return isFlush ? "flush_five" : "five_of_a_kind";
  if (most === 4) return "four_of_a_kind";
  if (most === 3 && next === 2) return isFlush ? "flush_house" : "full_house";
  if (isFlush) return isStraight ? "straight_flush" : "flush";
  if (isStraight) return "straight";
  if (most === 3) return "three_of_a_kind";
  if (most === 2) return next === 2 ? "two_pair" : "pair";
  return "high_card";
}
