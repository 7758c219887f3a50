// Telling moves apart, and naming them.

import { common, advice as t } from "../shared/labels.js";
import { percent } from "../shared/language.js";
import { h } from "../shared/render.js";
import { BLANK, isPlayedBlank, spell, splitTiles, squareName } from "../shared/tiles.js";

/** @typedef {import("./types.js").Move} Move */

/** @param {Move} move */
const keyOf = (move) => JSON.stringify([move.kind, move.placements, move.tiles]);

/** @type {(first?: Move | null, second?: Move | null) => boolean} */
export const isSame = (first, second) => Boolean(first && second && keyOf(first) === keyOf(second));

/** @param {(Move | null | undefined)[]} moves The first of each is kept. */
export function distinct(moves) {
  const byKey = new Map();
  for (const move of moves) if (move && !byKey.has(keyOf(move))) byKey.set(keyOf(move), move);
  return /** @type {Move[]} */ ([...byKey.values()]);
}

/**
 * As the API takes tiles, such as L6=S,M6=æ. No tiles give undefined.
 * @param {import("./types.js").Placement[]} [placements]
 */
export const written = (placements) =>
  placements?.map(([row, column, tile]) => `${squareName(row, column)}=${tile}`).join(",") ||
  undefined;

/** @param {Move} move As the API takes a move of any kind. */
export const typed = ({ kind, placements, tiles }) =>
  written(placements) ?? `${kind} ${spell(tiles)}`;

/** @param {string[]} tiles */
export const tileNames = (tiles) => tiles.map((tile) => (tile === BLANK ? common.blank : tile));

/** @param {Move} move Its word, or what it does in place of laying one. */
export function title({ kind, word, tiles }) {
  if (kind === "play") return word;
  return kind === "swap" ? t.swapCount(tiles.length) : common.pass;
}

/**
 * The title, with a ring around each letter that the move lays with a blank.
 * @param {Move} move
 * @param {import("./types.js").Position} position
 */
export function ringedTitle(move, { board }) {
  if (move.kind !== "play") return title(move);
  const rows = board.map((line) => splitTiles(line.toUpperCase()));
  for (const [row, column, tile] of move.placements) rows[row][column] = tile;
  const [row, column] = move.square;
  const line =
    move.direction === "across"
      ? rows[row].slice(column)
      : rows.slice(row).map((tiles) => tiles[column]);
  const tiles = line.filter((_, at) => line.slice(0, at).join("").length < move.word.length);
  return tiles.map((tile) =>
    isPlayedBlank(tile) ? h("span", { class: "blank-letter" }, tile.toUpperCase()) : tile,
  );
}

/** @param {Move} move Where a play goes, or which tiles a swap gives up. */
export function place({ kind, at, direction, tiles }) {
  if (kind === "play") return `${at} ${common.directions[direction]}`;
  return tileNames(tiles).join(" ");
}

/** @param {number | null | undefined} chance */
export const chanceText = (chance) => (typeof chance === "number" ? percent(chance) : null);
