// Scores as text.

import { common } from "./labels.js";

/** @param {number} score */
export const scoreText = (score) => String(score).replace("-", "−");

/**
 * 12–30, but 1 to −30, as a dash beside a minus cannot be read.
 * @param {number[]} scores
 * @returns {string}
 */
export function scorePair(scores) {
  const texts = scores.map(scoreText);
  return Math.min(...scores) < 0 ? common.signedScores(...texts) : texts.join("–");
}
