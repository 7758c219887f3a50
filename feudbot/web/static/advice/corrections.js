// The player's corrections. The service makes and keeps them, one at a time and in order.

import { attempt, Refusal, showRefusal } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { advice as t } from "../shared/labels.js";
import { EMPTY, spell, splitTiles } from "../shared/tiles.js";
import { changeGames, evenIfFull } from "./filed.js";
import { current, rules, state, update } from "./state.js";
import { holdThinking, openPosition, takeEntry } from "./thinking.js";
import { enqueue, send, unsent } from "./unsent.js";

/** @typedef {[number, number, string]} Placement */

/** @type {any} */
const view = state;
/** @type {{file: Blob, id: string} | undefined} The last screenshot, until the page is closed. */
let held;

export const usualLanguage = () => startingLanguage("advice", Object.keys(rules.languages));

export async function startByHand() {
  update({ busy: t.openingGames });
  await attempt(async () => {
    const entry = await evenIfFull(changeGames, "/start", { body: { language: usualLanguage() } });
    openPosition(entry.id, entry);
  });
  if (view.busy === t.openingGames) update({ busy: null });
}

/** @type {(file: Blob, id: string) => void} */
export const holdScreenshot = (file, id) => {
  held = { file, id };
};

/**
 * It counts what has just been typed, so that quick keys act on the right square.
 * @type {(row: number, column: number) => string}
 */
export function tileAt(row, column) {
  /** @type {Placement[]} */
  const typed = unsent(view.id).flatMap(({ change }) => change.correction?.tiles ?? []);
  const last = typed.filter((tile) => tile[0] === row && tile[1] === column).at(-1);
  return last?.[2] ?? splitTiles(current().position.board[row])[column];
}

/** @param {Placement[]} tiles EMPTY takes a tile away. */
export function setTiles(tiles) {
  if (tiles.every(([row, column, tile]) => tile === EMPTY && tileAt(row, column) === EMPTY)) return;
  correct({ correction: { tiles } });
}

/** @type {(row: number, column: number, bonus: string) => void} */
export const setBonus = (row, column, bonus) =>
  correct({ correction: { tiles: [[row, column, EMPTY]], bonuses: [[row, column, bonus]] } });

/**
 * A null tile takes the slot's tile away, and those after it move up.
 * @type {(slot: number, tile: string | null) => void}
 */
export const setRackTile = (slot, tile) =>
  correct({ correction: { rack_slot: slot, rack: spell(tile ? [tile] : []) } });

/** @param {string[]} tiles */
export const setRack = (tiles) => correct({ correction: { rack: spell(tiles) } });

/** @param {number} passes */
export const setPasses = (passes) => correct({ correction: { passes } });

/** @param {(number | null)[]} scores One alone is kept, until the other is typed. */
export const setScores = (scores) => correct({ correction: { scores } });

/** @param {{kind: string, square: number[] | null, rack_slot: number | null}} doubt */
export const confirm = ({ kind, square, rack_slot }) =>
  correct({ correction: { confirmed: { kind, square, rack_slot } } }, { keepsAdvice: true });

export const useAsRead = () => correct({ as_read: true });

export function undoEdit() {
  announce(t.editUndone);
  return correct({ undo: true });
}

/**
 * The points decide some letters, so a screenshot that is still at hand is read again.
 * @param {string} language
 */
export function changeLanguage(language) {
  const { id } = view;
  const file = held?.id === id && current().saved ? held?.file : undefined;
  if (!file) return correct({ correction: { language } });
  return inTurn(async () => {
    const entry = await evenIfFull(changeGames, "/add", { file, query: { language } });
    keepLanguage("advice", language);
    if (view.id === id) takeEntry(entry);
  });
}

/**
 * @param {object} change
 * @param {{keepsAdvice?: boolean}} [how] For a change that leaves the position itself as it is.
 */
function correct(change, { keepsAdvice = false } = {}) {
  const { id } = view;
  enqueue(id, change);
  return inTurn(() => send(id, takeEntry), keepsAdvice);
}

/** @param {() => Promise<void>} work */
async function inTurn(work, keepsAdvice = false) {
  try {
    await holdThinking(work, keepsAdvice);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error);
  }
}
