// The player's choices for the advice, and word of any change that makes an answer out of date.

import { pageLanguage } from "../shared/language.js";
import { randomId } from "../shared/owner.js";
import { amend, follow, load, save } from "../shared/storage.js";

/**
 * @typedef {object} Options
 * @property {boolean} common Everyday words only.
 * @property {boolean} sure Sure words only.
 * @property {boolean} coached The last choice of "Coach me", which new games begin with.
 * @property {number | null} seconds To think. Null is the usual, fixed amount of work.
 */

const OPTIONS = "advice.options";
const WORDS = "advice.words"; // new after each change of words, since no list can tell other tabs
const USUAL = { common: false, sure: false, coached: false, seconds: null };

/** @type {(() => void)[]} */
const listeners = [];
const stored = () => JSON.stringify([load(OPTIONS), load(WORDS)]);
let seen = stored();

/** @returns {Options} */
export function options() {
  const { hints, ...stored } = load(OPTIONS) ?? {}; // "Hints first", which earlier releases had
  return { ...USUAL, coached: hints === true, ...stored };
}

/** An answer from another revision is out of date. */
export function revision() {
  const { common, sure, seconds } = options();
  return JSON.stringify([common, sure, seconds, load(WORDS), pageLanguage]);
}

/** @param {Partial<Options>} changes */
export function setOptions(changes) {
  amend(OPTIONS, (/** @type {object | null} */ before) => ({ ...before, ...changes }));
  tellListeners();
}

/** @param {() => void} listener Follows a change of the options, a word list or the own words. */
export function onSettingsChange(listener) {
  listeners.push(listener);
}

/** @param {() => void} [first] For a view that has already taken the change into account. */
export function wordsChanged(first) {
  save(WORDS, randomId());
  first?.();
  tellListeners();
}

function tellListeners() {
  seen = stored();
  for (const listener of listeners) listener();
}

follow(() => seen !== stored() && tellListeners());
