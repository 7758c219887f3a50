// Asking the service about this browser's games, and hearing what other tabs do to them.

import { options } from "../settings/options.js";
import { api, Refusal, showProblem, showRefusal } from "../shared/api.js";
import { isFinal } from "../shared/outbox.js";
import { owner, randomId } from "../shared/owner.js";
import { RESTORED } from "../shared/restoring.js";
import { follow, load, save } from "../shared/storage.js";
import { takeInHintsFirst, takeInOldEntries } from "../shared/upgrade.js";

const CHANGED = "advice.changed"; // new after each change, since the store cannot tell other tabs

/** It differs after any change that this browser has made to its games. */
export const stamp = () => JSON.stringify([load(CHANGED), load(RESTORED)]);

export const hasFiledBefore = () => load(CHANGED) !== null;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const ownListeners = [];
let seen = stamp();
/** @type {Promise<void> | null} */
let coaching = null;

/** The positions of an earlier release must be games before anything is asked about games. */
const takenIn = takeInOldEntries().then(
  (warnings) => warnings.length && showProblem(warnings.join(" ")),
  (error) => {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error);
  },
);

/** @param {() => void} listener Follows a change in another tab, and a restore. */
export function followOtherTabs(listener) {
  listeners.push(listener);
}

/** @param {() => void} listener Follows a change by this tab, which another view may have begun. */
export function followOwnChanges(listener) {
  ownListeners.push(listener);
}

follow(() => {
  if (stamp() === seen) return;
  seen = stamp();
  for (const listener of listeners) listener();
});

/**
 * @param {string} route Below /api/games.
 * @param {{body?: object, file?: Blob, query?: object, signal?: AbortSignal}} [request]
 * @returns {Promise<any>}
 */
export async function askGames(route, { body, file, query = {}, signal } = {}) {
  await takenIn;
  coaching ??= takeInHintsFirst()
    .catch((error) => {
      if (!isFinal(error)) throw error; // a store that refuses must not stop the advice
    })
    .finally(() => {
      coaching = null;
    });
  await coaching;
  const whose = { owner: owner() };
  const sent = body ? { body: { ...whose, ...body }, query } : { query: { ...whose, ...query } };
  const request = { body: file, ...sent, signal };
  return api(`/api/games${route}`, request);
}

/** @type {typeof askGames} The same, for a question that changes something. */
export async function changeGames(route, request) {
  const answer = await askGames(route, request);
  const isBehind = stamp() !== seen;
  save(CHANGED, randomId());
  if (!isBehind) seen = stamp();
  for (const listener of ownListeners) listener();
  return answer;
}

/**
 * A phone with no room refuses whatever would be stored. The position is then only a draft.
 * @param {typeof askGames} ask
 * @param {string} route
 * @param {{body?: object, file?: Blob, query?: object, signal?: AbortSignal}} request
 */
export function evenIfFull(ask, route, request) {
  return ask(route, request).catch((error) => {
    if (error.code !== "full") throw error;
    const part = request.body ? "body" : "query";
    return askGames(route, { ...request, [part]: { ...request[part], keep: false } });
  });
}

/**
 * What the service needs to find a position again, or to go on without the store.
 * @param {string} id
 * @param {any} [entry] The last answer about it.
 */
export const about = (id, entry) => ({
  id,
  draft: entry?.draft,
  saved: entry?.saved ?? true,
  coached: options().coached,
});
