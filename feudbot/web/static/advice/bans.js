// A word that Wordfeud has rejected: banning it, and taking the ban back.

import { revision, wordsChanged } from "../settings/options.js";
import { enqueueWords } from "../settings/unsent-words.js";
import { make } from "../shared/dom.js";
import { wordTicks } from "../shared/fields.js";
import { advice as t } from "../shared/labels.js";
import { openSheet } from "../shared/sheet.js";
import { current, NO_ADVICE, state, update } from "./state.js";

/** @typedef {import("./types.js").Move} Move */

/** @param {Move} move */
export function openRejection(move) {
  const words = [...new Set([...move.unsure, ...move.words])];
  const ticks = words.map((word) => ({
    word,
    checked: words.length === 1,
    remark: move.unsure.includes(word) && t.unsure,
  }));
  openSheet(t.whichWords, wordTicks(ticks, t.ban, ban), make("p", { class: "faint" }, t.banLasts));
}

/** @param {string[]} words The next move shows at once, as a draft does, until the new search ends. */
function ban(words) {
  enqueueWords({ language: current().position.language, action: "ban", words });
  const allowed = words.filter((word) => state.words?.allowed.includes(word));
  const advice = state.advice && without(words, state.advice);
  const banned = { words, allowed };
  wordsChanged(() => update({ ...NO_ADVICE, advice, banned, learned: null, revision: revision() }));
  scrollTo(0, 0);
}

/**
 * What is left of the advice. Its comparisons were with a move that is now gone.
 * @param {string[]} words
 * @param {import("./types.js").Advice} advice
 */
function without(words, advice) {
  const candidates = advice.candidates
    .filter((move) => !move.words.some((word) => words.includes(word)))
    .map((move) => ({ ...move, gist: null, comparison: [] }));
  const unknown = { top_scorer: null, safest: null, best_sure: null, endgame: null };
  const unsaid = { safest_note: null, best_swap: null, best_swap_note: null, yours: [] };
  return candidates.length ? { ...advice, ...unknown, ...unsaid, candidates } : null;
}

export function undoBan() {
  if (!state.banned) return;
  const { language } = current().position;
  enqueueWords(
    { language, action: "undo", words: state.banned.words },
    { language, action: "allow", words: state.banned.allowed },
  );
  wordsChanged();
}
