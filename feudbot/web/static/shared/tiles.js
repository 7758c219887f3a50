// Tiles, squares and moves as the API spells them: "." is no tile, "?" a blank, lower case a
// played blank, and [CH] one tile.

import { make } from "./dom.js";
import { common } from "./labels.js";

export const EMPTY = ".";
export const BLANK = "?";

export function splitTiles(text) {
  return [...text.matchAll(/\[(.+?)\]|(\S)/gu)].map((found) => found[1] ?? found[2]);
}

export const spell = (tiles) => tiles.map((tile) => (tile.length > 1 ? `[${tile}]` : tile)).join("");

export const squareName = (row, column) => `${String.fromCharCode(65 + column)}${row + 1}`;

export const isPlayedBlank = (tile) => tile !== tile.toUpperCase();

/** The slots of a rack that hold these tiles. */
export function slotsOf(tiles, rack) {
  const left = splitTiles(rack);
  return tiles.map((tile) => {
    const slot = left.indexOf(tile);
    left[slot] = null;
    return slot;
  });
}

/** "HUS at H8 across for 24 points", from a move's JSON. */
export function describeMove(move) {
  if (move.kind === "swap") return common.swap(spell(move.tiles));
  if (move.kind === "pass") return common.pass;
  const direction = common.directions[move.direction];
  return common.played(move.word, move.at, direction, common.points(move.score));
}

/**
 * What a tile shows: {letter, points, blank}, or null for no tile. A page whose tiles have
 * values of their own gives that object in place of the letter.
 */
export function faceOf(tile, points) {
  if (!tile || tile === EMPTY) return null;
  if (typeof tile === "object") return tile;
  if (tile === BLANK) return { letter: "", blank: true };
  if (isPlayedBlank(tile)) return { letter: tile.toUpperCase(), blank: true };
  return { letter: tile, points: points[tile] };
}

export function tileElement({ letter, points, blank }) {
  const kinds = ["tile", blank && "blank", letter.length > 1 && "double"].filter(Boolean);
  return make(
    "span",
    { class: kinds.join(" "), "aria-hidden": "true" },
    make("span", { class: "letter" }, letter),
    points !== undefined && [" ", make("span", { class: "points" }, points)],
  );
}

/** For a screen reader. */
export function tileName({ letter, points, blank }) {
  const name = !blank ? letter : letter ? common.blankAs(letter) : common.blank;
  return points === undefined ? name : `${name}, ${common.points(points)}`;
}
