// Laying a rack's tiles on a board, by tap, drag or keyboard. A page imports laying.css too.
//
// Tap a tile and then a square; or a square (again, to turn downwards) and then each tile.
// A tap takes a laid tile back. `words.keys` describes the keyboard.

import { Board } from "./board.js";
import { announce, button, fill, make } from "./dom.js";
import { allowRepeat } from "./double-tap.js";
import { allowDragging, Zoom } from "./laying-gestures.js";
import { Hand, isBlank, shown } from "./laying-hand.js";
import { common, laying as words } from "./labels.js";
import { Rack } from "./rack.js";
import { openSheet } from "./sheet.js";
import { BLANK, EMPTY, splitTiles, squareName } from "./tiles.js";

const STEPS = { across: [0, 1], down: [1, 0] };

export class Laying {
  hand = new Hand([]);
  #table = { board: [], letters: [] };
  #extras = {};
  #handlers;
  #zoom;
  #chosen = null; // the piece that waits for a square
  #cursor = null; // the square that waits for a piece
  #direction = "across";

  /**
   * Each handler is optional. onChange(placements) follows every change that the player makes,
   * for a live preview. onSubmit() is Enter. onLook(row, column) is a tap on a tile that is fixed.
   * onEscape() replaces the recall that Escape makes.
   * The page puts `buttons.recall`, `.shuffle` and `.zoom` where it likes.
   */
  constructor(boardElement, rackElement, handlers = {}) {
    this.#handlers = handlers;
    this.board = new Board(make("div"), {
      onTap: (...square) => this.#tapSquare(square),
      onKey: (event, ...square) => this.#press(event, square),
    });
    this.rack = new Rack(rackElement, { onTap: (slot) => this.#tapSlot(slot) });
    fill(boardElement, this.board.element).classList.add("laying");
    rackElement.classList.add("laying-rack");
    this.buttons = {
      recall: button(words.recall, () => this.recall()),
      shuffle: button(words.shuffle, () => this.shuffle()),
      zoom: button(words.zoom, () => this.#toggleZoom(), { "aria-pressed": "false" }),
    };
    this.#zoom = new Zoom(boardElement, (isIn) => this.buttons.zoom.setAttribute("aria-pressed", isIn));
    const drag = { pick: (place) => this.#pieceIn(place), drop: (...end) => this.#drop(...end) };
    for (const element of [boardElement, rackElement]) allowDragging(element, drag);
  }

  /**
   * A new turn, with every tile on the rack. It takes what Board.show and Rack.show do, and
   * letters: what a blank may be, in order; stacking: a tile may cover another; locked: only look.
   */
  deal({ board, rack, letters = [], ...table }) {
    const tilesOf = (line) => (typeof line === "string" ? splitTiles(line) : line);
    this.#table = { ...table, board: board.map(tilesOf), letters };
    this.hand = new Hand(tilesOf(rack));
    this.#chosen = this.#cursor = null;
    this.#zoom.to(1);
    this.decorate();
  }

  /** Until the next call: the board's `marks`, tiles `laid` by the page, and a `badge` of points. */
  decorate(extras = {}) {
    this.#extras = extras;
    this.#draw();
  }

  /** [row, column, tile] in reading order, with a blank in lower case. */
  get placements() {
    return this.hand.laid.map((piece) => [...piece.square, shown(piece)]);
  }

  /** Lay just these, such as a hint's. Those that the rack lacks are left out. */
  lay(placements) {
    for (const piece of this.hand.laid) this.hand.take(piece);
    for (const [row, column, tile] of placements) {
      const letter = tile.toUpperCase();
      const piece = this.hand.find(letter === tile ? letter : BLANK);
      if (piece) this.hand.put(piece, [row, column], letter);
    }
    this.#cursor = null;
    this.#changed();
  }

  recall() {
    this.lay([]);
  }

  shuffle() {
    this.hand.shuffle();
    allowRepeat();
    this.#draw();
  }

  #tapSlot(slot) {
    const piece = this.hand.inSlot(slot);
    if (this.#table.locked || !piece) return;
    const square = this.#cursor && this.#firstFree(this.#cursor);
    if (square) return this.#put(piece, square, { advance: true });
    this.#chosen = piece === this.#chosen ? null : piece;
    this.#draw();
  }

  #tapSquare(square) {
    const laid = this.hand.at(...square);
    if (this.#chosen && this.#takesTile(square)) return this.#put(this.#chosen, square);
    if (laid && !this.#table.locked) return this.#takeBack(laid);
    if (this.#fixed(square)) return this.#handlers.onLook?.(...square);
    if (this.#table.locked) return;
    // The taps go round: across, down, and none, after which a tile can be chosen first again.
    const isAgain = String(square) === String(this.#cursor);
    this.#cursor = isAgain && this.#direction === "down" ? null : square;
    this.#direction = isAgain && this.#cursor ? "down" : "across";
    allowRepeat();
    this.#draw();
  }

  #press(event, square) {
    const { key } = event;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // both are AltGr
    if (this.#table.locked || isShortcut || (this.#chosen && [" ", "Enter"].includes(key))) return;
    if (key.startsWith("Arrow")) return this.#point(null);
    if (key === "Enter" && this.hand.laid.length && this.#handlers.onSubmit) this.#handlers.onSubmit();
    else if (key === " ") this.#turn(square);
    else if (key === "Escape") this.#handlers.onEscape ? this.#handlers.onEscape() : this.recall();
    else if (key === "Backspace" || key === "Delete") this.#erase(square);
    else if (/^[1-9?]$/.test(key) || this.#table.letters.includes(key.toUpperCase())) this.#type(key, square);
    else return;
    event.preventDefault();
  }

  #turn(square) {
    this.#direction = this.#direction === "across" ? "down" : "across";
    announce(common.directions[this.#direction]);
    this.#point(square);
  }

  // Letters that are on the board may be typed, or left out.
  #type(key, square) {
    const letter = key.toUpperCase();
    if (this.#fixed(square)?.toUpperCase() === letter) return this.#point(this.#beyond(square) ?? square);
    const piece = /\d/.test(key) ? this.hand.inSlot(key - 1) : this.hand.find(letter);
    const target = this.#takesTile(square) ? square : this.#firstFree(square);
    if (!piece) return announce(words.noTile(letter));
    if (target) this.#put(piece, target, { advance: true, letter: /[\d?]/.test(key) ? null : letter });
  }

  #erase(square) {
    let at = this.hand.at(...square) ? square : this.#beyond(square, -1);
    while (at && this.#fixed(at) && !this.hand.at(...at)) at = this.#beyond(at, -1);
    const piece = at && this.hand.at(...at);
    if (!piece) return;
    this.#point(at);
    this.#takeBack(piece);
  }

  #pieceIn({ dataset: { slot, row, column } }) {
    if (this.#table.locked) return undefined;
    return slot ? this.hand.inSlot(Number(slot)) : this.hand.at(Number(row), Number(column));
  }

  #drop(piece, x, y) {
    if (!this.hand.pieces.includes(piece)) return; // a new turn was dealt meanwhile
    const square = this.board.squareAt(x, y);
    if (square) return this.#takesTile(square) && this.#put(piece, square);
    const slot = document.elementFromPoint(x, y)?.closest(".slot");
    if (this.rack.element.contains(slot)) this.hand.toSlot(piece, Number(slot.dataset.slot));
    this.#takeBack(piece);
  }

  async #put(piece, square, { advance = false, letter = null } = {}) {
    if (isBlank(piece) && !letter) letter = await askLetter(this.#table.letters);
    if ((isBlank(piece) && !letter) || !this.hand.pieces.includes(piece)) return;
    this.hand.put(piece, square, letter);
    announce(words.laidOn(piece.letter ?? piece.tile.letter ?? piece.tile, squareName(...square)));
    this.#point(advance ? this.#beyond(square) : null);
    this.#changed();
  }

  #takeBack(piece) {
    if (this.#cursor) this.#cursor = piece.square;
    this.hand.take(piece);
    this.#changed();
  }

  #point(square) {
    this.#cursor = square;
    if (square && this.board.element.contains(document.activeElement)) this.board.focus(...square);
    this.#draw();
  }

  #fixed([row, column]) {
    const tile = this.#table.board[row][column];
    return tile && tile !== EMPTY ? tile : null;
  }

  #takesTile(square) {
    return this.#table.stacking || !this.#fixed(square);
  }

  #beyond([row, column], way = 1) {
    const [down, across] = STEPS[this.#direction];
    const next = [row + way * down, column + way * across];
    return this.board.square(...next) ? next : null;
  }

  #firstFree(square) {
    while (square && (this.#fixed(square) || this.hand.at(...square))) square = this.#beyond(square);
    return square;
  }

  #toggleZoom() {
    const middle = this.board.size >> 1;
    const square = this.#cursor ?? this.hand.laid[0]?.square ?? [middle, middle];
    this.#zoom.toggle(this.board.square(...square));
  }

  #changed() {
    this.#chosen = null;
    this.#draw();
    this.#handlers.onChange?.(this.placements);
  }

  #draw() {
    const { marks, laid = [], badge } = this.#extras;
    const { placements, hand } = this;
    const cursor = this.#cursor ? [this.#cursor] : [];
    const own = { chosen: cursor, [this.#direction]: cursor, movable: placements };
    this.board.show({ ...this.#table, laid: [...laid, ...placements], marks: { ...marks, ...own } });
    this.rack.show({
      ...this.#table,
      rack: hand.slots.map((piece) => (piece.square ? null : piece.tile)),
      marks: { chosen: [hand.slots.indexOf(this.#chosen)] },
    });
    this.board.element.querySelector("[data-badge]")?.removeAttribute("data-badge");
    const last = placements.at(-1);
    if (last && (badge || badge === 0)) this.board.square(...last).dataset.badge = badge;
    this.buttons.recall.disabled = !placements.length || Boolean(this.#table.locked);
  }
}

/** The letter that the player picks or types, or null. */
function askLetter(letters) {
  return new Promise((resolve) => {
    const pick = (letter) => {
      dialog.close();
      resolve(letter);
    };
    const keys = letters.map((letter) => button(letter, () => pick(letter)));
    const dialog = openSheet(words.blankTitle, make("div", { class: "letter-keys" }, keys));
    dialog.addEventListener("close", () => resolve(null));
    dialog.addEventListener("keydown", ({ key }) => letters.includes(key.toUpperCase()) && pick(key.toUpperCase()));
  });
}
