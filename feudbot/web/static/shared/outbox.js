// Changes on their way to the service. The browser keeps each until it is answered, so a reload,
// an update or a lost connection loses none.

import { Refusal } from "./api.js";
import { randomId } from "./owner.js";
import { amend, load } from "./storage.js";

const NO_ANSWER = ["offline", "token", "unstarted", "busy"];

/** @param {unknown} error Whether the service has refused, so that asking again would not help. */
export const isFinal = (error) => error instanceof Refusal && !NO_ANSWER.includes(error.code);

/** @type {(stored: unknown) => any[]} */
const valid = (stored) => (Array.isArray(stored) ? stored.filter((each) => each?.step) : []);

/** @template Change */
export class Outbox {
  #name;

  /** @param {string} name Of its entry in the browser's storage. */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {(Change & {step: string})[]} The oldest first. `step` is an id for each. */
  all() {
    return valid(load(this.#name));
  }

  /** @param {Change} change */
  add(change) {
    const step = randomId();
    amend(this.#name, (/** @type {unknown} */ all) => [...valid(all), { ...change, step }]);
  }

  /**
   * Send these in order. One that is refused is dropped, and its refusal is thrown.
   * @param {(Change & {step: string})[]} changes
   * @param {(change: Change & {step: string}) => Promise<unknown>} send
   */
  async send(changes, send) {
    for (const change of changes) {
      await send(change).catch((error) => {
        if (isFinal(error)) this.#drop(change.step);
        throw error;
      });
      this.#drop(change.step);
    }
  }

  /** @param {string} step */
  #drop(step) {
    amend(this.#name, (/** @type {unknown} */ all) =>
      valid(all).filter((each) => each.step !== step),
    );
  }
}
