// The mark on each of my turns, and their count. Each has a sign as well as a colour.

import { review as t } from "../shared/labels.js";
import { h } from "../shared/render.js";
import { isFinal, isWaiting } from "./game.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Grade | "waits" | "unjudged"} Mark */

/** @type {Record<Mark, string>} */
export const SIGNS = {
  best: "★",
  good: "✓",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  waits: "…",
  unjudged: "–",
};

/**
 * A move that feudbot advised has its grade even while its turn waits.
 * @type {(game: Game, at: number) => Mark}
 */
export const markOf = (game, at) =>
  game.turns[at].grade ?? (isWaiting(game, at) ? "waits" : "unjudged");

/** @type {(mark: Mark) => string} */
export const markName = (mark) => t.gradeNames[mark] ?? t[mark];

/** @param {Mark} mark Its name must stand beside it, since a screen reader skips it. */
export const badge = (mark) =>
  h("span", { class: "badge", "data-mark": mark, "aria-hidden": "true" }, SIGNS[mark]);

/** @param {Game} game */
export function gradeCounts(game) {
  const item = (/** @type {Mark} */ grade) => {
    const count = game.turns.filter((turn) => turn.grade === grade).length;
    return h(
      "li",
      { "data-grade": grade, class: !count && "none" },
      h("span", {}, badge(grade), h("b", {}, count || isFinal(game) ? count : "·")),
      h("small", {}, markName(grade)),
    );
  };
  const grades = /** @type {Mark[]} */ (Object.keys(t.gradeNames));
  return h("ul", { class: "grade-counts", "aria-label": t.grades }, grades.map(item));
}
