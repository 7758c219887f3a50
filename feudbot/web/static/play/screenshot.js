// Checking what was read from a screenshot, and correcting it, before a game starts from it.

import { api } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { copyOf } from "../shared/copying.js";
import { button, fill, make } from "../shared/dom.js";
import { common, play, setup } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { Rack } from "../shared/rack.js";
import { openSheet } from "../shared/sheet.js";
import { BLANK, EMPTY, isPlayedBlank, spell, splitTiles, squareName } from "../shared/tiles.js";

const t = play.screenshot;
const BONUS_FIXES = { d: "DL", t: "TL", D: "DW", T: "TW" }; // as `fix` spells them

/** @typedef {{language: string, fix: string[], rack?: string, scores?: string}} Corrections */

export class ScreenshotCheck {
  #presence;
  #languages;
  #board;
  #rack;
  #start;
  /** @type {Blob | undefined} */
  #file;
  /** @type {Corrections} */
  #corrections = { language: "", fix: [] };
  /** @type {any} */
  #reading;
  #work = Promise.resolve();

  /**
   * @param {import("../shell/presence.js").Presence} presence
   * @param {Record<string, {alphabet: string[], points: Record<string, number>}>} languages
   * @param {{onStart: (position: any) => unknown, onBack: () => void}} handlers
   */
  constructor(presence, languages, { onStart, onBack }) {
    this.#presence = presence;
    this.#board = new Board(presence.part("read-board"), {
      onTap: (/** @type {number} */ row, /** @type {number} */ column) =>
        this.#editSquare(row, column),
    });
    this.#languages = languages;
    const rackHandlers = {
      label: common.rack,
      onTap: (/** @type {number} */ slot) => this.#editRack(slot),
    };
    this.#rack = new Rack(presence.part("read-rack"), rackHandlers);
    const start = () => this.#work.then(() => onStart(this.#reading.position));
    this.#start = button(setup.start, start, { class: "primary" });
    fill(presence.part("read-controls"), button(t.back, onBack), this.#start);
  }

  /**
   * @param {File} file
   * @param {string} language
   */
  async read(file, language) {
    this.#file = await copyOf(file);
    await this.#readWith({ language, fix: [] });
  }

  /** The picture is read again, so that Python says which doubts remain.
   * @param {Corrections} corrections */
  async #readWith(corrections) {
    const request = { body: this.#file, query: corrections };
    this.#reading = await api("/api/read", request);
    this.#corrections = corrections;
    this.#draw();
  }

  /** @param {(now: Corrections) => Partial<Corrections>} change */
  #correct(change) {
    const read = () => this.#readWith({ ...this.#corrections, ...change(this.#corrections) });
    this.#work = this.#work.then(() => this.#presence.attempt(read)).then(() => this.#draw());
  }

  get #points() {
    return this.#languages[this.#reading.position.language]?.points ?? {};
  }

  #draw() {
    const { position, doubts, notice } = this.#reading;
    const found = (/** @type {string} */ key) =>
      doubts
        .map((/** @type {any} */ doubt) => doubt[key])
        .filter((/** @type {any} */ at) => at !== null);
    const points = this.#points;
    this.#board.show({ ...position, points, marks: { doubt: found("square") } });
    this.#rack.show({ rack: position.rack, points, marks: { doubt: found("rack_slot") } });
    const status = doubts.length
      ? make("span", { class: "wrong" }, t.doubts(doubts.length))
      : t.tapToCorrect;
    fill(this.#presence.part("read-status"), status);
    fill(
      this.#presence.part("read-notes"),
      doubts.length > 0 && make("div", { class: "alarm stack" }, doubts.map(this.#doubtLine, this)),
      notice && make("p", { class: "warning" }, notice.message),
      make("div", { class: "card stack" }, this.#languageField(), this.#scoreFields()),
    );
  }

  /** @param {{message: string, square: [number, number] | null, rack_slot: number | null}} doubt */
  #doubtLine({ message, square, rack_slot: slot }) {
    const edit = square
      ? () => this.#editSquare(...square)
      : slot !== null && (() => this.#editRack(slot));
    return make(
      "div",
      { class: "field" },
      make("span", {}, message),
      edit && button(t.change, edit),
    );
  }

  #languageField() {
    const option = (/** @type {string} */ value) =>
      make(
        "option",
        { value, selected: value === this.#corrections.language },
        capitalised(languageName(value)),
      );
    const menu = make("select", {}, Object.keys(this.#languages).map(option));
    menu.onchange = () => this.#correct(() => ({ language: menu.value }));
    return make("label", { class: "field" }, setup.labels.language, menu);
  }

  #scoreFields() {
    const fields = (this.#reading.position.scores ?? [0, 0]).map((/** @type {number} */ value) =>
      make("input", { type: "number", value }),
    );
    const scores = () =>
      fields.map((/** @type {HTMLInputElement} */ field) => field.value || 0).join(" ");
    const onchange = () => this.#correct(() => ({ scores: scores() }));
    return fields.map((/** @type {HTMLInputElement} */ field, /** @type {number} */ seat) =>
      make("label", { class: "field scores", onchange }, t.scores[seat], field),
    );
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #editSquare(row, column) {
    const tile = splitTiles(this.#reading.position.board[row])[column] ?? EMPTY;
    const at = squareName(row, column);
    const set = (/** @type {string} */ shows) =>
      this.#correct(({ fix }) => ({ fix: [...fix, `${at}=${shows}`] }));
    const blank = make("input", { type: "checkbox", checked: isPlayedBlank(tile) });
    const bonuses = Object.entries(BONUS_FIXES).map(([bonus, fix]) =>
      key(common.bonusLabels[bonus], () => set(fix)),
    );
    openSheet(
      at,
      make("label", { class: "row" }, blank, t.isBlank),
      this.#letterKeys(tile, (letter) => set(blank.checked ? letter.toLowerCase() : letter)),
      make(
        "div",
        { class: "row actions" },
        bonuses,
        key(t.empty, () => set("empty")),
      ),
    );
  }

  /** @param {number} slot */
  #editRack(slot) {
    const rack = splitTiles(this.#reading.position.rack);
    const set = (/** @type {string[]} */ ...tiles) => {
      rack.splice(slot, 1, ...tiles);
      this.#correct(() => ({ rack: spell(rack) }));
    };
    openSheet(
      t.rackTile(Math.min(slot, rack.length) + 1),
      this.#letterKeys(rack[slot], set),
      make(
        "div",
        { class: "row actions" },
        key(t.blank, () => set(BLANK)),
        key(t.empty, () => set()),
      ),
    );
  }

  /**
   * @param {string | undefined} shown
   * @param {(letter: string) => void} choose
   */
  #letterKeys(shown, choose) {
    const letters = this.#languages[this.#reading.position.language]?.alphabet ?? [];
    const keys = letters.map((letter) =>
      key(letter, () => choose(letter), {
        "aria-pressed": String(letter === shown?.toUpperCase()),
      }),
    );
    return make("div", { class: "letter-keys" }, keys);
  }
}

/**
 * A button that closes its sheet.
 * @param {string} text
 * @param {() => void} action
 * @param {object} [attributes]
 */
function key(text, action, attributes) {
  const pressed = () => {
    made.closest("dialog").close();
    action();
  };
  const made = button(text, pressed, attributes);
  return made;
}
