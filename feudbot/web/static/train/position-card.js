// A card with a position: laying a move on it, and afterwards the moves to compare.

import { openWords, wordsThrough } from "../advice/meanings.js";
import { written } from "../advice/moves.js";
import { chooseSwap, showUnseen } from "../play/sheets.js";
import { make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { play, train as t } from "../shared/labels.js";
import { Laying } from "../shared/laying.js";
import { moveChoice } from "../shared/move-choice.js";
import { action, h, render } from "../shared/render.js";
import { tilesOf } from "../shared/rules.js";
import { scorePair } from "../shared/scores.js";
import { confirm } from "../shared/sheet.js";
import { spell, splitTiles } from "../shared/tiles.js";
import { answerWith } from "./answering.js";
import { cardHeader, checkButton, statusLine } from "./card-parts.js";
import { preview } from "./dealing.js";
import { state, updateCard } from "./state.js";

/** @typedef {import("./state.js").OpenCard} OpenCard */
/** @typedef {import("./types.js").Card} Card */

/** @type {import("./types.js").Role[]} */
const ROLES = ["best", "played", "yours"];

const [board, rack] = [make("div", { id: "board" }), make("div", { id: "rack" })];
const table = make("div", { class: "stack table" });
const laying = new Laying(board, rack, { onChange: changed, onSubmit: check, onLook: look });
let dealt = ""; // the card and the move that are on the board
/** @type {(() => void) | null} */
let stopFitting = null;

/** @param {OpenCard} open */
export function positionTable(open) {
  const row = open.answer ? choices(open, open.answer) : controls(open);
  render(table, cardHeader(open, standing(open.card)), board, statusLine(open), rack, row);
  board.inert = rack.inert = state.awaited === "verdict";
  drawBoard(open);
  return table;
}

/** Call it after each drawing, since the table can be measured only while it is on the page. */
export function fitTable() {
  if (table.isConnected) stopFitting ??= fitOnScreen(table, board);
  else {
    stopFitting?.();
    [stopFitting, dealt] = [null, ""];
  }
}

/** @param {OpenCard} open */
function drawBoard({ card, laid, answer, role }) {
  const { position } = card;
  const move = answer?.[role];
  const wanted = `${card.id} ${move && role}`;
  if (dealt !== wanted) {
    dealt = wanted;
    const { points, alphabet } = tilesOf(card);
    laying.deal({ ...position, points, letters: alphabet, locked: Boolean(move) });
    laying.lay(move?.placements ?? laid);
  }
  const marks = { last: position.last_move?.squares };
  laying.decorate({ marks, badge: move ? move.score : state.score });
}

/** @param {import("./types.js").Placement[]} laid */
function changed(laid) {
  if (!state.open || state.open.answer || String(laid) === String(state.open.laid)) return;
  state.score = null;
  updateCard({ laid });
  if (laid.length) preview();
}

function check() {
  const move = written(state.open?.laid);
  if (move) answerWith(move);
}

/** @type {(row: number, column: number) => void} */
function look(row, column) {
  const position = state.open?.card.position;
  const words = wordsThrough(position, row, column);
  if (words.length) openWords(words, position.language);
}

/** @param {Card} card */
function standing(card) {
  const { scores } = card.position;
  const content = [
    scores && h("b", {}, t.scores(scorePair(scores))),
    h("small", {}, `${card.in_bag} ${play.inBag}`),
  ];
  return action(content, () => showUnseen(card), { id: "standing" });
}

/** @param {OpenCard} open */
function controls({ card, laid }) {
  const { zoom, shuffle, recall } = laying.buttons;
  const answerSwap = (/** @type {string[]} */ tiles) => answerWith(`swap ${spell(tiles)}`);
  const swap = () =>
    chooseSwap(splitTiles(card.position.rack), tilesOf(card).points, null, answerSwap);
  const pass = () => confirm(play.passSure, play.pass, () => answerWith("pass"));
  return h(
    "fieldset",
    { class: "plain controls", disabled: Boolean(state.awaited) },
    zoom,
    laid.length ? recall : shuffle,
    action(play.swap, swap, { id: "swap", disabled: !card.can_swap }),
    action(t.pass, pass, { id: "pass" }),
    checkButton(check, laid.length > 0),
  );
}

/**
 * @param {OpenCard} open
 * @param {import("./types.js").Answer} answer
 */
function choices(open, answer) {
  const buttons = ROLES.map((role) => {
    const props = { id: `move-${role}`, "aria-pressed": String(role === open.role) };
    const move = answer[role];
    return move && moveChoice(move, () => updateCard({ role }), props);
  });
  return h("div", { key: "choices", class: "choices" }, buttons);
}
