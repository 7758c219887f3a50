// Every edit of a position, kept so that it can be taken back, also after a reload.

import { announce } from "../shared/dom.js";
import { keepLanguage } from "../shared/game-language.js";
import { advice as t } from "../shared/labels.js";
import { amend, load } from "../shared/storage.js";
import { change, current, whatWasRead } from "./history.js";
import { state } from "./state.js";
import { correct, think } from "./thinking.js";

/** @typedef {{id: string, was: any}} Step The position of that id, as it was before an edit. */

const NAME = "advice.undo";
const MOST_STEPS = 100; // of all positions together

/**
 * @param {any} stored
 * @returns {Step[]}
 */
const valid = (stored) =>
  Array.isArray(stored) ? stored.filter((step) => step?.was?.position?.board) : [];

/** The open position before each of its edits, the oldest first. */
export const earlierVersions = () =>
  valid(load(NAME))
    .filter((step) => step.id === state.id)
    .map((step) => step.was);

/** @param {any} entry */
function editable(entry) {
  const { corrected, one_score, trail } = entry;
  return { ...whatWasRead(entry), corrected, one_score, trail };
}

/**
 * Change the open position, as one step.
 * @param {object} changes
 * @param {{keepsAdvice?: boolean}} [how] For a change that leaves the position itself as it is.
 */
export function edit(changes, { keepsAdvice = false } = {}) {
  const entry = current();
  const was = editable(entry);
  if (JSON.stringify(editable({ ...entry, ...changes })) === JSON.stringify(was)) return;
  const step = { id: entry.id, was };
  amend(NAME, (/** @type {unknown} */ steps) => [...valid(steps), step].slice(-MOST_STEPS));
  const all = { corrected: true, ...changes };
  if (!keepsAdvice) return correct(all);
  change(entry.id, all);
  return think();
}

export function undoEdit() {
  const was = earlierVersions().at(-1);
  if (!was) return;
  amend(NAME, (/** @type {unknown} */ stored) => {
    const steps = valid(stored);
    const last = steps.map((step) => step.id).lastIndexOf(state.id);
    return steps.filter((_, at) => at !== last);
  });
  const { language } = was.position;
  if (language !== current().position.language) keepLanguage("advice", language);
  announce(t.editUndone);
  correct(editable(was));
}
