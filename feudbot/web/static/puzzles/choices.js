// A puzzle's address holds the choices: ?puzzle=…&level=…&date=…&language=…
// A challenge adds the score to beat: &beat=123, and &hints if it had any.

/** @typedef {Record<string, string | null>} Changes Null takes a choice away. */

export class Choices {
  #query;

  /** @param {string} address */
  constructor(address) {
    this.address = address;
    this.#query = new URL(address).searchParams;
    const beat = this.asked("beat") ?? "";
    this.challenge = /^\d{1,4}$/.test(beat)
      ? { score: Number(beat), isAided: this.#query.has("hints") }
      : null;
  }

  /** @param {string} name */
  asked(name) {
    return this.#query.get(name);
  }

  /**
   * A challenge stays behind.
   * @param {Changes} changes
   */
  addressWith(changes) {
    const address = new URL(this.address);
    const theirs = this.challenge && { beat: null, hints: null, language: null, level: null };
    for (const [name, value] of Object.entries({ ...theirs, ...changes })) {
      if (value === null) address.searchParams.delete(name);
      else address.searchParams.set(name, value);
    }
    return address.href;
  }
}
