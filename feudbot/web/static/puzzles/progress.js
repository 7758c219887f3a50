// One deal's progress. It stays in this browser, so each player in the house has their own.

import { Refusal } from "../shared/api.js";
import { button } from "../shared/dom.js";
import { load, save } from "../shared/storage.js";
import { notice } from "./parts.js";
import { puzzles as t } from "../shared/labels.js";

export class Progress {
  #name;
  #key;
  #isUnreadable = false;
  #hasWarned = false;

  /** onChange() follows a change in another tab. */
  constructor(name, onChange) {
    this.#name = `puzzle.${name.join(".")}`;
    this.#key = `feudbot.${this.#name}`;
    addEventListener("storage", ({ key }) => key === this.#key && onChange());
  }

  /** What send(list) gives for the stored list, or for an empty one if that is refused. */
  async resume(send) {
    const stored = load(this.#name);
    try {
      if (Array.isArray(stored)) return await send(stored);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "refused") throw error;
    }
    const fresh = await send([]);
    if (this.#exists()) this.#setAside();
    return fresh;
  }

  /** Whether another tab has stored something else. */
  differsFrom(list) {
    return !this.#isUnreadable && JSON.stringify(load(this.#name, list)) !== JSON.stringify(list);
  }

  keep(list) {
    if (this.#isUnreadable || save(this.#name, list) || this.#hasWarned) return;
    this.#hasWarned = true;
    notice(t.notKept);
  }

  #exists() {
    try {
      return localStorage.getItem(this.#key) !== null;
    } catch {
      return false; // storage is forbidden, which `keep` will say
    }
  }

  #setAside() {
    if (this.#isUnreadable) return;
    this.#isUnreadable = true;
    const discard = () => {
      localStorage.removeItem(this.#key);
      location.reload();
    };
    notice(t.unreadable, button(t.discard, discard));
  }
}
