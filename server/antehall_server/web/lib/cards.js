/** Reads the entries of a hand, such as `10H`, `KH#2` and the face-down `?1`. */

export const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
export const SUITS = ["S", "H", "D", "C"];

/**
 * @param {string} entry
 * @returns {{ rank: string, suit: string } | null} Null if it is face down.
 */
export function readCard(entry) {
  const [, rank, suit] = entry.match(/^(10|[2-9JQKA])([SHDC])/) ?? [];
  return rank ? { rank, suit } : null;
}

/**
 * @param {readonly string[]} entries
 * @param {"rank" | "suit"} by
 * @param {(entry: string) => boolean} [hasNoRank]
 */
export function sortCards(entries, by, hasNoRank = () => false) {
  /** @param {string} entry */
  const place = (entry) => {
    const card = readCard(entry);
    if (!card) return RANKS.length * SUITS.length + 1;
    if (hasNoRank(entry)) return RANKS.length * SUITS.length;
    const [rank, suit] = [RANKS.indexOf(card.rank), SUITS.indexOf(card.suit)];
    return by === "rank" ? rank * SUITS.length + suit : suit * RANKS.length + rank;
  };
  return entries.toSorted((one, other) => place(one) - place(other));
}
