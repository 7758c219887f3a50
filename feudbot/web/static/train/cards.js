// The screen with the cards: the open one with its lesson, or else the wait or the end.

import { common, train as t } from "../shared/labels.js";
import { action, h, spinner } from "../shared/render.js";
import { reviewAddress, trainAddress } from "../shell/addresses.js";
import { answerWith, next } from "./answering.js";
import { meanings } from "./meanings.js";
import { refusalNote, summary } from "./notes.js";
import { positionTable } from "./position-card.js";
import { isOneGame, isPreparing, state } from "./state.js";
import { wordTable } from "./word-card.js";

/** @typedef {import("./state.js").OpenCard} OpenCard */
/** @typedef {import("./types.js").Answer} Answer */

const THE_MOVES = /^(best_was|then_you_did|tempting_was)/; // the board shows what these say

export function cardsScreen() {
  const { open } = state;
  if (!open) return withoutCard();
  const isPosition = open.card.kind === "mistake";
  return h(
    "div",
    {
      id: "card",
      class: isPosition ? "beside long position" : "stack word",
      "data-card": open.card.id,
      "aria-busy": String(Boolean(state.awaited)),
    },
    isPosition ? positionTable(open) : wordTable(open),
    h(
      "div",
      { key: "after", class: "stack after" },
      open.answer && lesson(open, open.answer),
      foot(open),
    ),
  );
}

/**
 * @param {OpenCard} open
 * @param {Answer} answer
 */
function lesson(open, { mistake_name: name, lesson: notes }) {
  const isMove = (/** @type {import("./types.js").Note} */ { code }) => THE_MOVES.test(code ?? "");
  const moves = notes.filter(isMove).map(({ message }) => message);
  return h(
    "div",
    { id: "lesson", class: "stack" },
    name && h("h3", {}, name),
    notes.map((note) => !isMove(note) && h("p", {}, note.message)),
    moves.length > 0 && h("p", { class: "faint" }, moves.join(" ")),
    meanings(open),
  );
}

/**
 * Next has a corner to itself, so a second tap on it or on Check meets nothing.
 * @param {OpenCard} open
 */
function foot({ answer }) {
  const giveUp = action(t.giveUp, () => answerWith(null), { id: "give-up", class: "quiet" });
  const onward = answer && [
    h("p", { class: "faint" }, answer.next_text),
    action(t.next, next, { id: "next", class: "primary" }),
  ];
  return h("div", { id: "card-foot" }, onward ?? giveUp);
}

function withoutCard() {
  const { today, refusal, source } = state;
  const isWaiting = !refusal && isPreparing();
  const link = (/** @type {string} */ href, /** @type {string} */ text, kind = "") =>
    h("a", { key: href, class: `button ${kind}`, href }, text);
  const isOver = !refusal && !isWaiting;
  return h(
    "section",
    { id: isOver ? "finish" : "no-card", class: "card stack ending" },
    isOver && Boolean(today?.done) && h("span", { class: "sign", "aria-hidden": "true" }, "✓"),
    h("h2", { id: "card-title", tabindex: -1 }, isOneGame() ? t.oneGame : t.today),
    refusalNote(),
    h(
      "div",
      { role: "status" },
      isWaiting && spinner(today ? t.looking : t.opening),
      isOver && outcome(),
    ),
    !isWaiting && link(trainAddress(), isOneGame() ? t.toToday : t.toProgress, "primary"),
    isOver && source.game && link(reviewAddress(source.game), t.toReview),
    isWaiting && link(trainAddress(), common.cancel),
  );
}

function outcome() {
  if (isOneGame() && !state.today?.cards) return h("p", {}, t.noClearMistake);
  return [summary(), !isOneGame() && h("p", { class: "faint" }, t.tomorrow)];
}
