// The best clean grid that this browser has laid with one deal of Free Grid.

import { button, fill, make } from "../shared/dom.js";
import { puzzles as t } from "../shared/labels.js";
import { languageName } from "../shared/language.js";
import { follow, load, save } from "../shared/storage.js";
import { challenge } from "./challenge.js";
import { longDate } from "./parts.js";

/** @typedef {{score: number, grid: unknown[]}} Scored */
/** @typedef {{view: (best: Scored) => void, restore: () => void, playAgain: () => void}} Handlers */

export class PersonalBest {
  element = make("div", { id: "best", class: "card stack", hidden: true });
  #deal;
  #name;
  #handlers;
  /** @type {number | undefined} */
  #shown;

  /**
   * @param {{date: string, language: string}} deal
   * @param {Handlers} handlers
   */
  constructor(deal, handlers) {
    this.#deal = deal;
    this.#name = `puzzle.best.${deal.date}.${deal.language}`;
    this.#handlers = handlers;
    follow(() => this.#draw());
    this.#draw();
  }

  /** @returns {Scored | null} */
  get kept() {
    const best = load(this.#name);
    return Number.isInteger(best?.score) && Array.isArray(best.grid) ? best : null;
  }

  /** @param {Scored} clean */
  offer({ score, grid }) {
    if (score > (this.kept?.score ?? 0)) save(this.#name, { score, grid });
    this.#draw();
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
    if (best?.score === this.#shown) return;
    this.#shown = best?.score;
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
