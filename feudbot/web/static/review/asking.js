// Asking for a filed game's review a turn at a time, so that it can be shown as it is worked out.

import { askGames } from "../games/filed.js";
import { options } from "../settings/options.js";
import { isMine } from "./game.js";

/**
 * @typedef {object} Filing
 * @property {string} id
 * @property {string | null} name
 * @property {string} longest_word
 * @property {boolean} coached
 * @property {string | null} portrait
 * @property {Record<string, string>} positions Each one's id, by its file's name.
 * @property {number} waiting
 * @property {number[]} waiting_turns
 * @property {number} newly_judged
 * @typedef {import("./game.js").Game & Filing} Review
 */

/**
 * The first answer takes no thinking, and in the last no turn waits.
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Review>}
 */
export async function* reviews(game, signal) {
  const { common, sure } = options();
  /** @type {number | null} */
  let judge = 0;
  for (;;) {
    /** @type {Review} */
    const review = await askGames("/review", { body: { game, judge, common, sure }, signal });
    signal.throwIfAborted();
    yield review;
    if (!review.waiting) return;
    // A full store keeps no verdicts, so each question would judge all the earlier turns again.
    const isForgetful = review.newly_judged > 1;
    const done = review.turns.slice(0, review.waiting_turns[0]).filter(isMine).length;
    judge = isForgetful ? null : done + 1;
  }
}
