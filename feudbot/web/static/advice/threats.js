// "What can they do there?": the threats through an empty square, and my best block.

import { api, Refusal } from "../shared/api.js";
import { advice as t } from "../shared/labels.js";
import { action, h, spinner } from "../shared/render.js";
import { describeMove, squareName } from "../shared/tiles.js";
import { editSquare } from "./editor.js";
import { written } from "./moves.js";
import { panel } from "./panel.js";
import { searchOptions } from "./questions.js";
import { chosenMove, current, state, update } from "./state.js";

/**
 * @typedef {import("./types.js").Move} Move
 *
 * @typedef {object} Answer
 * @property {import("./types.js").Note} summary
 * @property {Move[]} words
 * @property {Move | null} after My move, which they are threats after.
 * @property {boolean} is_threat
 * @property {Move | null} block
 * @property {import("./types.js").Note[]} block_notes
 *
 * @typedef {object} Threats
 * @property {import("./types.js").Square} square
 * @property {number | "block"} drawn Which of the words is on the board, or the block.
 * @property {Answer} [answer]
 * @property {string} [problem]
 */

let asking = new AbortController();

/** Call it after each change of the state. It calls off a search that is no longer wanted. */
export function syncThreats() {
  if (state.panel !== "threats") asking.abort();
}

/**
 * The threats come at once, and the block when it has been weighed.
 * @param {import("./types.js").Square} square
 */
export async function askAbout(square) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const after = written(chosenMove()?.placements);
  const query = { square: squareName(...square), after, ...searchOptions(current()) };
  update({ panel: "threats", threats: { square, drawn: 0 } });
  try {
    for (const block of [false, true]) {
      const request = { body: current().position, query: { ...query, block }, signal };
      const answer = await api("/api/threats", request);
      if (signal.aborted) return;
      change({ answer });
      if (!answer.is_threat) return;
    }
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    change({ problem: error.message });
  }
}

/** @param {Partial<Threats>} changes */
function change(changes) {
  if (state.threats) update({ threats: { ...state.threats, ...changes } });
}

/** @param {Threats} threats What to draw on the board in the move's place. */
export function threatLayers({ square, answer, drawn }) {
  if (drawn === "block") return { move: answer?.block, marks: { chosen: [square] } };
  const block = answer?.after ? [] : answer?.block?.placements;
  const reply = answer?.words[drawn]?.placements;
  return { move: answer?.after, reply, marks: { chosen: [square], block } };
}

/** @param {Threats} threats */
export function threatsPanel({ square, answer, problem }) {
  const title = squareName(...square);
  const beside = action(t.correctSquare, () => editSquare(...square), { id: "correct-square" });
  return panel(
    { id: "threats", title, label: t.threats(title), beside },
    h(
      "div",
      { class: "stack", role: "status" },
      answer && h("p", {}, answer.summary.message),
      answer && answer.words.length > 0 && wordChoices(answer.words),
      problem && h("p", { class: "alarm" }, problem),
      !problem && (answer ? blockParts(answer) : spinner(t.thinking)),
    ),
  );
}

/** @param {Move[]} words */
function wordChoices(words) {
  const choices = words.map((play, index) => {
    const unsure = play.unsure.length > 0 && h("small", { class: "unsure" }, ` ${t.unsure}`);
    return choice([h("b", {}, play.word), ` ${play.score}`, unsure], index, describeMove(play));
  });
  return h(
    "div",
    { key: "words", class: "row", role: "group", "aria-label": t.likelyWords },
    choices,
  );
}

/** @param {Answer} answer */
function blockParts({ is_threat: isThreat, block, block_notes: notes }) {
  if (!isThreat) return null;
  if (!notes.length) return spinner(t.findingBlock);
  const said = h("p", {}, notes.map(({ message }) => message).join(" "));
  return h("div", { class: "blocking" }, said, block?.kind === "play" && choice(t.show, "block"));
}

/**
 * @param {import("../shared/render.js").Content} text
 * @param {Threats["drawn"]} drawn
 * @param {string} [title]
 */
function choice(text, drawn, title) {
  const look = { title, "aria-pressed": String(state.threats?.drawn === drawn) };
  return action(text, () => change({ drawn }), { id: `threat-${drawn}`, ...look });
}
