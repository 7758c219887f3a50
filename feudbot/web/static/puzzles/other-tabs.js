// The store cannot tell a tab that its deal has changed, so this browser's tabs tell each other.

import { randomId } from "../shared/owner.js";
import { RESTORED } from "../shared/restoring.js";
import { amend, follow, load } from "../shared/storage.js";

const STAMPS = "puzzle-stamps"; // [deal, stamp] for the deals that were changed last
const MOST = 20;

/** @type {OtherTabs | null} That of the deal on show. */
let shown = null;
follow(() => shown?.catchUp());

export class OtherTabs {
  #deal;
  #onChange;
  #seen;

  /**
   * @param {string} deal
   * @param {() => void} onChange Follows a change in another tab, and a restore.
   * @param {AbortSignal} signal Ends the following.
   */
  constructor(deal, onChange, signal) {
    this.#deal = deal;
    this.#onChange = onChange;
    this.#seen = this.#stamp();
    shown = this;
    signal.addEventListener("abort", () => (shown = null));
  }

  tell() {
    const own = [this.#deal, randomId()];
    amend(STAMPS, (/** @type {unknown} */ all) =>
      [own, ...pairs(all).filter(([deal]) => deal !== this.#deal)].slice(0, MOST),
    );
    this.#seen = this.#stamp();
    shown?.catchUp(); // this tab may have left the deal and come back, while the answer was on its way
  }

  /** Whether there was a change. */
  catchUp() {
    if (this.#stamp() === this.#seen) return false;
    this.#seen = this.#stamp();
    this.#onChange();
    return true;
  }

  #stamp() {
    return JSON.stringify([
      pairs(load(STAMPS)).find(([deal]) => deal === this.#deal),
      load(RESTORED),
    ]);
  }
}

/** @type {(stored: unknown) => string[][]} */
const pairs = (stored) => (Array.isArray(stored) ? stored.filter(Array.isArray) : []);
