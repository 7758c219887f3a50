// Asking for advice on a filed position. The list of games and the advice view ask alike, and the
// answers are cached, so that a row and its advice agree and neither is worked out twice.

import { options, revision } from "../settings/options.js";
import { sendWords } from "../settings/unsent-words.js";
import { api } from "../shared/api.js";
import { owner } from "../shared/owner.js";
import { cacheAnswer } from "./cache.js";
import { written } from "./moves.js";

/**
 * @typedef {import("./types.js").Entry} Entry
 * @typedef {import("./types.js").WordList} WordList
 * @typedef {{entry: Entry, query: Record<string, any>, key: string, isUsual: boolean}} Question
 */

/**
 * The list as it is once every ban has been sent.
 * @param {string} language
 * @param {AbortSignal} signal
 * @returns {Promise<WordList>}
 */
export async function askForWords(language, signal) {
  await sendWords();
  const request = { query: {}, signal };
  return api(`/api/words/${language}`, request);
}

/** @param {WordList} words What tells whether the list has changed, perhaps on another device. */
export const fingerprint = ({ language, source, size, allowed, banned }) =>
  JSON.stringify([language, source, size, allowed, banned]);

/** @param {Entry} entry What its game and the settings tell any search on it. */
export function searchOptions({ id, my_turn, dictionary, most_passes, own_last_move, opponent }) {
  const { common, sure, seconds } = options();
  const ofGame = { my_turn, dictionary, most_passes, own_last_move, opponent };
  return { common, sure, seconds, ...ofGame, owner: owner(), filed: id };
}

/**
 * Two questions with one key have one answer.
 * @param {Entry} entry
 * @param {WordList} words
 * @param {string | null} [move] To rate, in place of the screenshot's.
 * @returns {Question}
 */
export function questionAbout(entry, words, move = null) {
  const kinds = new Set(entry.doubts.map((doubt) => doubt.kind));
  kinds.delete("impossible");
  const query = {
    ...searchOptions(entry),
    doubted: [...kinds],
    seen: entry.seen_words,
    ...(move ? { move: [move] } : { pending: written(entry.pending) }),
  };
  const game = [entry.game, entry.game_name]; // by which the opponent is rated
  const key = JSON.stringify([entry.position, query, game, fingerprint(words), revision()]);
  return { entry, query, key, isUsual: !move };
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(draft: import("./types.js").Advice) => void} [onDraft]
 * @returns {Promise<import("./types.js").Advice>}
 */
export async function askForAdvice({ entry, query, key, isUsual }, signal, onDraft) {
  const request = { body: entry.position, query, signal, onDraft };
  const advice = await api("/api/best", request);
  if (isUsual) cacheAnswer(entry.id, key, advice);
  return advice;
}
