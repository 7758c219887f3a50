// Showing a Free Grid and its words, whoever laid it.

import { Board } from "../shared/board.js";
import { make } from "../shared/dom.js";
import { openSheet } from "../shared/sheet.js";
import { BLANK, EMPTY, isPlayedBlank } from "../shared/tiles.js";
import { row } from "./parts.js";
import { puzzles as t } from "../shared/labels.js";

export const ROUTE = "/api/puzzle/free-grid";

export const emptyGrid = (size) => Array.from({ length: size }, () => Array(size).fill(EMPTY));

/** From the API's [letter, value] to a tile that the board and the rack can show. */
export function faceOf([letter, points]) {
  if (letter === BLANK) return { letter: "", points, blank: true };
  return { letter: letter.toUpperCase(), points, blank: isPlayedBlank(letter) };
}

export function wordTable({ words, bonus, score }) {
  return make(
    "table",
    { class: "scores" },
    words.map((word) => row([word.word, word.factor > 1 ? `${word.sum} × ${word.factor}` : "", word.score])),
    bonus > 0 && row([t.allTiles, "", bonus]),
    row([t.total, "", score], "total"),
  );
}

export function openGrid(title, scored) {
  const board = emptyGrid(scored.size);
  for (const [row, column, ...tile] of scored.grid) board[row][column] = faceOf(tile);
  const view = new Board(make("div"));
  view.show({ board, star: false });
  openSheet(title, view.element, wordTable(scored));
}
