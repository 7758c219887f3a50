// A Free Grid on its way to the store. Until it has arrived, the browser has it as a draft.

import { api } from "../shared/api.js";
import { owner } from "../shared/owner.js";
import { load, remove, save } from "../shared/storage.js";
import { ROUTE } from "./grids.js";
import { OtherTabs } from "./other-tabs.js";
import { ignoreRefusal } from "./parts.js";

const PATIENCE = 20_000; // milliseconds, after which a lost answer no longer holds up the next grid

/** @type {Map<string, Promise<void>>} By draft, since a sending outlasts the visit that began it. */
const sendings = new Map();

export class GridProgress {
  otherTabs;
  #visit;
  #deal;
  #draft;
  #openings = 0; // under way. Until they end, what is on the board is out of date
  #isQueued = false;

  /**
   * @param {import("./visit.js").Visit} visit
   * @param {{date: string, language: string}} deal
   * @param {() => void} onChange Follows a change in another tab.
   */
  constructor(visit, deal, onChange) {
    const name = `${deal.date}.${deal.language}`;
    this.#visit = visit;
    this.#deal = deal;
    this.#draft = `puzzle-draft.${name}`;
    this.otherTabs = new OtherTabs(name, onChange, visit.signal);
    visit.onWaking(() => this.send());
  }

  /** The deal's `tiles`, the `best` grid, any `problem`, and the grid as it stands, `scored`. */
  async open() {
    this.#openings++;
    try {
      // Before asking, since another tab may deliver its draft and remove it meanwhile.
      const earlier = load(this.#draft);
      const request = { query: { ...this.#deal, owner: owner() } };
      const stored = await api(ROUTE, request);
      const scored = await this.#scoredDraft(load(this.#draft) ?? earlier);
      return { ...stored, scored: scored ?? (await this.#ask("/score", stored.grid)) };
    } finally {
      this.#openings--;
    }
  }

  /**
   * False where another tab has laid something meanwhile, which is then shown instead.
   * @param {unknown[]} grid
   */
  keep(grid) {
    if (this.otherTabs.catchUp() || this.#openings) return false;
    save(this.#draft, grid);
    this.otherTabs.tell();
    this.send();
    return true;
  }

  /** @param {unknown} draft */
  async #scoredDraft(draft) {
    try {
      return draft && (await this.#ask("/score", draft));
    } catch (error) {
      if (/** @type {any} */ (error).code !== "refused") throw error;
      remove(this.#draft); // it is damaged, and the store has the grid before it
      return null;
    }
  }

  /** One at a time, so that they arrive in order. A draft that is refused waits for the next try. */
  send() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    const deliver = () => this.#deliver();
    sendings.set(this.#draft, Promise.resolve(sendings.get(this.#draft)).then(deliver, deliver));
  }

  async #deliver() {
    this.#isQueued = false;
    try {
      for (let grid = load(this.#draft); grid; grid = load(this.#draft)) {
        await this.#ask("/keep", grid, AbortSignal.timeout(PATIENCE));
        if (JSON.stringify(load(this.#draft)) === JSON.stringify(grid)) remove(this.#draft);
      }
    } catch (error) {
      const { name, code } = /** @type {any} */ (error);
      if (name === "TimeoutError" || code === "offline") return;
      ignoreRefusal(error);
      this.#visit.showRefusal(/** @type {any} */ (error));
    }
  }

  /**
   * @param {string} route
   * @param {unknown} grid
   * @param {AbortSignal} [signal]
   */
  #ask(route, grid, signal) {
    const request = { body: { ...this.#deal, owner: owner(), grid }, query: {}, signal };
    return api(ROUTE + route, request);
  }
}
