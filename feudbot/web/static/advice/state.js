// What the page shows. All that matters is kept in the browser, so a reload loses nothing.

import { api } from "../shared/api.js";
import { pageLanguage } from "../shared/language.js";
import { amend, load, save } from "../shared/storage.js";

const KEPT = {
  id: null, // of the position in the history
  reading: null, // the server's reading of it: the unseen tiles, and what cannot be
  advice: null,
  asked: null, // what the advice answers, to tell when it is out of date
  chosen: null, // the key of the move that the player picked or was last shown
  shaded: false,
  hint: 0,
  undo: null, // the latest ban
  review: null, // {ids, leftOut, analysis, language, place} while an analysis is open
  openedFrom: null, // {review, scrolled, asRead}: the analysis that this position was opened from
};

export const rules = await api("/api/rules");
export const options = { common: false, sure: false, hints: false, seconds: null, ...load("advice.options") };
export const state = {
  ...KEPT,
  ...load("advice.view"),
  words: null, // the word list in use
  thinking: false,
  fetching: false,
  fetched: null, // what to say of the official list, just after it came
  fetchedPoorly: false, // that list got a warning
  busy: null, // a sentence, while files are being read
};
// An analysis comes with its sentences, so one in another language is asked for again.
if (state.review && state.review.language !== pageLanguage) state.review.analysis = null;

let draw = () => {};

export function onUpdate(listener) {
  draw = listener;
}

export function update(changes = {}) {
  Object.assign(state, changes);
  save("advice.view", Object.fromEntries(Object.keys(KEPT).map((key) => [key, state[key]])));
  draw();
}

/** Turn to another position, or to none. */
export const turnTo = (id) => update({ ...KEPT, id, thinking: false, fetched: null });

export function setOption(name, value) {
  options[name] = value;
  amend("advice.options", (stored) => ({ ...stored, [name]: value }));
}

export const reloadOptions = () => Object.assign(options, load("advice.options"));

export const tilesOf = (position) => rules.languages[position.language];

export const moveKey = (move) => JSON.stringify([move.kind, move.placements, move.tiles]);

/** The candidates, with the best sure move last if it is not among them. */
export function candidates() {
  const { candidates: ranked = [], best_sure: sure } = state.advice ?? {};
  const isListed = !sure || ranked.some((move) => moveKey(move) === moveKey(sure));
  return isListed ? ranked : [...ranked, sure];
}

export function chosenMove() {
  return candidates().find((move) => moveKey(move) === state.chosen) ?? candidates()[0] ?? null;
}
