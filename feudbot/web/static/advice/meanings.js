// Saying what a word is, when it is tapped.

import { wordCard } from "../settings/word-card.js";
import { api } from "../shared/api.js";
import { make } from "../shared/dom.js";
import { showWork } from "../shared/files.js";
import { finder as t } from "../shared/labels.js";
import { listed } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { EMPTY, splitTiles } from "../shared/tiles.js";

/**
 * @param {string[]} words
 * @param {string} language
 */
export function openWords(words, language) {
  const distinct = [...new Set(words)];
  const place = make("div", { id: "meanings", class: "stack", role: "status" });
  openSheet(listed(distinct), place);
  const check = (/** @type {string} */ word) =>
    api(`/api/words/${language}/check`, { query: { word } });
  showWork(place, t.looking, async () =>
    (await Promise.all(distinct.map(check))).map((checked) => wordCard(checked, language)),
  );
}

/**
 * The words on the board that have a tile on this square.
 * @param {import("./types.js").Position} position
 * @param {number} row
 * @param {number} column
 */
export function wordsThrough({ board }, row, column) {
  const rows = board.map((line) => splitTiles(line.toUpperCase()));
  const down = rows.map((tiles) => tiles[column]);
  const runs = [runAt(rows[row], column), runAt(down, row)];
  return runs.filter((tiles) => tiles.length > 1).map((tiles) => tiles.join(""));
}

/** @type {(line: string[], at: number) => string[]} */
function runAt(line, at) {
  const end = line.indexOf(EMPTY, at);
  return line.slice(line.lastIndexOf(EMPTY, at) + 1, end < 0 ? undefined : end);
}
