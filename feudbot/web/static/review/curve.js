// My chance to win through the game. A tap on it opens the nearest turn.

import { review as t } from "../shared/labels.js";
import { percent } from "../shared/language.js";
import { h } from "../shared/render.js";
import { isFinal } from "./game.js";
import { markOf, SIGNS } from "./grades.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Point} Point */
/** @typedef {(step: number) => number} Scale */

const [WIDTH, HEIGHT] = [350, 122];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 10, 10, 24];

/** @param {number} chance */
const y = (chance) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);

/**
 * @param {Game} game
 * @param {number | undefined} open The index of the turn on the board.
 * @param {(turn: number) => void} onTurn
 */
export function curve(game, open, onTurn) {
  // A gap takes a step as a turn does. The scale is the whole game's, so it stays as it fills in.
  const steps = game.turns.length + game.gaps.length;
  const x = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - RIGHT) * step) / steps;
  const ends = game.turns.map(
    (_, at) => at + 1 + game.gaps.filter((gap) => gap.after_turn <= at).length,
  );
  const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const distances = ends.map((end) => Math.abs(x(end) - ((clientX - left) * WIDTH) / width));
    onTurn(distances.indexOf(Math.min(...distances)));
  };
  const here = open !== undefined && x(ends[open]);
  const number = (/** @type {number} */ end, /** @type {number} */ at) =>
    ((at + 1) % 5 === 0 || steps < 12) && h("text", { x: x(end), y: HEIGHT - 2 }, at + 1);
  return h(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t.chance, onclick },
    h(
      "g",
      { class: "waits" },
      game.waiting_turns?.map((at) => at < ends.length && band(ends[at], steps, x)),
    ),
    h("g", { class: "levels" }, [0, 0.5, 1].map(level)),
    h("g", { class: "numbers" }, ends.map(number)),
    h("g", { class: "line" }, segments(game, x)),
    here && h("line", { class: "here", x1: here, x2: here, y1: y(1), y2: y(0) }),
    h("g", { class: "mistakes" }, mistakes(game, ends, x)),
  );
}

/** @param {number} chance */
const level = (chance) => [
  h("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(chance), y2: y(chance) }),
  h("text", { x: LEFT - 5, y: y(chance) + 4 }, percent(chance)),
];

/**
 * Shade what a waiting turn will fill in: itself and the opponent's turn before it.
 * @param {number} end
 * @param {number} steps
 * @param {Scale} x
 */
function band(end, steps, x) {
  const [from, to] = [Math.max(0, end - 2), end === steps - 1 ? steps : end];
  return h("rect", { x: x(from), width: x(to) - x(from), y: y(1), height: y(0) - y(1) });
}

/**
 * Dots mean that the chance cannot be known, so none are drawn while turns wait.
 * @param {Game} game
 * @param {Scale} x
 */
function segments(game, x) {
  return game.curve.slice(1).map((to, at) => {
    const from = game.curve[at];
    const d = `M${x(from.step)} ${y(from.chance)}L${x(to.step)} ${y(to.chance)}`;
    if (!to.joined) return isFinal(game) && h("path", { d, class: "unknown" });
    return [
      h("path", { d: `${d}V${y(0)}H${x(from.step)}Z`, class: "area" }),
      h("path", { d, class: to.step === game.swing?.after.step ? "known swing" : "known" }),
    ];
  });
}

/**
 * The costliest is drawn last, so that it lies on top.
 * An inaccuracy is only a dot, to spare the line.
 * @param {Game} game
 * @param {number[]} ends
 * @param {Scale} x
 */
function mistakes(game, ends, x) {
  return [...game.mistakes].reverse().map((at) => {
    const [point, mark] = [game.curve.find(({ step }) => step === ends[at]), markOf(game, at)];
    if (!point) return null;
    const transform = `translate(${x(point.step)} ${y(point.chance)})`;
    const signed = [h("circle", { r: 7.5 }), h("text", { y: 3.3 }, SIGNS[mark])];
    const shapes = mark === "inaccuracy" ? h("circle", { r: 3 }) : signed;
    return h("g", { key: at, "data-mark": mark, "data-turn": at, transform }, shapes);
  });
}
