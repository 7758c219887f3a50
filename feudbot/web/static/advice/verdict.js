// The chosen move with its reasons, and the verdict on the player's own.

import { button, byId, make } from "../shared/dom.js";
import { capitalised, listed } from "../shared/language.js";
import { advice as t, asking, common } from "../shared/labels.js";
import { describeMove, isPlayedBlank, splitTiles } from "../shared/tiles.js";
import { candidates, chosenMove, isMine, moveKey, myMove, state, update } from "./state.js";
import { openRejection, undoBan } from "./words.js";

export const spinner = (text) =>
  make("p", { class: "thinking" }, make("span", { class: "spinner" }), text);

export function moveParts() {
  const { advice } = state;
  const move = chosenMove();
  const isBest = move === advice.candidates[0];
  // Advice that an earlier release kept has no sentences, until it has been asked for again.
  const { directions = [], reasons = [], comparison = [], warnings = [] } = move;
  const verdict = isMine(move) ? myMove().verdict.filter(({ code }) => code !== "your_move") : [];
  const isNew = ({ code }) => !isMine(move) || !["may_reject", "also_makes"].includes(code); // the verdict names the words
  const reason = ({ code, message }) => make("li", {}, message, code === "risk" && replyButton(move));
  const lines = [...reasons, ...(isMine(move) && !isBest ? [] : comparison)].map(reason);
  const isShaded = state.shaded && move.landings.length > 0;
  return [
    headline(move),
    verdict.length > 0 && verdictLines(verdict),
    directions.filter(isNew).map(({ message }) => make("p", {}, message)),
    state.thinking && state.asked === null && spinner(t.checking),
    isMine(move) && !isBest && button(asking.showBest, () => choose(advice.candidates[0], false), { id: "show-best" }),
    warnings.filter(isNew).map(({ code, message }) =>
      code === "may_reject" ? unsureWarning(message, advice.best_sure) : make("p", { class: "warning" }, message),
    ),
    make("ul", { class: "reasons faint" }, lines),
    isShaded && make("p", { class: "faint" }, make("span", { class: "dot" }), t.dots, likelyReply(move) && ` ${asking.replyLegend}`),
    isBest && advice.endgame?.outcome && endgameParts(advice.endgame),
    layButton(),
    move.kind === "play" && button(t.rejected, () => openRejection(move), { id: "rejected" }),
  ];
}

/** While hints come first: nothing of the best move. */
export const hintingParts = () => [myMove() && verdictLines(myMove().spoiler_free_verdict), layButton()];

/** The word that the move's risk names, if the risk is worth a sentence. */
export const likelyReply = (move) => (move.reasons?.some(({ code }) => code === "risk") && move.risk?.example) || null;

function verdictLines(notes) {
  const isWarning = (code) => ["may_reject", "your_words_unlisted"].includes(code);
  return make("div", { id: "my-verdict" }, notes.map(({ code, message }) => make("p", { class: isWarning(code) && "warning" }, message)));
}

function layButton() {
  const lay = () => {
    update({ laying: [] });
    scrollTo(0, 0);
  };
  return button(myMove() ? asking.otherMove : asking.myMove, lay, { id: "lay" });
}

function replyButton(move) {
  const toggle = () => choose(move, !state.shaded);
  return likelyReply(move) && [" ", button(state.shaded ? asking.hide : asking.show, toggle, { id: "show-reply" })];
}

export function undoNote() {
  const undo = button(t.undo, undoBan, { id: "undo-ban", class: "quiet" });
  return make("div", { id: "undo", class: "note" }, make("p", {}, t.banned(listed(state.undo.words))), undo);
}

function headline(move) {
  const rank = state.advice.candidates.indexOf(move);
  const unranked = move === state.advice.best_sure ? t.bestSure : capitalised(asking.bestSwap);
  const standing = isMine(move) ? asking.yourMove : rank < 0 ? unranked : rank ? t.rank(rank + 1) : t.best;
  return make(
    "div",
    { class: "headline" },
    make("h2", {}, name(move)),
    move.kind === "play" && make("span", { class: "score" }, common.points(move.score)),
    make("p", { class: "faint" }, [standing, place(move)].filter(Boolean).join(" · ")),
  );
}

/** The main word, with the blanks that the move lays marked. */
export function name(move) {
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

export const place = (move) => move.at && `${move.at} ${common.directions[move.direction]}`;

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

export function choose(move, shaded) {
  update({ chosen: moveKey(move), shaded });
  byId("verdict").scrollIntoView({ block: "nearest" });
  if (["board", "verdict"].some((id) => byId(id).getBoundingClientRect().top < 0)) byId("position").scrollIntoView();
}
