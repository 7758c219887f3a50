// "What can they do there?": the threats through an empty square, and my best block.

import { api, Refusal } from "../shared/api.js";
import { button, fill, make } from "../shared/dom.js";
import { advice, asking as t } from "../shared/labels.js";
import { describeMove, squareName } from "../shared/tiles.js";
import { editSquare } from "./editor.js";
import { openPanel, removePanel } from "./panel.js";
import {
  chosenMove,
  current,
  fromGame,
  isHinting,
  myMove,
  options,
  state,
  update,
  written,
} from "./state.js";
import { spinner } from "./verdict.js";

/**
 * @typedef {object} Look
 * @property {[number, number]} square
 * @property {string} about what it was asked for, to tell when it is out of date
 * @property {AbortController} asking
 * @property {HTMLDialogElement} panel
 * @property {HTMLElement} content
 * @property {any} answer
 * @property {number | "block"} drawn which of the words is on the board, or the block
 * @property {string} [problem]
 */

/** @type {Look | null} */
let look = null;

const about = () =>
  JSON.stringify([
    state.id,
    current()?.position,
    Boolean(state.advice && !state.review),
    isHinting(),
  ]);

/** A second tap on the same square corrects it. @param {number} row @param {number} column */
export function askAbout(row, column) {
  if (String(look?.square) === String([row, column])) return editSquare(row, column);
  forget();
  const content = make("div", { class: "stack", role: "status" });
  const action = button(t.correctSquare, () => editSquare(row, column), { id: "correct-square" });
  const title = squareName(row, column);
  const panel = openPanel({ id: "threats", title, onClose: close, action }, content);
  panel.setAttribute("aria-label", t.threats(title));
  const asking = new AbortController();
  look = { square: [row, column], about: about(), asking, panel, content, answer: null, drawn: 0 };
  redraw();
  ask(look);
}

/** What to draw on the board in the move's place, or null. It goes when the position changes. */
export function threatLayers() {
  if (look && look.about !== about()) forget();
  if (!look) return null;
  const { square, answer, drawn } = look;
  const block = answer?.block?.placements;
  if (drawn === "block")
    return { laid: block, tiles: answer.block.tiles, marks: { chosen: [square] } };
  const marks = { chosen: [square], block: answer?.after ? [] : block };
  return {
    laid: answer?.after?.placements,
    tiles: answer?.after?.tiles,
    reply: answer?.words[drawn]?.placements,
    marks,
  };
}

function forget() {
  look?.asking.abort();
  removePanel(look?.panel);
  look = null;
}

function close() {
  forget();
  update();
}

/** The threats come at once, and the block when it has been weighed. @param {Look} asked */
async function ask(asked) {
  const { signal } = asked.asking;
  const { common, sure, seconds } = options;
  const after = written((isHinting() ? myMove() : chosenMove())?.placements);
  const query = {
    square: squareName(...asked.square),
    after,
    common,
    sure,
    seconds,
    ...fromGame(current()),
  };
  try {
    for (const block of isHinting() ? [false] : [false, true]) {
      const request = { body: current().position, query: { ...query, block }, signal };
      asked.answer = await api("/api/threats", request);
      if (signal.aborted) return;
      redraw();
      if (!asked.answer.is_threat) return;
    }
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    asked.problem = error.message;
    redraw();
  }
}

function redraw() {
  if (!look) return;
  const { content, answer, problem } = look;
  const focused = content.contains(document.activeElement) ? document.activeElement?.id : null;
  fill(
    content,
    answer && make("p", {}, answer.summary.message),
    answer?.words.length > 0 && wordChoices(answer.words),
    problem
      ? make("p", { class: "alarm" }, problem)
      : answer
        ? blockParts(answer)
        : spinner(advice.thinking),
  );
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  update();
}

/** @param {any[]} words */
function wordChoices(words) {
  const choices = words.map((play, index) => {
    const unsure =
      play.unsure.length > 0 && make("small", { class: "unsure" }, ` ${advice.unsure}`);
    return choice([make("b", {}, play.word), ` ${play.score}`, unsure], index, describeMove(play));
  });
  return make("div", { class: "row", role: "group", "aria-label": t.likelyWords }, choices);
}

/** @param {{is_threat: boolean, block: any, block_notes: {message: string}[]}} answer */
function blockParts({ is_threat: isThreat, block, block_notes: notes }) {
  if (!isThreat) return null;
  if (isHinting()) return make("p", { class: "faint" }, t.blockHidden);
  if (!notes.length) return spinner(t.findingBlock);
  const said = make("p", {}, notes.map(({ message }) => message).join(" "));
  return make(
    "div",
    { class: "blocking" },
    said,
    block?.kind === "play" && choice(t.show, "block"),
  );
}

/** @param {unknown} text @param {Look["drawn"]} drawn @param {string} [title] */
function choice(text, drawn, title) {
  const choose = () => {
    if (look) look.drawn = drawn;
    redraw();
  };
  return button(text, choose, {
    id: `threat-${drawn}`,
    title,
    "aria-pressed": String(look?.drawn === drawn),
  });
}
