// A game's review: the overview, and any of its turns on a board. Practice shows it too.
// A view that uses it imports report.css.

import { Board } from "../shared/board.js";
import { make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { Rack } from "../shared/rack.js";
import { h, render } from "../shared/render.js";
import { tilesOf } from "../shared/rules.js";
import { slotsOf } from "../shared/tiles.js";
import { overview } from "./overview.js";
import { lesson, moveChoices, moveOf, stepButton, titleBar } from "./turn.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Place} Place */
/** @typedef {import("./turn.js").OpenTurn} OpenTurn */

/**
 * @typedef {object} Shown
 * @property {Game} game
 * @property {Place | null} place
 * @property {boolean} [isCoached] A better move takes a tap, and the one to play now is hidden.
 * @property {string | null} [training] The address of the game's cards, if it can have any.
 * @property {(() => void) | null} [retry] Given when turns wait, but the work on them has failed.
 */

/**
 * @typedef {object} Handlers
 * @property {(place: Place | null) => void} [onPlace] Follows the player's choice of turn or move.
 * @property {(file: string) => void} [openPosition]
 * @property {(turn: number) => void} [typeRack]
 */

/**
 * @typedef {object} OwnActions
 * @property {(turn: number) => void} openTurn
 * @property {(move: Place["move"]) => void} showMove
 * @property {() => void} close
 * @typedef {Handlers & OwnActions} Actions
 */

/** @type {{report: Report, stop: () => void} | null} Only the latest report's board is fitted. */
let fitting = null;

export class Report {
  #element;
  /** @type {Actions} */
  #actions;
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Set<number>} The turns whose better move was asked for, in a coached game. */
  #revealed = new Set();
  #scrolled = 0; // the overview, when a turn took its place
  #board = new Board(make("div"));
  #rack = new Rack(make("div", { inert: true }));
  #table = make("div", { class: "stack table" });

  /**
   * @param {HTMLElement} element It must be in the document when something is shown.
   * @param {Handlers} [handlers]
   */
  constructor(element, handlers = {}) {
    this.#element = element;
    this.#actions = {
      ...handlers,
      openTurn: (turn) => this.open({ turn, move: "played" }),
      showMove: (move) => this.#shown?.place && this.open({ ...this.#shown.place, move }),
      close: () => this.open(null),
    };
  }

  /**
   * @param {{games: Game[]}} analysis Of one game.
   * @param {Shown["training"]} [training]
   */
  show({ games: [game] }, training) {
    this.clear();
    this.update({ game, place: null, training });
  }

  /** @param {Shown} shown The same game as before, unless the report was cleared. */
  update(shown) {
    this.#shown = shown;
    const open = this.#openTurn(shown);
    const kind = open ? "open" : shown.game.study ? "alone" : "";
    this.#drawTable(shown, open);
    const turnView = [this.#table, open && lesson(open, this.#actions)];
    render(
      this.#element,
      h(
        "div",
        { class: `report ${kind}` },
        h("div", { key: "overview", class: "stack overview" }, overview(shown, this.#actions)),
        h("div", { key: "turn", class: "beside long turn-view" }, turnView),
      ),
    );
    if (fitting?.report === this) return;
    fitting?.stop();
    fitting = { report: this, stop: fitOnScreen(this.#table, this.#board.element) };
  }

  clear() {
    fitting?.stop();
    fitting = this.#shown = null;
    this.#revealed.clear();
    render(this.#element);
  }

  /** @param {Place | null} place Null is the overview. */
  open(place) {
    if (!this.#shown) return;
    const [before, scrolled] = [this.#shown.place, scrollY];
    const wasCovered = !this.#part(".overview")?.offsetParent;
    if (place && place.move !== "played") this.#revealed.add(place.turn);
    this.update({ ...this.#shown, place });
    this.#actions.onPlace?.(place);
    // On a phone the turn takes the overview's place. A wide screen has them side by side.
    const isCovered = !this.#part(".overview")?.offsetParent;
    if (isCovered && !wasCovered) this.#scrolled = scrolled;
    if (isCovered && place?.turn !== before?.turn) scrollTo(0, 0);
    if (wasCovered && !isCovered) scrollTo(0, this.#scrolled);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (this.#element.contains(focused) && focused.offsetParent) return;
    const heir = place ? ".turn-view h2" : `#review-turn-${before?.turn}`;
    this.#part(heir)?.focus({ preventScroll: true });
  }

  /** @type {(selector: string) => HTMLElement | null} */
  #part = (selector) => this.#element.querySelector(selector);

  /**
   * @param {Shown} shown
   * @returns {OpenTurn | null}
   */
  #openTurn({ game, place, isCoached }) {
    const turn = place && game.turns[place.turn];
    if (!place || !turn) return null;
    const isVeiled = Boolean(isCoached) && turn.shown.length > 1 && !this.#revealed.has(place.turn);
    const isOffered = !isVeiled && turn.shown.some(({ role }) => role === place.move);
    return { game, at: place.turn, turn, role: isOffered ? place.move : "played", isVeiled };
  }

  /**
   * With no turn open, it has the latest position.
   * @param {Shown} shown
   * @param {OpenTurn | null} open
   */
  #drawTable({ game, isCoached }, open) {
    const { position } = open?.turn ?? game;
    const advised = isCoached ? null : game.study?.advice?.candidates[0];
    const move = open ? moveOf(open.turn, open.role) : advised;
    const { points } = tilesOf(game);
    const marks = { last: position.last_move?.squares };
    this.#board.show({ ...position, points, marks, laid: move?.placements ?? [] });
    const used = slotsOf(move?.tiles ?? [], position.rack);
    const rackMarks = { [move?.kind === "swap" ? "chosen" : "new"]: used };
    this.#rack.show({ rack: position.rack, points, marks: rackMarks });
    this.#rack.element.style.visibility = position.rack ? "" : "hidden";
    const step = (/** @type {"previous" | "next"} */ way) =>
      open && stepButton(open, way, this.#actions);
    render(
      this.#table,
      open && titleBar(open, this.#actions),
      this.#board.element,
      h(
        "div",
        { key: "steps", class: "steps" },
        step("previous"),
        this.#rack.element,
        step("next"),
      ),
      open && moveChoices(open, this.#actions),
    );
  }
}
