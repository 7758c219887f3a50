// Asking the coach, about the language that the player has chosen.

import { usualLanguage } from "../settings/context.js";
import { api } from "../shared/api.js";
import { owner } from "../shared/owner.js";
import { rules } from "../shared/rules.js";
import { load, save } from "../shared/storage.js";

/** @typedef {import("./types.js").Source} Source */

const LANGUAGE = "train.language";

/** @returns {string | null} Null is all of the player's languages. */
export const chosenLanguage = () => (load(LANGUAGE) in rules.languages ? load(LANGUAGE) : null);

/** @param {string} language Empty for all of them. */
export const chooseLanguage = (language) => save(LANGUAGE, language);

/** @type {(path: string, fields: object, signal?: AbortSignal) => Promise<any>} */
function post(path, fields, signal) {
  const request = { body: { owner: owner(), ...fields }, query: {}, signal };
  return api(path, request);
}

/**
 * One game's cards are asked whatever its language.
 * @param {"today" | "prepare"} route
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export function askCards(route, source, signal) {
  const language = source.game || source.practice ? null : chosenLanguage();
  return post(`/api/train/${route}`, { ...source, language, usual: usualLanguage() }, signal);
}

/** @type {(route: "preview" | "answer", id: string, move: string | null) => Promise<any>} */
export const askAboutMove = (route, id, move) => post(`/api/train/${route}`, { id, move });

/** @param {AbortSignal} signal */
export function askProgress(signal) {
  const request = { query: { owner: owner(), language: chosenLanguage() }, signal };
  return api("/api/progress", request);
}

/** @param {AbortSignal} signal */
export const prepareProgress = (signal) =>
  post("/api/progress/prepare", { language: chosenLanguage() }, signal);
