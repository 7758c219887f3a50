// The best clean grid that this browser has laid with one deal of Free Grid.

import { button, fill, make } from "../shared/dom.js";
import { puzzles as t } from "../shared/labels.js";
import { languageName } from "../shared/language.js";
import { challenge } from "./challenge.js";
import { longDate } from "./parts.js";

/** @typedef {{score: number, grid: unknown[]}} Scored */
/** @typedef {{view: (best: Scored) => void, restore: () => void, playAgain: () => void}} Handlers */

export class PersonalBest {
  element = make("div", { id: "best", class: "card stack", hidden: true });
  #deal;
  #handlers;
  /** @type {Scored | null} */
  kept = null;

  /**
   * @param {{date: string, language: string}} deal
   * @param {Handlers} handlers
   */
  constructor(deal, handlers) {
    this.#deal = deal;
    this.#handlers = handlers;
  }

  /**
   * Whether it is better than the one on show. Answers may come out of order.
   * @param {Scored | null} best
   */
  offer(best) {
    if (!best || best.score <= (this.kept?.score ?? 0)) return false;
    this.kept = best;
    this.#draw();
    return true;
  }

  challenge() {
    const best = this.kept;
    if (!best) return [];
    const { date, language } = this.#deal;
    const boast = t.freeGridChallenge(
      best.score,
      best.grid.length,
      longDate(date),
      languageName(language),
    );
    return challenge(boast, { puzzle: "free-grid", date, language }, best.score);
  }

  #draw() {
    const best = this.kept;
    this.element.hidden = !best;
    if (!best) return;
    const { view, restore, playAgain } = this.#handlers;
    const buttons = [
      button(t.viewBest, () => view(best)),
      button(t.restoreBest, restore),
      button(t.playAgain, playAgain),
    ];
    fill(
      this.element,
      make("h2", {}, t.yourBest(best.score)),
      make("div", { class: "actions" }, buttons),
      this.challenge(),
    );
  }
}
