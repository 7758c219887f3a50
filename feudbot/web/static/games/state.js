// All that the list of games shows, and keeping it up to date.

import { cachedAnswer, keepAnswersOf } from "../advice/cache.js";
import { tellAdvised } from "../advice/help-log.js";
import { askForAdvice, askForWords, questionAbout } from "../advice/questions.js";
import { askForEntry, sendCorrections } from "../advice/unsent.js";
import { revision } from "../settings/options.js";
import { Refusal } from "../shared/api.js";
import { isFinal } from "../shared/outbox.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { askGames, stamp } from "./filed.js";
import { waitingCount } from "./intake.js";

/**
 * @typedef {object} Row One of `GET /api/games/rows`.
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} portrait
 * @property {string} longest_word
 * @property {string} language
 * @property {string[]} board
 * @property {string[]} bonuses
 * @property {[number, number] | null} scores
 * @property {"mine" | "theirs" | "over"} turn
 * @property {boolean} coached
 * @property {boolean} old Its newest screenshot is older than a turn can last.
 * @property {"won" | "lost" | "drawn" | null} result
 * @property {number} changed
 * @property {string} latest
 *
 * @typedef {object} Outlook What has been worked out for a row. With neither figure, there is none.
 * @property {import("../advice/types.js").Move} [move]
 * @property {number | null} [chance]
 * @property {boolean} [isDoubted] The reading has something that the player should check.
 *
 * @typedef {{title: string, game: object | null}} Deleted
 *
 * @typedef {object} State
 * @property {Row[] | null} rows Null until the first answer.
 * @property {number} total
 * @property {number} limit
 * @property {Record<string, string>} problems What is wrong with each damaged game, by its id.
 * @property {Refusal | null} refusal Why the list could not be had.
 * @property {Record<string, Outlook>} outlooks By the id of a game's newest position.
 * @property {Deleted[]} deleted Those that Undo can bring back.
 */

export const AT_A_TIME = 20; // rows

/** @type {State} */
export const state = {
  rows: null,
  total: 0,
  limit: AT_A_TIME,
  problems: {},
  refusal: null,
  outlooks: {},
  deleted: loadFromTab("deleted") ?? [],
};

let draw = () => {};
let asking = new AbortController();
let basis = ""; // what the outlooks were worked out from

/** @param {() => void} listener */
export function onUpdate(listener) {
  draw = listener;
}

/** @param {Partial<State>} [changes] */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (changes.deleted) saveInTab("deleted", changes.deleted);
  draw();
}

export const stopRefreshing = () => asking.abort();

/** Ask for the rows, and then for each one's move. A move that may be out of date goes at once. */
export async function refresh() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const now = JSON.stringify([stamp(), revision()]);
  update(now === basis ? {} : { outlooks: {} });
  basis = now;
  try {
    const request = { query: { limit: state.limit }, signal };
    const { games: rows, total, problems } = await askGames("/rows", request);
    signal.throwIfAborted();
    update({ rows, total, problems, refusal: null });
    if (!waitingCount()) await workOutOutlooks(rows, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    update({ refusal: error });
  }
}

/**
 * What is quick comes first: the cached moves, and the chances of the games that wait.
 * @param {Row[]} rows
 * @param {AbortSignal} signal
 */
async function workOutOutlooks(rows, signal) {
  const live = rows.filter(({ turn, old }) => turn !== "over" && !old);
  keepAnswersOf(live.map(({ latest }) => latest));
  /** @type {(() => Promise<void>)[]} */
  const searches = [];
  for (const row of live) {
    /** @param {() => Promise<Outlook | undefined>} work */
    const settle = async (work) => {
      const outlook = await work().catch(noOutlook);
      signal.throwIfAborted();
      if (outlook) update({ outlooks: { ...state.outlooks, [row.latest]: outlook } });
    };
    const later = (/** @type {() => Promise<Outlook>} */ search) => {
      searches.push(() => settle(search));
    };
    await settle(() =>
      row.turn === "mine"
        ? myOutlook(row.latest, signal, later)
        : askGames("/chance", { query: { game: row.id }, signal }),
    );
  }
  for (const search of searches) await search();
}

/** @param {unknown} error One game's refusal is said where it is opened, and must cost no other. */
function noOutlook(error) {
  if (!isFinal(error)) throw error;
  return {};
}

/**
 * @param {string} id The position's.
 * @param {AbortSignal} signal
 * @param {(search: () => Promise<Outlook>) => void} later Takes the search, if one is needed.
 * @returns {Promise<Outlook | undefined>}
 */
async function myOutlook(id, signal, later) {
  await sendCorrections(id, null);
  const entry = await askForEntry(id, null, signal);
  const isDoubted = entry.doubts.length > 0;
  if (entry.coached || !entry.position.rack || entry.game_over) return { isDoubted };
  const question = questionAbout(entry, await askForWords(entry.position.language, signal));
  const outlookOf = (/** @type {import("../advice/types.js").Advice} */ { candidates }) => {
    const [move] = candidates;
    if (!signal.aborted) tellAdvised(id, move);
    return { move, chance: move.win_chance, isDoubted };
  };
  const cached = cachedAnswer(id, question.key);
  if (cached) return outlookOf(cached);
  later(async () => outlookOf(await askForAdvice(question, signal)));
  return undefined;
}
