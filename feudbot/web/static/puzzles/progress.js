// One deal's progress. It stays in this browser, so each player in the house has their own.

import { Refusal } from "../shared/api.js";
import { button } from "../shared/dom.js";
import { follow, load, save } from "../shared/storage.js";
import { notice } from "./parts.js";
import { puzzles as t } from "../shared/labels.js";

/** Of a deal such as "2027-03-14.en.easy". A damaged count still means that there were some. */
export function hintsTaken(deal) {
  const count = load(`puzzle.hints.${deal}`, 0);
  return Number.isInteger(count) && count >= 0 ? count : 1;
}

export const countHint = (deal) => save(`puzzle.hints.${deal}`, hintsTaken(deal) + 1);

export class Progress {
  #name;
  #key;
  #isUnreadable = false;
  #seen; // the stored list as this tab last knew it, as text
  #onChange;

  /** onChange() follows a change in another tab. */
  constructor(name, onChange) {
    this.#name = `puzzle.${name.join(".")}`;
    this.#key = `feudbot.${this.#name}`;
    this.#seen = this.#stored();
    this.#onChange = onChange;
    follow(() => this.#catchUp());
  }

  /** What send(list) gives for the stored list, or for an empty one if that is refused. */
  async resume(send) {
    const stored = load(this.#name);
    this.#seen = this.#stored();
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

  /** Where another tab has stored something meanwhile, that is shown instead. */
  keep(list) {
    if (this.#isUnreadable || this.#catchUp()) return;
    save(this.#name, list);
    this.#seen = this.#stored();
  }

  #stored() {
    return JSON.stringify(load(this.#name));
  }

  #catchUp() {
    if (this.#stored() === this.#seen) return false;
    this.#seen = this.#stored();
    this.#onChange();
    return true;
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
