/** Draws a summary as a PNG, for chats and feeds that would not show a link's page. */

/** @import { GameSummary, PlayerSummary } from "../client/protocol.js" */
/** @typedef {{ name: string, about: string, summary: GameSummary, player: PlayerSummary }} Card */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */
/**
 * @typedef {object} TextStyle
 * @property {number} size
 * @property {string} [colour]
 * @property {string} [font]
 * @property {number} [width] A longer line is narrowed to fit.
 * @property {CanvasTextAlign} [align]
 */

import { readCard } from "../lib/cards.js";
import { formatNumber } from "../lib/format.js";
import { urlOf } from "../lib/paths.js";
import { lookUp } from "../state/catalog.js";
import { text } from "../text/index.js";
import { chartOf } from "./chart.js";
import { cause, figures } from "./facts.js";
import { words } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 48];
const COLUMN = 520;
/** @type {Record<string, string>} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** @type {Record<string, string>} The page's colour for each outcome. */
const BAR_COLOURS = { won: "good", lost: "mult", saved: "chips", unfinished: "muted" };

/**
 * @param {Card} card
 * @param {string} room
 */
export async function savePicture({ name, about, summary, player }, room) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [full, right] = [WIDTH - 2 * MARGIN, WIDTH - MARGIN - COLUMN];
  fill(pen, "panel", { left: 0, top: 0, width: WIDTH, height: HEIGHT });
  write(pen, name, MARGIN, 88, { size: 48, colour: "brass", font: "serif", width: full - 220 });
  write(pen, "Antehall", WIDTH - MARGIN, 88, { size: 36, font: "serif", align: "right" });
  write(pen, cause(player), MARGIN, 142, { size: 32, width: full });
  write(pen, about, MARGIN, 184, { size: 24, colour: "muted", width: full });
  drawChart(pen, player, { left: right + 70, top: 256, width: COLUMN - 70, height: 296 });
  await drawJokers(pen, player, 220);
  drawBestHand(pen, player, player.jokers.length ? 404 : 280);
  figures(summary, player).forEach(([label, value], place) => {
    const left = MARGIN + (place * COLUMN) / 4;
    write(pen, value, left, 552, { size: 34, width: COLUMN / 4 - 10 });
    write(pen, label, left, 582, { size: 18, colour: "muted", width: COLUMN / 4 - 10 });
  });
  const link = { href: canvas.toDataURL(), download: `antehall-${room}.png` };
  Object.assign(document.createElement("a"), link).click();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {PlayerSummary} player
 * @param {Box} box
 */
function drawChart(pen, { rounds }, { left, top, width, height }) {
  const { title, axis, bars, lines } = chartOf(rounds);
  const [bottom, step] = [top + height, Math.min(width / bars.length, 64)];
  const small = { size: 16, colour: "muted" };
  write(pen, title, left, top - 20, { ...small, size: 18 });
  write(pen, axis, left - 8, bottom + 26, { ...small, align: "right" });
  for (const { at, label } of lines) {
    fill(pen, "line", { left, top: bottom - at * height, width, height: 1 });
    write(pen, label, left - 8, bottom - at * height + 5, { ...small, align: "right" });
  }
  bars.forEach(({ outcome, label, score, target }, place) => {
    const start = left + place * step;
    const bar = { left: start + step * 0.18, width: step * 0.64, height: score * height };
    fill(pen, `${BAR_COLOURS[outcome]}-deep`, { ...bar, top: bottom - bar.height });
    fill(pen, "brass", { left: start, top: bottom - target * height - 2, width: step, height: 4 });
    write(pen, label, start + step / 2, bottom + 26, { ...small, align: "center" });
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {PlayerSummary} player
 * @param {number} top
 */
async function drawJokers(pen, { jokers }, top) {
  const step = Math.min(104, COLUMN / jokers.length);
  const width = step - 8;
  const drawn = jokers.map(async ({ key }, place) => {
    const { picture, name, shortName = name } = lookUp("jokers", key);
    const box = { left: MARGIN + place * step, top, width, height: width * 1.4 };
    fill(pen, "raised", box, 8);
    if (picture) {
      const image = Object.assign(new Image(), { src: urlOf(picture) });
      // One that fails to load still has its name.
      const draw = () => pen.drawImage(image, box.left, top, width, box.height);
      await image.decode().then(draw, () => {});
    }
    const style = { size: 15, width, align: /** @type {const} */ ("center") };
    write(pen, shortName, box.left + width / 2, top + box.height + 20, style);
  });
  await Promise.all(drawn);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {PlayerSummary} player
 * @param {number} top
 */
function drawBestHand(pen, { bestHand: best }, top) {
  if (!best) return;
  best.cards.forEach((entry, place) => {
    const { rank = "?", suit = "S" } = readCard(entry) ?? {};
    const left = MARGIN + place * 58;
    const colour = "HD".includes(suit) ? "mult-deep" : "ink";
    fill(pen, "ivory", { left, top, width: 52, height: 74 }, 6);
    write(pen, rank, left + 26, top + 32, { size: 28, colour, align: "center" });
    write(pen, SUITS[suit], left + 26, top + 62, { size: 28, colour, align: "center" });
  });
  const [left, width] = [MARGIN + best.cards.length * 58 + 12, COLUMN - best.cards.length * 58];
  const label = `${words.bestHand} · ${text.hands[best.cardType]}`;
  write(pen, label, left, top + 22, { size: 18, colour: "muted", width });
  write(pen, formatNumber(best.score), left, top + 64, { size: 40, colour: "brass", width });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {Box} box
 */
function fill(pen, colour, { left, top, width, height }, radius = 0) {
  pen.fillStyle = styleOf(colour);
  pen.beginPath();
  pen.roundRect(left, top, width, height, radius);
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} line
 * @param {number} x
 * @param {number} y
 * @param {TextStyle} style
 */
function write(pen, line, x, y, { size, colour = "ivory", font = "sans", width, align = "left" }) {
  pen.font = `600 ${size}px ${styleOf(font)}`;
  pen.fillStyle = styleOf(colour);
  pen.textAlign = align;
  pen.fillText(line, x, y, width);
}

/** @param {string} name Of one of the page's CSS variables. */
function styleOf(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}
