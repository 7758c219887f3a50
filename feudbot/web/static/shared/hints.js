// Hints that each reveal more of a move: a square; its size and score; the answer.

import { attempt as attemptAnywhere } from "./api.js";
import { button, fill, make } from "./dom.js";
import { common } from "./labels.js";
import { describeMove, squareName } from "./tiles.js";

const ANSWER = 3; // the last step

export class Hints {
  step = 0;
  move = null;
  #round = 0;
  #lines = make("div", { role: "status" });
  #button;
  #ask;
  #onStep;

  /**
   * ask() gives the move's JSON, or a promise of it, when the first hint is wanted.
   * onStep(step) follows each hint: draw the board again, with `squares` as the mark "hint" and
   * `laid` on top. attempt(action) shows a refusal, for a view that may be left meanwhile.
   */
  constructor(element, { ask, onStep, attempt = attemptAnywhere }) {
    this.#button = button(null, () => attempt(() => this.#next()), { class: "primary" });
    this.#ask = ask;
    this.#onStep = onStep;
    element.classList.add("hints");
    fill(element, this.#lines, this.#button);
    this.reset();
  }

  /** Start again for a new position, or go on from a step that was reached before. */
  reset(step = 0, move = null) {
    this.#round++;
    Object.assign(this, { step, move });
    this.#draw();
  }

  get squares() {
    return this.step > 0 && this.step < ANSWER ? this.move.placements.slice(0, 1) : [];
  }

  get latest() {
    return this.step ? sentences(this.move)[this.step - 1] : "";
  }

  get laid() {
    return this.step === ANSWER ? this.move.placements : [];
  }

  async #next() {
    const { step } = this;
    const round = ++this.#round;
    const move = this.move ?? (await this.#ask());
    if (round !== this.#round || !move) return; // the position has changed meanwhile
    this.reset(step + 1, move);
    this.#onStep?.(this.step);
  }

  #draw() {
    const lines = this.step ? sentences(this.move).slice(0, this.step) : [];
    fill(this.#lines, lines.map((line) => make("p", {}, line)));
    this.#button.textContent = common.hintButtons[this.step] ?? "";
    this.#button.hidden = this.step === ANSWER;
  }
}

function sentences(move) {
  const answer = `${describeMove(move)}.`;
  if (move.kind !== "play") return [common.hintNoPlay, common.hintNoScore, answer];
  const [row, column] = move.placements[0];
  const size = common.hintSize(common.tiles(move.placements.length), common.points(move.score));
  return [common.hintSquare(squareName(row, column)), size, answer];
}
