// A card with a word: its gaps are filled from the rack, by tap or by key.

import { make } from "../shared/dom.js";
import { allowRepeat } from "../shared/double-tap.js";
import { common, train as t, laying as words } from "../shared/labels.js";
import { Rack } from "../shared/rack.js";
import { action, h } from "../shared/render.js";
import { tilesOf } from "../shared/rules.js";
import { spell } from "../shared/tiles.js";
import { answerWith } from "./answering.js";
import { cardHeader, checkButton, statusLine } from "./card-parts.js";
import { isOpenToMoves, state, updateCard } from "./state.js";

/** @typedef {import("./state.js").OpenCard} OpenCard */

const ofSquares = { onTap: tapSquare, label: t.theWord };
const ofRack = { onTap: tapTile, label: common.rack };
const squares = new Rack(make("div", { id: "pattern" }), ofSquares);
const rack = new Rack(make("div", { id: "rack" }), ofRack);

const current = () => /** @type {OpenCard} */ (state.open);

/** @param {OpenCard} open The squares to fill. */
const gapsOf = ({ card }) => [...card.pattern.keys()].filter((at) => !card.pattern[at]);

/** @param {OpenCard} open */
export function wordTable(open) {
  drawTiles(open);
  return h(
    "div",
    { key: "word", class: "stack table" },
    cardHeader(open),
    statusLine(open),
    squares.element,
    !open.answer && [rack.element, controls(open)],
  );
}

/** @param {OpenCard} open A right answer stays, even if it is another word than the card's. */
function drawTiles(open) {
  const { card, filled, order, answer } = open;
  const [{ points }, gaps] = [tilesOf(card), gapsOf(open)];
  const mine = card.pattern.map((tile, at) => tile ?? card.rack[filled[gaps.indexOf(at)] ?? -1]);
  const word = answer && !answer.correct ? answer.letters : mine;
  const marks = {
    new: gaps.filter((at) => word?.[at]),
    chosen: answer ? [] : [gaps[filled.indexOf(null)]],
  };
  squares.show({ rack: word, points, marks, slots: 0 });
  squares.element.style.setProperty("--across", String(mine.length));
  const left = order.map((index) => (filled.includes(index) ? null : card.rack[index]));
  rack.show({ rack: left, points, slots: 0 });
  rack.element.style.setProperty("--across", String(left.length));
}

/** @param {OpenCard} open */
function controls({ filled }) {
  const isEmpty = filled.every((index) => index === null);
  return h(
    "fieldset",
    { class: "plain controls", disabled: Boolean(state.awaited) },
    filled.length > 1 && [
      action(words.shuffle, shuffle, { id: "shuffle" }),
      action(common.undo, undo, { id: "undo", disabled: isEmpty }),
    ],
    checkButton(check, !filled.includes(null)),
  );
}

/** @type {(gap: number, index: number | null) => void} */
function put(gap, index) {
  if (!isOpenToMoves() || gap < 0) return;
  updateCard({ filled: current().filled.map((there, at) => (at === gap ? index : there)) });
}

/** @param {number} index Of a tile in the card's rack. A lone gap takes it in place of another. */
function lay(index) {
  const { filled } = current();
  if (!filled.includes(index)) put(filled.length > 1 ? filled.indexOf(null) : 0, index);
}

/** @param {number} slot */
function tapTile(slot) {
  lay(current().order[slot]);
}

/** @param {number} at */
function tapSquare(at) {
  put(gapsOf(current()).indexOf(at), null);
}

function undo() {
  allowRepeat();
  put(
    current().filled.findLastIndex((index) => index !== null),
    null,
  );
}

function shuffle() {
  const lots = current().order.map(Math.random);
  allowRepeat();
  updateCard({ order: [...lots.keys()].sort((a, b) => lots[a] - lots[b]) });
}

function check() {
  const { card, filled } = current();
  if (!filled.includes(null)) answerWith(spell(filled.map((index) => card.rack[Number(index)])));
}

/**
 * @param {KeyboardEvent} event
 * @param {OpenCard} open
 */
export function typeOnWord(event, { card, filled }) {
  const isFree = (/** @type {string} */ tile, /** @type {number} */ index) =>
    tile === event.key.toUpperCase() && !filled.includes(index);
  const isOnControl = /** @type {Element} */ (event.target).matches("a, button:not(.slot)");
  if (event.key === "Enter" && !isOnControl && !filled.includes(null)) check();
  else if (event.key === "Backspace") undo();
  else if (card.rack.some(isFree)) lay(card.rack.findIndex(isFree));
  else return;
  event.preventDefault();
}
