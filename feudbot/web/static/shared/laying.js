// Laying a rack's tiles on a board, by tap, drag or keyboard. A page imports laying.css too.
//
// Tap a tile and then a square; or a square (again, to turn downwards) and then each tile.
// A tap takes a laid tile back, and one dropped on another changes places with it.
// `words.keys` describes the keyboard.

import { Board } from "./board.js";
import { announce, button, fill, make } from "./dom.js";
import { allowRepeat } from "./double-tap.js";
import { allowDragging, Zoom } from "./laying-gestures.js";
import { Habit } from "./laying-habit.js";
import { Hand, isBlank, shown } from "./laying-hand.js";
import { askLetter } from "./laying-letter.js";
import { common, laying as words } from "./labels.js";
import { Rack } from "./rack.js";
import { BLANK, EMPTY, splitTiles, squareName } from "./tiles.js";

const STEPS = { across: [0, 1], down: [1, 0] };

export class Laying {
  hand = new Hand([]);
  #table = { board: [], letters: [] };
  #extras = {};
  #handlers;
  #zoom;
  #chosen = null; // the piece that waits for a square
  #carriedTo = null; // where the keyboard holds that piece over the board
  #cursor = null; // the square that waits for a piece
  #isCursorTapped = false; // and did not get there by itself
  #habit = new Habit();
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
      onFocus: (...square) => this.#carriedTo && this.#carry(square),
    });
    this.rack = new Rack(rackElement, { onTap: (slot) => this.#tapSlot(slot) });
    fill(boardElement, this.board.element).classList.add("laying");
    rackElement.classList.add("laying-rack");
    rackElement.addEventListener("keydown", (event) => this.#pressOnRack(event));
    for (const element of [boardElement, rackElement]) element.addEventListener("pointerdown", () => (this.#carriedTo = null));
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
   * letters: what a blank may be, in order; stacking: a tile may cover another; locked: only look;
   * forgets: a blank that is moved asks for its letter again.
   */
  deal({ board, rack, letters = [], ...table }) {
    const tilesOf = (line) => (typeof line === "string" ? splitTiles(line) : line);
    this.#table = { ...table, board: board.map(tilesOf), letters };
    this.hand = new Hand(tilesOf(rack));
    this.#chosen = this.#carriedTo = this.#cursor = null;
    this.#habit.restart();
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
    this.#habit.restart();
    this.#changed();
  }

  /** As a tap on that empty square. */
  startAt(square) {
    this.#aim(square);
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
    if (square) return this.#putOnCursor(piece, square);
    this.#chosen = piece === this.#chosen ? null : piece;
    this.#draw();
  }

  async #putOnCursor(piece, square) {
    const isInDoubt = this.#isCursorTapped;
    if (!(await this.#put(piece, square, { advance: true }))) return;
    if (isInDoubt) this.#habit.doubt(piece);
    else this.#habit.learn("square");
  }

  async #putChosen(square) {
    const slot = this.#carriedTo && this.hand.slots.indexOf(this.#chosen);
    this.#habit.learn("tile");
    if ((await this.#put(this.#chosen, square)) && slot !== null) this.rack.focusNear(slot);
  }

  #tapSquare(square) {
    const laid = this.hand.at(...square);
    if (this.#chosen && this.#takesTile(square)) return this.#putChosen(square);
    if (laid && !this.#table.locked) return this.#takeBack(laid);
    if (this.#fixed(square)) return this.#handlers.onLook?.(...square);
    if (this.#table.locked) return;
    const { doubted } = this.#habit;
    const isNext = (direction) => String(this.#firstFree(doubted.square, direction)) === String(square);
    const onward = doubted && Object.keys(STEPS).find(isNext);
    if (this.#habit.wasStray(Boolean(onward))) {
      this.#habit.learn("tile");
      return this.#put(doubted, square, { letter: doubted.letter });
    }
    if (onward) this.#habit.learn("square");
    this.#aim(square, onward);
  }

  // The taps go round: across, down, and none, after which a tile can be chosen first again.
  #aim(square, onward) {
    const isCursor = String(square) === String(this.#cursor);
    const isAgain = isCursor && this.#isCursorTapped;
    this.#cursor = isAgain && this.#direction === "down" ? null : square;
    if (isAgain) this.#direction = this.#cursor ? "down" : "across";
    else if (!isCursor) this.#direction = onward ?? "across";
    this.#isCursorTapped = true;
    allowRepeat();
    this.#draw();
  }

  #pressOnRack(event) {
    const { key } = event;
    const slot = Number(event.target.dataset.slot);
    const piece = this.hand.inSlot(slot);
    if (this.#table.locked || event.metaKey || event.ctrlKey || event.altKey) return;
    if (key === "Escape" && (this.#chosen || this.hand.laid.length)) this.#escape();
    else if (key.startsWith("Arrow") && this.#chosen) this.#pickUp(this.#chosen);
    else if (key.startsWith("Arrow")) this.rack.walk(slot, key);
    else if ([" ", "Enter"].includes(key) && piece) this.#pickUp(piece);
    else return;
    event.preventDefault();
  }

  #pickUp(piece) {
    const from = this.#cursor ?? this.board.lastFocused;
    const square = this.#firstFree(from) ?? from;
    this.#chosen = piece;
    this.#cursor = null;
    this.#carry(square);
    this.board.focus(...square);
  }

  #carry(square) {
    this.#carriedTo = square;
    this.#draw();
  }

  #escape() {
    if (!this.#chosen) return this.#handlers.onEscape ? this.#handlers.onEscape() : this.recall();
    this.rack.focusNear(this.hand.slots.indexOf(this.#chosen));
    this.#chosen = this.#carriedTo = null;
    this.#draw();
  }

  #press(event, square) {
    const { key } = event;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // both are AltGr
    if (this.#table.locked || isShortcut || (this.#chosen && [" ", "Enter"].includes(key))) return;
    if (key.startsWith("Arrow")) return this.#point(null);
    if (key === "Enter" && this.hand.laid.length && this.#handlers.onSubmit) this.#handlers.onSubmit();
    else if (key === " ") this.#turn(square);
    else if (key === "Escape") this.#escape();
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
    if (square) return this.#takesTile(square) && this.#move(piece, square);
    const slot = document.elementFromPoint(x, y)?.closest(".slot");
    if (this.rack.element.contains(slot)) this.hand.toSlot(piece, Number(slot.dataset.slot));
    this.#takeBack(piece);
  }

  // A blank that is dropped where it lay asks for another letter.
  async #move(piece, square) {
    const other = this.hand.at(...square);
    const { forgets } = this.#table;
    const letter = forgets || other === piece ? null : piece.letter;
    if (!(await this.#put(piece, square, { letter }))) return;
    if (!forgets || other === piece || !other?.square || !isBlank(other)) return;
    other.letter = null;
    this.#changed();
    await this.#put(other, other.square);
  }

  /** Whether it was laid. */
  async #put(piece, square, { advance = false, letter = null } = {}) {
    if (isBlank(piece) && !letter) letter = await askLetter(this.#table.letters);
    if ((isBlank(piece) && !letter) || !this.hand.pieces.includes(piece)) return false;
    this.hand.put(piece, square, letter);
    announce(words.laidOn(piece.letter ?? piece.tile.letter ?? piece.tile, squareName(...square)));
    this.#point(advance ? this.#beyond(square) : null);
    this.#changed();
    return true;
  }

  #takeBack(piece) {
    if (this.#cursor) this.#cursor = piece.square;
    this.#isCursorTapped = true;
    this.hand.take(piece);
    this.#changed();
  }

  #point(square) {
    this.#cursor = square;
    this.#isCursorTapped = false;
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

  #beyond([row, column], way = 1, direction = this.#direction) {
    const [down, across] = STEPS[direction];
    const next = [row + way * down, column + way * across];
    return this.board.square(...next) ? next : null;
  }

  #firstFree(square, direction = this.#direction) {
    while (square && (this.#fixed(square) || this.hand.at(...square))) square = this.#beyond(square, 1, direction);
    return square;
  }

  #toggleZoom() {
    const middle = this.board.size >> 1;
    const square = this.#cursor ?? this.hand.laid[0]?.square ?? [middle, middle];
    this.#zoom.toggle(this.board.square(...square));
  }

  #changed() {
    this.#chosen = this.#carriedTo = this.#habit.doubted = null;
    this.#draw();
    this.#handlers.onChange?.(this.placements);
  }

  #draw() {
    const { marks, laid = [], badge } = this.#extras;
    const { placements, hand } = this;
    const cursor = this.#cursor ? [this.#cursor] : [];
    const carried = this.#chosen && this.#carriedTo ? [[...this.#carriedTo, this.#chosen.tile]] : [];
    const own = { chosen: cursor, [this.#direction]: cursor, movable: placements, carried };
    this.board.show({ ...this.#table, laid: [...laid, ...placements, ...carried], marks: { ...marks, ...own } });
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
