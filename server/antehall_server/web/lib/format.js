const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/**
 * A score, chips or mult in at most 11 characters, however large.
 * @param {number} value
 */
export function formatNumber(value) {
  if (value >= 1e9) return scientific(value, 3);
  return (value < 1000 ? fine : whole).format(value);
}

/**
 * The same in at most 8, for a narrow place.
 * @param {number} value
 */
export function formatShort(value) {
  return value >= 1e6 ? scientific(value, 2) : formatNumber(value);
}

/** @param {number} amount */
export function formatMoney(amount) {
  return `${amount < 0 ? "−" : ""}$${formatNumber(Math.abs(amount))}`;
}

/** @param {number} value */
export function formatSigned(value) {
  return `${value < 0 ? "−" : "+"}${formatNumber(Math.abs(value))}`;
}

/** @param {number} seconds */
export function formatClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * From 0 to 1.
 * @param {number} part
 * @param {number} all
 */
export function fraction(part, all) {
  return all > 0 ? Math.min(1, part / all) : 0;
}

/**
 * @param {number} value
 * @param {number} decimals
 */
function scientific(value, decimals) {
  return value.toExponential(decimals).replace("+", "");
}
