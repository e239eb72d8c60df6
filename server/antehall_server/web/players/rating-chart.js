/** @import { RatingChange } from "../client/types.js" */

import { h } from "../lib/dom.js";
import { language } from "../text/index.js";
import { words } from "./words.js";

const STEP = 25;
const day = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

/**
 * One step for each game. The line stretches to its box, so the labels are outside the drawing.
 * @param {RatingChange[]} history Oldest first, and never empty.
 */
export function ratingChart(history) {
  const [first, last] = [history[0], history[history.length - 1]];
  const ratings = [first.rating - first.ratingChange, ...history.map(({ rating }) => rating)];
  const low = Math.floor((Math.min(...ratings) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...ratings) + 1) / STEP) * STEP;
  const points = ratings.map((rating, games) => `${games},${high - rating}`).join(" ");
  const [width, height] = [history.length, high - low];
  return h(
    "div.rating-chart",
    { role: "img", "aria-label": words.chart(ratings[0], last.rating) },
    h("div.rating-axis", h("small", high), h("small", low)),
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" },
      h("polygon", { points: `0,${height} ${points} ${width},${height}` }),
      h("polyline", { points }),
    ),
    h(
      "div.date-axis",
      [first, last].map(({ finishedAt }) => h("small", day.format(finishedAt))),
    ),
  );
}
