// Asking about this browser's practice games. Each step is safe to repeat, so a lost answer is
// simply asked for again.

import { isApp } from "../app/status.js";
import { api, Refusal } from "../shared/api.js";
import { owner } from "../shared/owner.js";
import { isUnanswered } from "../shared/unanswered.js";

const PAUSES = [300, 1000]; // milliseconds before each new try
const PATIENCE = 20_000; // a phone that has left the network may wait minutes for a refusal
const THINKING = ["reply", "hint"]; // these wait for the household's other searches

/**
 * @param {string} route What follows /api/play.
 * @param {object} [query]
 * @param {AbortSignal} [signal]
 */
export function get(route, query = {}, signal = undefined) {
  const request = { query: { owner: owner(), ...query }, signal };
  return insist(() => api(`/api/play${route}`, request));
}

/**
 * @param {string} route What follows /api/play/.
 * @param {object} [fields]
 */
export const post = (route, fields = {}) => insist(() => postOnce(route, fields));

/**
 * @param {string} route
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export async function postOnce(route, fields = {}) {
  const patience = PATIENCE * (THINKING.includes(route) ? 4 : 1);
  const signal = isApp ? undefined : AbortSignal.timeout(patience);
  const request = { body: { owner: owner(), ...fields }, query: {}, signal };
  try {
    return await api(`/api/play/${route}`, request);
  } catch (error) {
    throw signal?.aborted ? new Refusal("offline") : error;
  }
}

/** @param {() => Promise<any>} ask */
async function insist(ask) {
  for (const pause of PAUSES) {
    try {
      return await ask();
    } catch (error) {
      if (!isUnanswered(error)) throw error;
    }
    await new Promise((wake) => setTimeout(wake, pause));
  }
  return ask();
}
