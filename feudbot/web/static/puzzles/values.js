// The letters' values and the bonuses of Three Plays, for its help.

import { fill, make } from "../shared/dom.js";
import { common, puzzles as t } from "../shared/labels.js";
import { row } from "./parts.js";

/**
 * @param {HTMLElement} place
 * @param {{points: Record<string, number>, bonuses: string[]}} game
 * @param {string[]} letters In the alphabet's order.
 */
export function showValues(place, { points, bonuses }, letters) {
  const values = [...new Set(Object.values(points))].sort((a, b) => a - b);
  const worth = values.map((value) =>
    row([letters.filter((letter) => points[letter] === value).join(" "), common.points(value)]),
  );
  const kinds = Object.keys(common.bonusLabels).filter((kind) => bonuses.join("").includes(kind));
  fill(
    place,
    make("h3", {}, t.letterValues),
    make("table", { class: "scores" }, worth),
    make("h3", {}, t.bonuses),
    make("div", { class: "bonuses" }, kinds.map(bonusLine)),
    make("p", {}, t.bonusRule),
  ).hidden = false;
}

/** @param {string} kind */
function bonusLine(kind) {
  const caption = make("span", { class: "caption" }, common.bonusLabels[kind]);
  const square = make("span", { class: "square", "data-bonus": kind }, caption);
  return make("p", {}, square, common.bonusNames[kind]);
}
