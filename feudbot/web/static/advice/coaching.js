// "Coach me": what stands in the answer's place until the player asks for it.

import { announce } from "../shared/dom.js";
import { advice as t } from "../shared/labels.js";
import { action, h, spinner } from "../shared/render.js";
import { describeMove } from "../shared/tiles.js";
import { openLaying } from "./my-move.js";
import { chosenMove, isVeiled, moveFor, myMove, state, update } from "./state.js";
import { noteHelp } from "./thinking.js";

/** @typedef {import("./types.js").Note} Note */

const HINTS = 2;
const WARNINGS = ["try_unlisted", "may_reject"];

/** The square that the hints point to, as a list for the board's marks. */
export const hintedSquares = () =>
  (isVeiled() && state.hint && moveFor("best")?.placements.slice(0, 1)) || [];

/** @param {import("./types.js").Move} move */
export const gradeMark = ({ grade }) =>
  grade && h("p", { id: "grade", class: "chance", "data-grade": grade }, t.grades[grade]);

/** @param {import("./types.js").Entry} entry */
export function coaching({ saw_answer: sawAnswer, doubts }) {
  const mine = myMove();
  const hints = state.advice?.hints.slice(0, state.hint) ?? [];
  const isFound = mine?.grade === "best";
  const lay = { id: "lay", class: !isFound && "primary" };
  return [
    !mine &&
      !state.hint &&
      !doubts.length &&
      h("p", { id: "invitation" }, sawAnswer ? t.alreadySeen : t.findIt),
    mine?.coaching && h("div", { id: "my-verdict" }, lines(mine.coaching)),
    h(
      "div",
      { id: "hints", role: "status" },
      hints.length > 0 && h("p", {}, hints.map(({ message }) => message).join(" ")),
      state.hint > 0 && !state.advice && spinner(t.thinking),
    ),
    h(
      "div",
      { id: "coach-actions", class: "row" },
      action(mine ? t.tryAgain : t.layMine, () => openLaying(), lay),
      action(t.hint, takeHint, { id: "hint", disabled: state.hint >= HINTS }),
      action(t.showAnswer, reveal, { id: "reveal", class: isFound && "primary" }),
    ),
  ];
}

/** @param {Note[]} notes */
function lines(notes) {
  const isWarning = (/** @type {Note} */ { code }) => WARNINGS.includes(code ?? "");
  // A hint tells more than the way in which another move is better, and there is room for one.
  const isOutdone = (/** @type {Note} */ { code }) => state.hint > 0 && code === "better_move";
  const said = notes
    .filter((note) => !isWarning(note) && !isOutdone(note))
    .map(({ message }) => message);
  return [
    said.length > 0 && h("p", {}, said.join(" ")),
    notes.filter(isWarning).map(({ message }) => h("p", { class: "warning" }, message)),
  ];
}

function takeHint() {
  update({ hint: state.hint + 1 });
  scrollTo(0, 0); // to the square on the board
  noteHelp();
}

function reveal() {
  update({ isRevealed: true, chosen: null });
  scrollTo(0, 0);
  noteHelp();
  if (state.advice) announce(describeMove(chosenMove()));
}
