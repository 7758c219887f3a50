// Choosing and sending a file that is no screenshot, and showing how the work on it goes.

import { api, Refusal } from "./api.js";
import { byId, fill, make } from "./dom.js";

/**
 * Call it in a tap's handler. Any type may be chosen, as phones know few of them by their names.
 * @param {(file: File) => void} then
 */
export function chooseFile(then) {
  byId("any-file")?.remove();
  const input = make("input", { id: "any-file", type: "file", hidden: true });
  input.onchange = () => input.files.length && then(input.files[0]);
  document.body.append(input); // Safari may drop one that is not in the page
  input.click();
}

/**
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {Record<string, string>} [query]
 * @param {AbortSignal} [signal]
 */
export function post(path, body = {}, query = {}, signal = undefined) {
  const request = { body, query, signal };
  return api(path, request);
}

/**
 * Fill `place` with a spinner, and then with what the work gives, or with its refusal.
 * @param {HTMLElement} place
 * @param {string} meanwhile
 * @param {() => Promise<unknown>} work
 */
export async function showWork(place, meanwhile, work) {
  fill(place, make("p", { class: "row" }, make("span", { class: "spinner" }), meanwhile));
  try {
    fill(place, await work());
  } catch (error) {
    fill(place, error instanceof Refusal && make("p", { class: "alarm" }, error.message));
    if (!(error instanceof Refusal) && /** @type {Error} */ (error).name !== "AbortError")
      throw error;
  }
}
