// Corrections on their way to the service. The browser has each until it is answered, so a reload or
// a lost connection loses none. Each has an id, by which one that is sent again counts only once.

import { Refusal } from "../shared/api.js";
import { keepLanguage } from "../shared/game-language.js";
import { randomId } from "../shared/owner.js";
import { amend, load } from "../shared/storage.js";
import { about, changeGames, evenIfFull } from "./filed.js";
import { current } from "./state.js";

/** @typedef {{id: string, step: string, change: any}} Unsent */

const NAME = "advice.unsent";
const NO_ANSWER = ["offline", "token", "unstarted", "busy"];

/** @type {(stored: unknown) => Unsent[]} */
const valid = (stored) => (Array.isArray(stored) ? stored.filter((each) => each?.step) : []);

/** @param {string} id Those of that position, the oldest first. */
export const unsent = (id) => valid(load(NAME)).filter((each) => each.id === id);

/**
 * @param {string} id
 * @param {object} change
 */
export function enqueue(id, change) {
  amend(NAME, (/** @type {unknown} */ all) => [...valid(all), { id, step: randomId(), change }]);
}

/**
 * Send that position's, in order. One that is refused is dropped, and its refusal thrown.
 * @param {string} id
 * @param {(entry: any) => void} onEntry Follows each answer, while that position is the open one.
 */
export async function send(id, onEntry) {
  let entry = current()?.id === id ? current() : undefined;
  for (const { step, change } of unsent(id)) {
    const isOther = (/** @type {Unsent} */ each) => each.step !== step;
    const drop = () => amend(NAME, (/** @type {unknown} */ all) => valid(all).filter(isOther));
    const body = { ...about(id, entry), ...change, step };
    const answer = await evenIfFull(changeGames, "/correct", { body }).catch((error) => {
      if (error instanceof Refusal && !NO_ANSWER.includes(error.code)) drop();
      throw error;
    });
    drop();
    const { language } = answer.position;
    if (entry && language !== entry.position.language) keepLanguage("advice", language);
    entry = answer;
    if (current()?.id === id) onEntry(answer);
  }
}
