// What a review opens on: the result, the curve and the graded turns, with the rest folded away.

import { common, review as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { curve } from "./curve.js";
import { isFinal, isMine, isWaiting } from "./game.js";
import { gradeCounts } from "./grades.js";
import { turnList } from "./turn-list.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./report.js").Shown} Shown */
/** @typedef {import("./report.js").Actions} Actions */
/** @typedef {import("../shared/render.js").Content} Content */

/** @type {(key: string, title: string, content: Content, kind?: string) => Content} */
const fold = (key, title, content, kind = "card") =>
  h("details", { key, class: `${kind} fold ${key}` }, h("summary", {}, title), content);

/** @param {string[]} lines */
const paragraphs = (lines) => lines.map((line) => h("p", {}, line));

/**
 * @param {Shown} shown
 * @param {Actions} actions
 */
export function overview(shown, actions) {
  const { game, place } = shown;
  const hasGrades = game.turns.some((turn, at) => turn.grade || isWaiting(game, at));
  const doubts = game.doubts.map(({ file, message }) => `${file}: ${message}`);
  const hasLines = game.turns.length + game.gaps.length + game.incidents.length > 0;
  return [
    h("header", {}, h("h2", { class: "result" }, game.headline), progress(shown) ?? totals(game)),
    doubts.length > 0 && fold("doubts", t.doubts(doubts.length), paragraphs(doubts), "alarm"),
    game.coded_notes.map(({ message }) => h("p", { class: "warning" }, message)),
    game.study && study(shown, game.study, actions),
    hasGrades && course(shown, actions),
    hasLines && turnList(game, place?.turn, actions.openTurn),
    game.ledger && fold("ledger", t.ledger, ledger(game.ledger)),
    hasGrades && fold("key", t.keyTitle, paragraphs(t.key)),
  ];
}

/** @param {Shown} shown */
function progress({ game, retry }) {
  if (isFinal(game)) return null;
  if (retry) return h("p", { class: "totals" }, t.unfinished, " ", action(common.tryAgain, retry));
  const all = game.turns.filter((turn) => isMine(turn) && turn.position.rack).length;
  const left = game.turns.filter((_, at) => isWaiting(game, at)).length;
  return h(
    "label",
    { class: "totals progress" },
    left ? t.judging(all - left, all) : t.finishing,
    h("progress", { max: all + 1, value: all - left }),
  );
}

/** @param {Game} game */
function totals({ judged, found_best: found, cost }) {
  const parts = [t.found(found, judged), Math.round(cost) > 0 && t.lost(Math.round(cost))];
  return judged > 0 && h("p", { class: "totals" }, parts.filter(Boolean).join(" · "));
}

/**
 * @param {Shown} shown
 * @param {Actions} actions
 */
function course({ game, place, training }, { openTurn }) {
  const hasCurve = game.curve.length > 0 || !isFinal(game);
  const [worst] = game.mistakes;
  const toWorst = action(t.worst, () => openTurn(worst), { id: "review-worst" });
  const toCards = h("a", { id: "review-train", class: "button primary", href: training }, t.train);
  const title = h("h3", {}, hasCurve ? t.chance : t.grades);
  return h(
    "section",
    { key: "course", class: isFinal(game) ? "card course" : "card course so-far" },
    h("div", { class: "title" }, title, isFinal(game) && worst !== undefined && toWorst),
    hasCurve && curve(game, place?.turn, openTurn),
    h("div", { class: "said" }, paragraphs(isFinal(game) ? game.curve_lines : [t.soFar])),
    gradeCounts(game),
    training && isFinal(game) && worst !== undefined && toCards,
  );
}

/**
 * A position that is alone in its game.
 * @param {Shown} shown
 * @param {NonNullable<Game["study"]>} study
 * @param {Actions} actions
 */
function study({ game, isCoached }, { lines, board_lines: aboutBoard, advice }, { openPosition }) {
  const said =
    isCoached && advice ? [t.hidden] : lines.filter((line) => !aboutBoard.includes(line));
  return [
    h(
      "section",
      { key: "study", class: "card stack study" },
      paragraphs(said),
      h("p", { class: "faint" }, t.alone),
      openPosition && action(t.open, () => openPosition(game.files[0]), { id: "review-latest" }),
    ),
    fold("about-board", t.aboutBoard, paragraphs(aboutBoard)),
  ];
}

/** @param {NonNullable<Game["ledger"]>} ledger */
function ledger({ rows, key }) {
  const lines = rows.map(({ caption, text }) =>
    h("li", {}, h("span", {}, caption), " ", h("b", {}, text)),
  );
  return [h("ul", {}, lines), h("p", { class: "faint" }, key)];
}
