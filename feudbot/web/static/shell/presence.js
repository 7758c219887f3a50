// An answer may arrive after its view has been left. It may still change the view's own element,
// but what all views share, such as the problem line and the scroll, is for the one on show.

import { Refusal, showProblem, showRefusal } from "../shared/api.js";

export class Presence {
  #leaving = new AbortController();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.leave();
  }

  enter() {
    this.leave();
    this.#leaving = new AbortController();
  }

  leave() {
    this.#leaving.abort();
  }

  /** It is aborted when the view is left. */
  get signal() {
    return this.#leaving.signal;
  }

  get isShown() {
    return !this.signal.aborted;
  }

  /** @param {string} id */
  part(id) {
    return /** @type {HTMLElement} */ (this.element.querySelector(`#${id}`));
  }

  /**
   * Run an action, and show its refusal if the view is still on show.
   * @template Answer
   * @param {() => Answer | Promise<Answer>} action
   * @returns {Promise<Answer | undefined>} Undefined if it is refused or called off.
   */
  async attempt(action) {
    this.showProblem(null);
    try {
      return await action();
    } catch (error) {
      if (error instanceof Refusal) this.showRefusal(error);
      else if (/** @type {Error} */ (error).name !== "AbortError") throw error;
      return undefined;
    }
  }

  /** @param {Refusal} refusal */
  showRefusal(refusal) {
    if (this.isShown) showRefusal(refusal);
  }

  /** @param {string | null} sentence */
  showProblem(sentence) {
    if (this.isShown) showProblem(sentence);
  }

  scrollToTop() {
    if (this.isShown) scrollTo(0, 0);
  }

  /**
   * Call it every so often, until the view is left.
   * @param {number} milliseconds
   * @param {() => void} tick
   */
  every(milliseconds, tick) {
    if (!this.isShown) return;
    const timer = setInterval(tick, milliseconds);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  /**
   * Call it when the network is back or the tab comes into sight, until the view is left.
   * @param {() => void} catchUp
   */
  onWaking(catchUp) {
    const [woken, options] = [() => document.hidden || catchUp(), { signal: this.signal }];
    addEventListener("online", woken, options);
    document.addEventListener("visibilitychange", woken, options);
  }
}
