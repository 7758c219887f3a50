// What stands around the board when a turn is open: its grade, its moves and the reason.

import { allowRepeat } from "../shared/double-tap.js";
import { common, review as t } from "../shared/labels.js";
import { moveChoice } from "../shared/move-choice.js";
import { action, h } from "../shared/render.js";
import { scorePair } from "../shared/scores.js";
import { isMine, isWaiting } from "./game.js";
import { badge, markName, markOf } from "./grades.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Move} Move */
/** @typedef {import("./game.js").Role} Role */
/** @typedef {import("./game.js").Turn} Turn */
/** @typedef {import("./report.js").Actions} Actions */

/**
 * @typedef {object} OpenTurn
 * @property {Game} game
 * @property {number} at
 * @property {Turn} turn
 * @property {Role} role The move on the board.
 * @property {boolean} isVeiled The game is coached, and the better move has not been asked for.
 */

/** @type {(turn: Turn, role: Role) => Move} */
export const moveOf = (turn, role) => (role === "played" ? turn : (turn[role] ?? turn));

/**
 * @param {OpenTurn} open
 * @param {Actions} actions
 */
export function titleBar({ game, at, turn }, { close }) {
  const mark = isMine(turn) && markOf(game, at);
  const about = [turn.verdict, turn.scores && t.score(scorePair(turn.scores))];
  return h(
    "header",
    {},
    mark && badge(mark),
    h(
      "div",
      { "aria-live": "polite" },
      h("h2", { tabindex: -1 }, `${t.turn(at + 1)} · ${mark ? markName(mark) : common.opponent}`),
      h("small", {}, about.filter(Boolean).join(" · ")),
    ),
    action("✕", close, { id: "review-close", class: "quiet", "aria-label": t.overview }),
  );
}

/**
 * @param {OpenTurn} open
 * @param {"previous" | "next"} way
 * @param {Actions} actions
 */
export function stepButton({ game, at }, way, { openTurn }) {
  const to = way === "next" ? at + 1 : at - 1;
  const step = () => {
    allowRepeat();
    if (game.turns[to]) openTurn(to);
  };
  // It is never `disabled`, which would take the focus from it.
  const state = { "aria-label": common.turnSteps[way], "aria-disabled": String(!game.turns[to]) };
  return action(way === "next" ? "›" : "‹", step, { id: `review-${way}`, ...state });
}

/**
 * @param {OpenTurn} open
 * @param {Actions} actions
 */
export function moveChoices({ turn, role: chosen, isVeiled }, { showMove }) {
  const choices = turn.shown.map(({ role, caption, text }, at) => {
    const props = { id: `review-move-${role}`, "aria-pressed": String(role === chosen) };
    if (isVeiled && at > 0) return at === 1 && action(t.reveal, () => showMove(role), props);
    const { word, score } = moveOf(turn, role);
    const title = role === "played" && isMine(turn) ? t.yourMove : caption;
    return moveChoice({ caption: title, text, word, score }, () => showMove(role), props);
  });
  return h("div", { class: "choices" }, choices);
}

/**
 * @param {OpenTurn} open
 * @param {Actions} actions
 */
export function lesson(open, actions) {
  const { at, turn, isVeiled } = open;
  const [reason = statusOf(open), ...more] = isVeiled ? [] : turn.reasons;
  const details = more.map((line) => h("p", {}, line));
  return h(
    "div",
    { class: "stack lesson" },
    !isVeiled && turn.mistake_name && h("h3", { class: "kind" }, turn.mistake_name),
    reason && h("p", { class: "reason" }, reason),
    !isVeiled && turn.warnings.map((warning) => h("p", { class: "warning" }, warning)),
    h("div", { class: "ways" }, ways(open, actions)),
    more.length > 0 && h("details", { key: at, class: "fold" }, h("summary", {}, t.why), details),
  );
}

/** @param {OpenTurn} open A turn with no reasons to give. */
function statusOf({ game, at, turn }) {
  if (!isMine(turn)) return null;
  if (isWaiting(game, at)) return t.isWaiting;
  if (turn.grade) return turn.grade === "best" ? t.wasBest : null;
  return turn.position.rack ? t.noMove : t.noRack;
}

/**
 * @param {OpenTurn} open
 * @param {Actions} actions
 */
function ways({ game, at, turn }, { openTurn, openPosition, typeRack }) {
  const { file } = turn;
  const next = Math.min(...game.mistakes.filter((mistake) => mistake > at));
  const lacksRack = isMine(turn) && !turn.position.rack;
  return [
    typeRack &&
      lacksRack &&
      action(t.typeRack, () => typeRack(at), { id: "type-rack", class: "primary" }),
    openPosition && file && action(t.open, () => openPosition(file), { id: "review-open" }),
    next < Infinity && action(t.nextMistake, () => openTurn(next), { id: "review-next-mistake" }),
  ];
}
