// Where each of the player's tiles is: in a slot of the rack, or on a square. It draws nothing.

import { BLANK } from "./tiles.js";

export const isBlank = ({ tile }) => tile === BLANK || tile.blank === true;

/** A piece as the board and the rack show it. */
export function shown(piece) {
  const { tile, letter } = piece;
  if (!letter) return tile;
  return typeof tile === "object" ? { ...tile, letter } : letter.toLowerCase();
}

export class Hand {
  /** A piece is {tile, index in `tiles`, square or null, a played blank's letter or null}. */
  constructor(tiles) {
    this.pieces = tiles.map((tile, index) => ({ tile, index, square: null, letter: null }));
    this.slots = [...this.pieces]; // a piece keeps its slot while it is on the board
  }

  get laid() {
    const order = (a, b) => a.square[0] - b.square[0] || a.square[1] - b.square[1];
    return this.pieces.filter((piece) => piece.square).sort(order);
  }

  at(row, column) {
    return this.pieces.find(({ square }) => square?.[0] === row && square[1] === column);
  }

  inSlot(slot) {
    return this.slots[slot]?.square ? undefined : this.slots[slot];
  }

  /** The first on the rack with this letter, or else a blank. "?" asks for a blank. */
  find(letter) {
    const free = this.slots.filter((piece) => !piece.square);
    const has = (piece) => !isBlank(piece) && (piece.tile.letter ?? piece.tile) === letter;
    return free.find(has) ?? free.find(isBlank);
  }

  /** A piece that was on that square goes to where this one was. */
  put(piece, square, letter) {
    const other = this.at(...square);
    if (other && piece.square) other.square = piece.square;
    else if (other) this.take(other);
    Object.assign(piece, { square, letter: isBlank(piece) ? letter : null });
  }

  take(piece) {
    Object.assign(piece, { square: null, letter: null });
  }

  toSlot(piece, slot) {
    this.take(piece);
    this.slots.splice(this.slots.indexOf(piece), 1);
    this.slots.splice(slot, 0, piece);
  }

  shuffle() {
    const lots = new Map(this.slots.map((piece) => [piece, Math.random()]));
    this.slots.sort((a, b) => lots.get(a) - lots.get(b));
  }
}
