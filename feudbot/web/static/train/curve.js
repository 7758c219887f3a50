// The points lost for each turn, week by week. A week's shading is its 95% interval.

import { train as t } from "../shared/labels.js";
import { decimal, pageLanguage } from "../shared/language.js";
import { h } from "../shared/render.js";

/** @typedef {import("./types.js").Week} Week */
/** @typedef {(value: number) => number} Scale */

const [WIDTH, HEIGHT] = [330, 132];
const [LEFT, TOP, BOTTOM] = [26, 8, 20];
const WEEK = 7 * 24 * 3600 * 1000;
const WIDEST_BAND = 44;
const WHOLE_BANDS = 0.8; // the share of the weeks whose shading must fit in

/** @param {Week[]} weeks In order. One without turns is left out, and stays a gap in the curve. */
export function weeklyCurve(weeks) {
  const places = weeks.map(({ week }) => (Date.parse(week) - Date.parse(weeks[0].week)) / WEEK);
  const step = (WIDTH - LEFT) / (Math.max(...places) + 1);
  const top = topOf(weeks);
  /** @type {Scale} */
  const x = (at) => LEFT + step * (places[at] + 0.5);
  /** @type {Scale} */
  const y = (points) =>
    Math.max(0, TOP + (HEIGHT - TOP - BOTTOM) * (1 - Math.max(points, 0) / top));
  const width = Math.min(step, WIDEST_BAND);
  const bands = weeks.map(({ cost_per_turn: cost, margin }, at) => {
    const [high, low] = [y(cost + (margin ?? Infinity)), y(cost - (margin ?? Infinity))];
    return h("rect", { x: x(at) - width / 2, width, y: high, height: low - high });
  });
  const line = weeks.map(({ cost_per_turn: cost }, at) => {
    return `${places[at] - places[at - 1] === 1 ? "L" : "M"}${x(at)} ${y(cost)}`;
  });
  const r = Math.min(Math.max(step / 4, 1.5), 4);
  const dots = weeks.map((week, at) => h("circle", { cx: x(at), cy: y(week.cost_per_turn), r }));
  const level = (/** @type {number} */ points) => [
    h("line", { x1: LEFT, x2: WIDTH, y1: y(points), y2: y(points) }),
    h("text", { x: LEFT - 5, y: y(points) + 4 }, points),
  ];
  return h(
    "div",
    { class: "curve" },
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t.curve },
      h("g", { class: "levels" }, [0, top / 2, top].map(level)),
      h("g", { class: "bands" }, bands),
      h("path", { d: line.join("") }),
      h("g", { class: "dots" }, dots),
      h("g", { class: "dates" }, dates(weeks, x)),
    ),
    h("ul", { class: "unseen" }, weeks.map(inWords)),
  );
}

/**
 * A week of few turns has a huge margin, which is cut off so that it does not flatten the curve.
 * @param {Week[]} weeks
 */
function topOf(weeks) {
  const highest = Math.max(...weeks.map((week) => week.cost_per_turn));
  const reaches = weeks
    .map((week) => week.cost_per_turn + (week.margin ?? 0))
    .sort((a, b) => a - b);
  const needed = Math.max(highest, reaches[Math.floor(reaches.length * WHOLE_BANDS)], 1);
  const unit = needed > 20 ? 10 : 2;
  return Math.ceil(needed / unit) * unit;
}

/**
 * The first and the last week.
 * @param {Week[]} weeks
 * @param {Scale} x
 */
function dates(weeks, x) {
  const ends = [...new Set([0, weeks.length - 1])];
  const hasYears = new Set(ends.map((at) => weeks[at].week.slice(0, 4))).size > 1;
  const room = hasYears ? 38 : 22; // for half of a date
  return ends.map((at) => {
    const place = { x: Math.min(Math.max(x(at), room), WIDTH - room), y: HEIGHT - 3 };
    return h("text", place, dateOf(weeks[at], hasYears));
  });
}

/** @type {(week: Week, hasYear: boolean) => string} */
const dateOf = ({ week }, hasYear) =>
  new Date(week).toLocaleDateString(pageLanguage === "en" ? "en-GB" : pageLanguage, {
    day: "numeric",
    month: "short",
    year: hasYear ? "numeric" : undefined,
    timeZone: "UTC",
  });

/** @param {Week} week */
function inWords(week) {
  const figures = [week.cost_per_turn, week.margin].filter((figure) => figure !== null);
  const cost = figures.map((figure) => decimal(figure)).join(" ± ");
  return h("li", {}, t.week(dateOf(week, true), cost, week.turns));
}
