// One stay at one puzzle's address: its element, its choices, and the lines that both puzzles write.

import { make } from "../shared/dom.js";
import { go } from "../shell/history.js";
import { Presence } from "../shell/presence.js";
import { elementFromTemplate } from "../shell/template.js";

export class Visit extends Presence {
  /** The server's date, once it is known. It moves on at midnight, though the deal stays. */
  today = "";
  /** @type {Set<() => void>} */
  atMidnight = new Set();
  /** @type {Set<string | null>} */
  #noticed = new Set();

  /**
   * @param {import("./choices.js").Choices} choices
   * @param {string} puzzle
   */
  constructor(choices, puzzle) {
    super(elementFromTemplate("puzzles"));
    this.choices = choices;
    this.puzzle = puzzle;
  }

  /** @param {import("./choices.js").Changes} changes */
  go(changes) {
    if (this.isShown) go(this.choices.addressWith(changes));
  }

  /**
   * A line above the puzzle that stays.
   * @param {string} sentence
   * @param {HTMLElement | false} [action]
   */
  notice(sentence, action) {
    const attributes = { class: "warning notice", role: "status" };
    this.part("notices").append(make("div", attributes, make("p", {}, sentence), action));
  }

  /** @param {string | null} sentence It may come again. */
  noticeOnce(sentence) {
    if (sentence && !this.#noticed.has(sentence)) this.notice(sentence);
    this.#noticed.add(sentence);
  }

  /**
   * The line under the board.
   * @param {string} sentence
   * @param {"good" | "wrong" | ""} [kind]
   */
  say(sentence, kind = "") {
    Object.assign(this.part("preview"), { textContent: sentence, className: kind });
  }
}
