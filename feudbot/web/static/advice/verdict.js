// The chosen move with its reasons, and the list of moves to choose from.

import { button, byId, fill, make } from "../shared/dom.js";
import { decimal, listed, percent } from "../shared/language.js";
import { advice as t, common } from "../shared/labels.js";
import { describeMove, isPlayedBlank, splitTiles } from "../shared/tiles.js";
import { candidates, chosenMove, moveKey, state, update } from "./state.js";
import { openRejection, undoBan } from "./words.js";

const COLUMNS = {
  score: (move) => make("b", {}, move.score),
  expected_reply: (move) => decimal(move.expected_reply, { digits: 0 }),
  value: (move) => decimal(move.value, { signed: true }),
  win_chance: (move) => percent(move.win_chance),
};

export const spinner = (text) =>
  make("p", { class: "thinking" }, make("span", { class: "spinner" }), text);

export function moveParts() {
  const { advice } = state;
  const move = chosenMove();
  const isBest = move === advice.candidates[0];
  // Advice that an earlier release kept has no sentences, until it has been asked for again.
  const { directions = [], reasons = [], comparison = [], warnings = [] } = move;
  const lines = [...reasons, ...comparison].map(({ message }) => make("li", {}, message));
  const isShaded = state.shaded && move.landings.length > 0;
  return [
    headline(move),
    directions.map(({ message }) => make("p", {}, message)),
    state.thinking && state.asked === null && spinner(t.checking),
    warnings.map(({ code, message }) =>
      code === "may_reject" ? unsureWarning(message, advice.best_sure) : make("p", { class: "warning" }, message),
    ),
    isShaded && make("p", { class: "faint" }, make("span", { class: "dot" }), t.dots),
    make("ul", { class: "reasons faint" }, lines),
    isBest && advice.endgame?.outcome && endgameParts(advice.endgame),
    move.kind === "play" && button(t.rejected, () => openRejection(move), { id: "rejected" }),
  ];
}

export function undoNote() {
  const undo = button(t.undo, undoBan, { id: "undo-ban", class: "quiet" });
  return make("div", { id: "undo", class: "note" }, make("p", {}, t.banned(listed(state.undo.words))), undo);
}

function headline(move) {
  const rank = state.advice.candidates.indexOf(move);
  const standing = rank < 0 ? t.bestSure : rank ? t.rank(rank + 1) : t.best;
  return make(
    "div",
    { class: "headline" },
    make("h2", {}, name(move)),
    move.kind === "play" && make("span", { class: "score" }, common.points(move.score)),
    make("p", { class: "faint" }, [standing, place(move)].filter(Boolean).join(" · ")),
  );
}

/** The main word, with the blanks that the move lays marked. */
function name(move) {
  if (move.kind !== "play") return describeMove(move);
  const rows = state.advice.position.board.map((line) => splitTiles(line.toUpperCase()));
  for (const [row, column, tile] of move.placements) rows[row][column] = tile;
  const [row, column] = move.square;
  const line = move.direction === "across" ? rows[row].slice(column) : rows.slice(row).map((r) => r[column]);
  const tiles = line.filter((_, at) => line.slice(0, at).join("").length < move.word.length);
  return tiles.map((tile) =>
    isPlayedBlank(tile) ? make("span", { class: "blank-letter" }, tile.toUpperCase()) : tile,
  );
}

const place = (move) => move.at && `${move.at} ${common.directions[move.direction]}`;

function unsureWarning(message, bestSure) {
  const sure = bestSure ?? candidates().find((other) => !other.unsure.length);
  const show = sure && button(t.showSure(describeMove(sure)), () => choose(sure, false), { id: "show-sure" });
  return make("div", { class: "warning" }, message, show);
}

function endgameParts({ opening, turns, outcome }) {
  return [
    make("p", {}, opening.join(" ")),
    make("ol", { class: "line" }, turns.map((turn) => make("li", {}, turn))),
    make("p", {}, make("b", {}, outcome)),
  ];
}

export function drawCandidates(moves) {
  const columns = Object.keys(COLUMNS).filter((key) => moves.every((move) => move[key] !== null));
  const titles = [t.move, ...columns.map((key) => t.columns[key])];
  const parts = [
    make("div", { class: "candidate titles", "aria-hidden": "true" }, titles.map((title) => make("span", {}, title))),
    make("ol", {}, moves.map((move, index) => make("li", {}, candidateButton(move, index, columns)))),
    make("p", { class: "faint" }, columns.map((key) => t.columnMeanings[key]).filter(Boolean).join(" ")),
  ];
  fill(byId("candidates"), moves.length ? parts : []);
}

function candidateButton(move, index, columns) {
  const flag = move.unsure.length > 0 && [" · ", make("span", { class: "unsure" }, t.unsure)];
  const cell = (key) => make("span", {}, make("span", { class: "unseen" }, ` ${t.columns[key]} `), COLUMNS[key](move));
  return button(
    [make("span", {}, make("b", {}, name(move)), make("small", {}, place(move), flag)), columns.map(cell)],
    () => choose(move, true),
    { id: `candidate-${index}`, class: "candidate", "aria-pressed": String(move === chosenMove()) },
  );
}

function choose(move, shaded) {
  update({ chosen: moveKey(move), shaded });
  byId("verdict").scrollIntoView({ block: "nearest" });
  if (byId("board").getBoundingClientRect().top < 0) byId("board").scrollIntoView();
}
