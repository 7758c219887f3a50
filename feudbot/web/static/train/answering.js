// Answering the open card, and going on to the next.

import { Refusal, showProblem } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { holdForReading } from "../shared/double-tap.js";
import { train as t } from "../shared/labels.js";
import { askAboutMove } from "./asking.js";
import { refresh } from "./loading.js";
import { isOpenToMoves, state, update } from "./state.js";

/** @param {string | null} move Null gives up. */
export async function answerWith(move) {
  const { open } = state;
  if (!open || !isOpenToMoves()) return;
  const isStillOpen = () => state.open?.card === open.card;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  holdForReading();
  showProblem(null);
  update({ awaited: "verdict", objection: null });
  try {
    /** @type {import("./types.js").Answer} */
    const answer = await askAboutMove("answer", open.card.id, move);
    if (!isStillOpen()) return;
    update({ open: { ...open, answer }, awaited: null });
    announce(answer.verdict.message);
    document.getElementById("card-status")?.focus({ preventScroll: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!isStillOpen()) return;
    if (error.code === "gone") return skip();
    update({ awaited: null, objection: error.message });
    announce(error.message);
    focused?.focus({ preventScroll: true }); // the controls were out of use meanwhile
  }
}

function skip() {
  showProblem(t.gone);
  state.awaited = null;
  next();
}

/** The list is asked for again, since another tab may have answered some of it. */
export function next() {
  if (state.awaited) return;
  update({ awaited: "next" });
  refresh();
}
