// The sheets that open on a square or a rack tile, and typing straight onto the board.

import { api, Refusal } from "../shared/api.js";
import { button, make } from "../shared/dom.js";
import { openSheet } from "../shared/sheet.js";
import { advice as t, common } from "../shared/labels.js";
import { BLANK, EMPTY, isPlayedBlank, splitTiles, squareName } from "../shared/tiles.js";
import { setBonus, setRack, setRackTile, setTiles, tileAt } from "./corrections.js";
import { current, tilesOf } from "./state.js";

const STEPS = { across: [0, 1], down: [1, 0] };
let heading = "across"; // the way that typed letters run: that of the last arrow key

/** `more` goes last in the sheet. */
export function editSquare(row, column, more = null) {
  const { position, doubts } = current();
  const tile = splitTiles(position.board[row])[column];
  const doubt = doubts.find(({ at, kind }) => at === squareName(row, column) && kind === "letter");
  const blank = make("input", { type: "checkbox", checked: isPlayedBlank(tile) });
  const lay = (shows) => setTiles([[row, column, shows]]);
  openSheet(
    t.square(squareName(row, column)),
    letterKeys(tile, doubt, (letter) => lay(blank.checked ? letter.toLowerCase() : letter)),
    make(
      "div",
      { class: "field" },
      make("label", { class: "field tick" }, blank, t.isBlank),
      tile !== EMPTY && key(t.removeTile, () => lay(EMPTY)),
    ),
    bonusKeys(tile === EMPTY && position.bonuses[row][column], (bonus) => setBonus(row, column, bonus)),
    typing(t.wholeWord, Object.entries(t.layWord), (text, way) => layWord(text, row, column, way)),
    more,
  );
  // Ticking the box is all that it takes to turn a tile into a blank, or back.
  blank.onchange = () => tile !== EMPTY && lay(blank.checked ? tile.toLowerCase() : tile.toUpperCase());
}

export function editRack(slot) {
  const { position, doubts } = current();
  const rack = splitTiles(position.rack);
  const doubt = doubts.find((other) => other.rack_slot === slot);
  openSheet(
    t.rackTile(Math.min(slot, rack.length) + 1),
    letterKeys(rack[slot], doubt, (letter) => setRackTile(slot, letter)),
    make(
      "div",
      { class: "field" },
      key(t.blankTile, () => setRackTile(slot, BLANK), { "aria-pressed": String(rack[slot] === BLANK) }),
      slot < rack.length && key(t.removeTile, () => setRackTile(slot, null)),
    ),
    typing(t.wholeRack, [["rack", t.useRack]], layRack),
  );
}

/** A letter lays that tile and moves on. Delete takes a tile away, and Backspace also steps back. */
export function typeOnBoard(board, event, row, column) {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key.startsWith("Arrow")) heading = /Up|Down/.test(event.key) ? "down" : "across";
  const [down, right] = STEPS[heading];
  const letter = event.key.toUpperCase();
  if (letter in tilesOf(current().position).points) {
    setTiles([[row, column, letter]]);
    board.focus(row + down, column + right);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    const isEmpty = tileAt(row, column) === EMPTY;
    const back = event.key === "Backspace" && isEmpty ? 1 : 0;
    const square = [Math.max(0, row - back * down), Math.max(0, column - back * right)];
    setTiles([[...square, EMPTY]]);
    board.focus(...square);
  } else return;
  event.preventDefault();
}

/** A button that closes its sheet, if it is in one. */
function key(text, action, attributes = {}) {
  const pressed = ({ target }) => {
    target.closest("dialog")?.close();
    action();
  };
  return button(text, pressed, attributes);
}

function letterKeys(shown, doubt, choose) {
  const { position } = current();
  const likely = doubt?.alternatives.map((tile) => tile.toUpperCase()) ?? [];
  const keys = tilesOf(position).alphabet.map((letter) =>
    key(letter, () => choose(letter), {
      class: likely.includes(letter) && "likely",
      "aria-pressed": String(letter === shown?.toUpperCase()),
    }),
  );
  return make("div", { class: "keys", role: "group", "aria-label": t.letters }, keys);
}

export function bonusKeys(shown, choose) {
  const keys = [EMPTY, ...Object.keys(common.bonusLabels)].map((bonus) =>
    key(common.bonusLabels[bonus] ?? t.plain, () => choose(bonus), {
      title: common.bonusNames[bonus],
      "aria-pressed": String(bonus === shown),
    }),
  );
  return make("div", { class: "keys bonuses", role: "group", "aria-label": t.emptySquare }, keys);
}

/** A line of text with its buttons. use(text, button's value) may be refused. */
function typing(label, buttons, use) {
  const plainText = { autocomplete: "off", autocapitalize: "characters", autocorrect: "off", spellcheck: "false" };
  const input = make("input", { "aria-label": label, placeholder: label, required: true, ...plainText });
  const complaint = make("p", { class: "alarm", role: "alert", hidden: true });
  const onsubmit = async (event) => {
    event.preventDefault();
    const dialog = input.closest("dialog");
    try {
      await use(input.value, event.submitter.value);
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      Object.assign(complaint, { textContent: error.message, hidden: false });
    }
  };
  const submits = buttons.map(([value, text]) => make("button", { value }, text));
  return make("form", { class: "stack", onsubmit }, complaint, make("div", { class: "typing" }, input, submits));
}

async function layWord(text, row, column, direction) {
  const { id, position } = current();
  const { placements } = await api("/api/typed", { body: { position, text, square: [row, column], direction } });
  if (current()?.id === id) setTiles(placements);
}

async function layRack(text) {
  const { id, position } = current();
  const { tiles } = await api("/api/typed", { body: { position, text } });
  if (current()?.id === id) setRack(tiles);
}
