// Which the player taps first, the tile or the square.
//
// Square, tile, square is how one player lays two tiles, and how another lays one after a stray tap.
// The player's earlier taps decide, or else whether the second square carries the word on.

/** @template Piece */
export class Habit {
  /** @type {"tile" | "square" | null} */
  #first = null;
  /** @type {Piece | null} It went to a square that may have been tapped by accident. */
  doubted = null;

  /** A new turn may begin with a stray tap, whatever the last one did. */
  restart() {
    this.doubted = null;
    if (this.#first === "square") this.#first = null;
  }

  /** @param {"tile" | "square"} first */
  learn(first) {
    this.#first = first;
    this.doubted = null;
  }

  /** @param {Piece} piece Tapped just after a square, where it now lies. */
  doubt(piece) {
    if (this.#first !== "square") this.doubted = piece;
  }

  /** @param {boolean} carriesOn Whether the square now tapped is the next after the doubted tile. */
  wasStray(carriesOn) {
    return this.doubted !== null && (this.#first === "tile" || !carriesOn);
  }
}
