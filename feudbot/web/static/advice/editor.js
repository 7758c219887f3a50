// Correcting the tiles: the sheets that open on a square or a rack tile, and typing on the board.

import { Refusal } from "../shared/api.js";
import { button, make } from "../shared/dom.js";
import { AS_TYPED } from "../shared/fields.js";
import { post } from "../shared/files.js";
import { common, advice as t } from "../shared/labels.js";
import { tilesOf } from "../shared/rules.js";
import { openSheet } from "../shared/sheet.js";
import { BLANK, EMPTY, isPlayedBlank, splitTiles, squareName } from "../shared/tiles.js";
import { setBonus, setRack, setRackTile, setTiles, tileAt } from "./corrections.js";
import { openWords, wordsThrough } from "./meanings.js";
import { current, state } from "./state.js";

const STEPS = { across: [0, 1], down: [1, 0] };

/** @type {keyof typeof STEPS} The way that typed letters run: that of the last arrow key. */
let heading = "across";

/** @returns {[string, string][]} Each kind of empty square, with its caption. */
export const bonusChoices = () => [[EMPTY, t.plain], ...Object.entries(common.bonusLabels)];

/**
 * @param {number} row
 * @param {number} column
 * @param {[string, () => void]} [more] The text and the action of one more button.
 */
export function editSquare(row, column, more) {
  const { position, doubts } = current();
  const [tile, name] = [tileAt(row, column), squareName(row, column)];
  const doubt = doubts.find(({ at, kind }) => at === name && kind === "letter");
  const lay = (/** @type {string} */ shows) => setTiles([[row, column, shows]]);
  const asTicked = (/** @type {string} */ letter) =>
    blank.checked ? letter.toLowerCase() : letter.toUpperCase();
  // Ticking the box is all that it takes to turn a tile into a blank, or back.
  const onchange = () => tile !== EMPTY && lay(asTicked(tile));
  const blank = make("input", { type: "checkbox", checked: isPlayedBlank(tile), onchange });
  const meanings = wordsThrough(position, row, column).map((word) =>
    closing(t.whatIs(word), () => openWords([word], position.language), { class: "link" }),
  );
  openSheet(
    t.square(name),
    meanings.length > 0 && make("div", { class: "row" }, meanings),
    letterKeys(tile, doubt, (letter) => lay(asTicked(letter))),
    make(
      "div",
      { class: "field" },
      make("label", { class: "field tick" }, blank, t.isBlank),
      tile !== EMPTY && closing(t.removeTile, () => lay(EMPTY)),
    ),
    bonusKeys(row, column, tile === EMPTY ? position.bonuses[row][column] : null),
    typing(t.wholeWord, Object.entries(t.layWord), async (text, direction) => {
      const typed = await asTiles({ text, square: [row, column], direction });
      if (typed) setTiles(typed.placements);
    }),
    more && closing(...more),
  );
}

/** @param {number} slot */
export function editRack(slot) {
  const { position, doubts } = current();
  const rack = splitTiles(position.rack);
  const doubt = doubts.find((other) => other.rack_slot === slot);
  const isBlank = { "aria-pressed": String(rack[slot] === BLANK) };
  openSheet(
    t.rackTile(Math.min(slot, rack.length) + 1),
    letterKeys(rack[slot], doubt, (letter) => setRackTile(slot, letter)),
    make(
      "div",
      { class: "field" },
      closing(t.blankTile, () => setRackTile(slot, BLANK), isBlank),
      slot < rack.length && closing(t.removeTile, () => setRackTile(slot, null)),
    ),
    typing(t.wholeRack, [["rack", t.useRack]], async (text) => {
      const typed = await asTiles({ text });
      if (typed) setRack(typed.tiles);
    }),
  );
}

/**
 * A letter lays that tile and moves on. Delete takes a tile away, and Backspace also steps back.
 * @param {KeyboardEvent} event
 * @param {number} row
 * @param {number} column
 * @returns {import("./types.js").Square | null} Where the keyboard goes, if the key was for typing.
 */
export function typeOnBoard({ key, ctrlKey, metaKey }, row, column) {
  if (ctrlKey || metaKey) return null;
  if (key.startsWith("Arrow")) heading = /Up|Down/.test(key) ? "down" : "across";
  const [down, right] = STEPS[heading];
  if (key.toUpperCase() in tilesOf(current().position).points) {
    setTiles([[row, column, key.toUpperCase()]]);
    return [row + down, column + right];
  }
  if (key !== "Delete" && key !== "Backspace") return null;
  const stepsBack = key === "Backspace" && tileAt(row, column) === EMPTY;
  /** @type {import("./types.js").Square} */
  const square = stepsBack ? [Math.max(0, row - down), Math.max(0, column - right)] : [row, column];
  setTiles([[...square, EMPTY]]);
  return square;
}

/**
 * A button that closes its sheet.
 * @param {string} text
 * @param {() => void} action
 */
function closing(text, action, attributes = {}) {
  const pressed = () => {
    key.closest("dialog").close();
    action();
  };
  const key = button(text, pressed, attributes);
  return key;
}

/**
 * @param {string | undefined} shown
 * @param {import("./types.js").Doubt | undefined} doubt
 * @param {(letter: string) => void} choose
 */
function letterKeys(shown, doubt, choose) {
  const likely = doubt?.alternatives.map((tile) => tile.toUpperCase()) ?? [];
  const keys = tilesOf(current().position).alphabet.map((/** @type {string} */ letter) =>
    closing(letter, () => choose(letter), {
      class: likely.includes(letter) && "likely",
      "aria-pressed": String(letter === shown?.toUpperCase()),
    }),
  );
  return make("div", { class: "keys", role: "group", "aria-label": t.letters }, keys);
}

/** @type {(row: number, column: number, shown: string | null) => HTMLElement} */
function bonusKeys(row, column, shown) {
  const keys = bonusChoices().map(([bonus, caption]) =>
    closing(caption, () => setBonus(row, column, bonus), {
      title: common.bonusNames[bonus],
      "aria-pressed": String(bonus === shown),
    }),
  );
  return make("div", { class: "keys bonuses", role: "group", "aria-label": t.emptySquare }, keys);
}

/**
 * A line of text with its buttons.
 * @param {string} label
 * @param {[string, string][]} buttons Each is a value and its text.
 * @param {(text: string, value: string) => Promise<void>} use It may be refused.
 */
function typing(label, buttons, use) {
  const look = { "aria-label": label, placeholder: label, required: true };
  const input = make("input", { ...look, ...AS_TYPED });
  const complaint = make("p", { class: "alarm", role: "alert", hidden: true });
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const dialog = input.closest("dialog");
    try {
      await use(input.value, event.submitter?.getAttribute("value") ?? "");
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      Object.assign(complaint, { textContent: error.message, hidden: false });
    }
  };
  const submits = buttons.map(([value, text]) => make("button", { value }, text));
  const line = make("div", { class: "typing" }, input, submits);
  return make("form", { class: "stack", onsubmit }, complaint, line);
}

/** @param {object} typed The answer is null if another position has been opened meanwhile. */
async function asTiles(typed) {
  const { id, position } = current();
  const answer = await post("/api/typed", { position, ...typed });
  return state.id === id ? answer : null;
}
