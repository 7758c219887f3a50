// Corrections on their way to the service. Each has an id, so one that is sent again counts once.

import { about, askGames, changeGames, evenIfFull } from "../games/filed.js";
import { keepLanguage } from "../shared/game-language.js";
import { Outbox } from "../shared/outbox.js";

/** @typedef {import("./types.js").Entry} Entry */

/** @type {Outbox<{id: string, change: any}>} */
const outbox = new Outbox("advice.unsent");

/** @param {string} id Those of that position, the oldest first. */
export const unsent = (id) => outbox.all().filter((each) => each.id === id);

/** @type {(id: string, change: object) => void} */
export const enqueue = (id, change) => outbox.add({ id, change });

/**
 * @param {string} id
 * @param {Entry | null} known The last answer about that position.
 * @param {(entry: Entry) => void} [onEntry] Follows each answer.
 */
export function sendCorrections(id, known, onEntry) {
  let entry = known;
  return outbox.send(unsent(id), async ({ step, change }) => {
    const body = { ...about(id, entry), ...change, step };
    const answer = await evenIfFull(changeGames, "/correct", { body });
    const { language } = answer.position;
    if (entry && language !== entry.position.language) keepLanguage("advice", language);
    entry = answer;
    onEntry?.(answer);
  });
}

/**
 * @param {string} id
 * @param {Entry | null} known
 * @param {AbortSignal} signal
 * @returns {Promise<Entry>}
 */
export const askForEntry = (id, known, signal) =>
  evenIfFull(askGames, "/position", { body: about(id, known), signal });
