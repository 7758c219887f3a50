// The bonus under a tile that is taken away, which a screenshot of a random board never showed.

import { Refusal } from "../shared/api.js";
import { post } from "../shared/files.js";
import { advice as t } from "../shared/labels.js";
import { EMPTY, squareName } from "../shared/tiles.js";
import { change, current, history } from "./history.js";
import { rules } from "./state.js";
import { rethink } from "./thinking.js";
import { earlierVersions } from "./undo.js";

export const HIDDEN = "bonus_hidden";

/**
 * The question for a square that loses its tile, unless the position has its bonus.
 * @param {{bonuses: string[]}} position
 * @param {[number, number]} square
 */
export function bonusDoubt({ bonuses }, square) {
  const [row, column] = square;
  if (bonuses[row]?.[column] !== EMPTY || String(bonuses) === String(rules.bonuses)) return null;
  const at = squareName(row, column);
  const said = { code: HIDDEN, params: { at }, message: t.whichBonus(at) };
  return { kind: "square", ...said, square, at, rack_slot: null, read: null, alternatives: [] };
}

/**
 * Answer that question from the other positions, if they can. It stays until it is answered.
 * @param {[number, number]} square
 */
export async function lookForBonus(square) {
  const { id, position } = current();
  const others = [
    ...history().filter((/** @type {any} */ entry) => entry.id !== id),
    ...earlierVersions(),
  ];
  const body = {
    position,
    square,
    others: others.map(({ position, doubts, unplayed }) => ({ position, doubts, unplayed })),
  };
  const { bonus } = await post("/api/edit/bonus", body).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return {};
  });
  const entry = history().find((/** @type {any} */ other) => other.id === id);
  /** @param {any} doubt */
  const isIt = (doubt) => doubt.code === HIDDEN && String(doubt.square) === String(square);
  if (!bonus || !entry?.doubts.some(isIt)) return;
  const [row, column] = square;
  const bonuses = entry.position.bonuses.map(
    (/** @type {string} */ line, /** @type {number} */ at) =>
      at === row ? line.slice(0, column) + bonus + line.slice(column + 1) : line,
  );
  const doubts = entry.doubts.filter((/** @type {any} */ doubt) => !isIt(doubt));
  change(id, { position: { ...entry.position, bonuses }, doubts });
  if (current()?.id === id) rethink();
}
