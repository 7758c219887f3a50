// The player's choices for the advice, and word of any change that makes an answer out of date.

import { amend, follow, load } from "../shared/storage.js";

/**
 * @typedef {object} Options
 * @property {boolean} common Everyday words only.
 * @property {boolean} sure Sure words only.
 * @property {boolean} hints Hints before the answer.
 * @property {number | null} seconds To think. Null is the usual, fixed amount of work.
 */

const NAME = "advice.options";
const USUAL = { common: false, sure: false, hints: false, seconds: null };

/** @type {(() => void)[]} */
const listeners = [];
let seen = JSON.stringify(load(NAME));

/** @returns {Options} */
export const options = () => ({ ...USUAL, ...(load(NAME) ?? {}) });

/** @param {Partial<Options>} changes */
export function setOptions(changes) {
  amend(NAME, (/** @type {object | null} */ stored) => ({ ...stored, ...changes }));
  settingsChanged();
}

/** @param {() => void} listener Follows a change of the options, the word list or the player's words. */
export function onSettingsChange(listener) {
  listeners.push(listener);
}

export function settingsChanged() {
  seen = JSON.stringify(load(NAME));
  for (const listener of listeners) listener();
}

follow(() => seen !== JSON.stringify(load(NAME)) && settingsChanged());
