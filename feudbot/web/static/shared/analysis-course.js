// The course of a game in its analysis: the chance to win, and luck apart from skill.

import { make } from "./dom.js";
import { analysis as t } from "./labels.js";
import { percent } from "./language.js";

const [WIDTH, HEIGHT] = [340, 132];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 10, 8, 22];

/** @typedef {{after_turn: number, step: number, chance: number, joined: boolean}} Point */

/**
 * An analysis that was stored before there were curves has none of these keys.
 * @param {{curve?: Point[], curve_lines?: string[], swing?: {after: Point} | null, mistakes: number[]}} game
 * @param {number | null} shown the index of the turn on the board
 * @param {(turn: number) => void} onTurn
 */
export function curveCard({ curve = [], curve_lines: lines = [], swing, mistakes }, shown, onTurn) {
  if (!curve.length) return lines.map((line) => make("p", { class: "faint" }, line));
  const steps = curve[curve.length - 1].step;
  const x = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - RIGHT) * step) / steps;
  const y = (/** @type {number} */ chance) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);
  const chart = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": t.chance,
  });
  for (const level of [0, 0.5, 1]) {
    chart.append(
      shape("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(level), y2: y(level) }),
      shape("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, percent(level)),
    );
  }
  curve.slice(1).forEach((to, at) => {
    const from = curve[at];
    const marks = [!to.joined && "unknown", to.step === swing?.after.step && "swing"];
    const d = `M${x(from.step)} ${y(from.chance)}L${x(to.step)} ${y(to.chance)}`;
    chart.append(shape("path", { d, class: marks.filter(Boolean).join(" ") }));
  });
  const turns = curve.filter((point) => point.joined);
  for (const { after_turn: number, step, chance } of turns) {
    const [cx, cy] = [x(step), y(chance)];
    if (number - 1 === shown)
      chart.prepend(shape("line", { class: "here", x1: cx, x2: cx, y1: y(1), y2: y(0) }));
    if (mistakes.includes(number - 1)) chart.append(shape("circle", { cx, cy, r: 3.5 }));
    if (number % 5 === 0 || steps < 12) {
      chart.append(
        shape("text", { x: cx, y: HEIGHT - 4, "text-anchor": "middle" }, String(number)),
      );
    }
  }
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    const away = (/** @type {Point} */ point) =>
      Math.abs(x(point.step) - ((clientX - left) * WIDTH) / width);
    const [nearest] = [...turns].sort((first, second) => away(first) - away(second));
    if (nearest) onTurn(nearest.after_turn - 1);
  });
  const said = lines.map((line, at) => make("p", { class: at > 0 && "faint" }, line));
  return make("section", { class: "card stack curve" }, make("h3", {}, t.chance), chart, said);
}

/** @param {{rows: {caption: string, text: string}[], key: string}} ledger */
export function ledgerCard({ rows, key }) {
  const lines = rows.map(({ caption, text }) =>
    make("p", {}, make("span", {}, caption), " ", make("b", {}, text)),
  );
  const parts = [make("div", {}, lines), make("p", { class: "faint" }, key)];
  return make("details", { class: "card ledger" }, make("summary", {}, t.ledger), parts);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}
