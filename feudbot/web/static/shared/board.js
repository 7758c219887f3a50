// A board of any size up to 15, as a grid that arrow keys and screen readers can walk.

import { fill, make } from "./dom.js";
import { percent } from "./language.js";
import { common } from "./labels.js";
import { faceOf, splitTiles, squareName, tileElement, tileName } from "./tiles.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LEAST_SHADED = 0.05; // below this share, the whole board would be speckled

export class Board {
  #handlers;
  #squares = [];

  /**
   * Each handler is optional. onTap(row, column) is a tap, a click, Enter or Space.
   * onFocus(row, column) follows the keyboard's square. onKey(event, row, column) sees each key
   * first, and keeps it from the board with event.preventDefault().
   */
  constructor(element, handlers = {}) {
    this.element = element;
    this.#handlers = handlers;
    element.classList.add("board");
  }

  get size() {
    return this.#squares.length;
  }

  /** [row, column] where the keyboard enters the board. */
  get lastFocused() {
    return placeOf(this.element.querySelector('[tabindex="0"]'));
  }

  /**
   * board:   the rows, each a string as in a position, or an array of tiles (see faceOf)
   * bonuses: the rows, as in a position; left out, there are none
   * points:  each letter's value
   * laid:    [row, column, tile] to show on top, marked "new"
   * reply:   the same for a word that the opponent might play, marked "reply"
   * marks:   {name: [[row, column], …]}; each name becomes a class. new, last, doubt, hint, bad,
   *          block and chosen have a style and are read aloud
   * shade:   [row, column, share from 0 to 1]
   * star:    whether the centre is marked
   */
  show({ board, bonuses, points = {}, laid = [], reply = [], marks = {}, shade = [], star = true }) {
    if (board.length !== this.size) this.#build(board.length);
    const cells = board.map((line, row) =>
      (typeof line === "string" ? splitTiles(line) : line).map((tile, column) => {
        return { tile, bonus: bonuses?.[row][column], marks: [], share: 0 };
      }),
    );
    for (const [row, column, tile] of laid) Object.assign(cells[row][column], { tile, marks: ["new"] });
    for (const [row, column, tile] of reply) Object.assign(cells[row][column], { tile, marks: ["reply"] });
    for (const [name, squares] of Object.entries(marks)) {
      for (const [row, column] of squares ?? []) cells[row][column].marks.push(name);
    }
    for (const [row, column, share] of shade) cells[row][column].share = share;
    if (star) cells[this.size >> 1][this.size >> 1].marks.push("centre");
    cells.forEach((line, row) =>
      line.forEach((cell, column) => draw(this.square(row, column), cell, points)),
    );
  }

  square(row, column) {
    return this.#squares[row]?.[column];
  }

  /** [row, column] under a point of the screen, or null. */
  squareAt(x, y) {
    const isSquare = (element) => element.matches(".square") && this.element.contains(element);
    const square = document.elementsFromPoint(x, y).find(isSquare);
    return square ? placeOf(square) : null;
  }

  focus(row, column) {
    this.square(row, column)?.focus();
  }

  #build(size) {
    const span = [...Array(size).keys()];
    this.#squares = span.map((row) => span.map((column) => this.#newSquare(row, column)));
    this.square(size >> 1, size >> 1).tabIndex = 0;
    const rows = this.#squares.map((squares) => make("div", { role: "row" }, squares));
    const ruler = (kind, name) =>
      make("div", { class: kind, "aria-hidden": "true" }, span.map((at) => make("span", {}, name(at))));
    this.element.style.setProperty("--size", size);
    fill(
      this.element,
      ruler("columns", (column) => squareName(0, column)[0]),
      ruler("rows", (row) => row + 1),
      make("div", { class: "squares", role: "grid", "aria-label": common.board }, rows),
    );
  }

  #newSquare(row, column) {
    return make("div", {
      role: "gridcell",
      tabindex: -1,
      "data-row": row,
      "data-column": column,
      "data-at": squareName(row, column),
      onclick: () => this.#handlers.onTap?.(row, column),
      onfocus: () => this.#focused(row, column),
      onkeydown: (event) => this.#pressed(event, row, column),
    });
  }

  // The board is one stop for the Tab key, at the square that was left.
  #focused(row, column) {
    this.element.querySelector('[tabindex="0"]').tabIndex = -1;
    this.square(row, column).tabIndex = 0;
    this.#handlers.onFocus?.(row, column);
  }

  #pressed(event, row, column) {
    this.#handlers.onKey?.(event, row, column);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    if (key in ARROWS) this.focus(row + ARROWS[key][0], column + ARROWS[key][1]);
    else if (key === "Home" || key === "End") this.focus(row, key === "Home" ? 0 : this.size - 1);
    else if (key === "Enter" || key === " ") this.#handlers.onTap?.(row, column);
    else return;
    event.preventDefault();
  }
}

const placeOf = (square) => [Number(square.dataset.row), Number(square.dataset.column)];

function draw(square, { tile, bonus, marks, share }, points) {
  const face = faceOf(tile, points);
  const label = common.bonusLabels[bonus];
  const isShaded = !face && share >= LEAST_SHADED;
  square.className = ["square", ...marks, ...(isShaded ? ["shaded"] : [])].join(" ");
  square.dataset.bonus = label ? bonus : "";
  square.style.setProperty("--share", isShaded ? share : 0);
  const said = [
    square.dataset.at,
    !face && label, // as it is written, for those who steer by voice
    face ? tileName(face) : (common.bonusNames[bonus] ?? common.empty),
    ...marks.map((name) => common.marks[name]),
    isShaded && common.shaded(percent(share)),
  ];
  square.setAttribute("aria-label", said.filter(Boolean).join(", "));
  // A tile that stays is left in place, or a finger that is dragging it would lose it.
  const shows = JSON.stringify(face ?? label ?? "");
  if (square.dataset.shows === shows) return;
  square.dataset.shows = shows;
  fill(square, face ? tileElement(face) : label && make("span", { class: "caption", "aria-hidden": "true" }, label));
}
