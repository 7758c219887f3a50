// The board and the rack of the advice view, and what a tap on them means.

import { Board } from "../shared/board.js";
import { make } from "../shared/dom.js";
import { common, advice as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { Rack } from "../shared/rack.js";
import { action, render } from "../shared/render.js";
import { tilesOf } from "../shared/rules.js";
import { EMPTY, slotsOf, splitTiles, squareName } from "../shared/tiles.js";
import { filterBy, filterSquare } from "./all-moves.js";
import { hintedSquares } from "./coaching.js";
import { undoEdit } from "./corrections.js";
import { editRack, editSquare, typeOnBoard } from "./editor.js";
import { openWords } from "./meanings.js";
import { openLaying } from "./my-move.js";
import { openPositionSheet } from "./position-sheet.js";
import { chosenMove, current, isVeiled, myMove, state } from "./state.js";
import { askAbout, threatLayers } from "./threats.js";
import { likelyReply } from "./why.js";

/**
 * @typedef {import("./types.js").Square} Square
 * @typedef {{move?: import("./types.js").Move | null, marks?: object, reply?: any, shade?: any}} Layers
 */

export const boardElement = make("div", { id: "board" });
const board = new Board(boardElement, { onTap: tapSquare, onKey: pressOnBoard });
const rackHandlers = { onTap: editRack, label: common.rack };
const rack = new Rack(make("div", { id: "rack" }), rackHandlers);
const rackRow = make("div", { id: "rack-row" });
export const table = make("div", { id: "table", class: "stack" }, boardElement, rackRow);

// A long panel's heading sticks just below the table.
new ResizeObserver(() => {
  table.parentElement?.style.setProperty("--table-height", `${table.offsetHeight}px`);
}).observe(table);

/** @param {import("./types.js").Entry} entry */
export function drawTable({ position, doubts, can_undo: canUndo }) {
  table.hidden = state.panel === "laying";
  const { points } = tilesOf(position);
  const { move, marks, ...more } = layers();
  const doubted = doubts.map((doubt) => doubt.square).filter(Boolean);
  const usual = { last: position.last_move?.squares, doubt: doubted, hint: hintedSquares() };
  const drawn = { ...position, points, laid: move?.placements, marks: { ...usual, ...marks } };
  board.show(/** @type {any} */ ({ ...drawn, ...more }));
  // Green means "lay this", so the tiles of a swap get a mark of their own.
  const used = {
    [move?.kind === "swap" ? "swap" : "new"]: slotsOf(move?.tiles ?? [], position.rack),
  };
  const doubt = doubts.map((each) => each.rack_slot);
  rack.show({ rack: position.rack, points, marks: { ...used, doubt } });
  const language = capitalised(languageName(position.language));
  const undo = { id: "undo-edit", class: "quiet", "aria-label": t.undoEdit };
  render(
    rackRow,
    action(language, openPositionSheet, { id: "game-language", class: "quiet" }),
    rack.element,
    canUndo && action(common.undo, undoEdit, undo),
  );
}

/** @returns {Layers} */
function layers() {
  if (state.panel === "threats" && state.threats) return threatLayers(state.threats);
  const move = chosenMove() ?? myMove();
  if (state.panel === "moves") return { move, marks: { chosen: squaresNamed(filterSquare()) } };
  if (!move || !state.shaded) return { move };
  return { move, shade: move.landings, reply: likelyReply(move)?.placements };
}

/** @param {string | null} name The board's square of that name, or none. */
function squaresNamed(name) {
  const span = [...current().position.board.keys()];
  const squares = span.flatMap((row) => span.map((column) => [row, column]));
  return squares.filter(([row, column]) => squareName(row, column) === name);
}

/**
 * An empty square is a question, or for the coach the start of a move, unless the position itself
 * is what the player is working on.
 * @type {(row: number, column: number) => void}
 */
function tapSquare(row, column) {
  const { position, file, doubts, game_over: isOver } = current();
  const name = squareName(row, column);
  if (state.panel === "moves") return filterBy(filterSquare() === name ? "" : name);
  const isHere = (/** @type {unknown[] | null | undefined} */ at) =>
    at?.[0] === row && at[1] === column;
  const isEmpty = splitTiles(position.board[row])[column] === EMPTY;
  const isAskedAbout = state.panel === "threats" && isHere(state.threats?.square);
  const canAsk = isVeiled() ? position.rack && !isOver : state.advice;
  if (!canAsk || !isEmpty || isAskedAbout) return editSquare(row, column);
  const ask = () => (isVeiled() ? openLaying : askAbout)([row, column]);
  if (!file || doubts.some(({ square }) => isHere(square)))
    return editSquare(row, column, [isVeiled() ? t.layMine : t.threats(name), ask]);
  const move = state.panel === "threats" ? null : chosenMove();
  if (move?.placements.some(isHere)) return openWords(move.words, position.language);
  ask();
}

/** @type {(event: KeyboardEvent, row: number, column: number) => void} */
function pressOnBoard(event, row, column) {
  const next = typeOnBoard(event, row, column);
  if (!next) return;
  event.preventDefault();
  board.focus(...next);
}
