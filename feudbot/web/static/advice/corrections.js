// The player's corrections. The service makes and keeps them, one at a time and in order.

import { changeGames, evenIfFull } from "../games/filed.js";
import { screenshotOf } from "../games/intake.js";
import { Refusal, showRefusal } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { keepLanguage } from "../shared/game-language.js";
import { advice as t } from "../shared/labels.js";
import { EMPTY, spell, splitTiles } from "../shared/tiles.js";
import { positionAddress } from "../shell/addresses.js";
import { go } from "../shell/history.js";
import { current, state } from "./state.js";
import { holdThinking, takeEntry } from "./thinking.js";
import { enqueue, sendCorrections, unsent } from "./unsent.js";

/** @typedef {import("./types.js").Placement} Placement */

/**
 * It counts what has just been typed, so that quick keys act on the right square.
 * @type {(row: number, column: number) => string}
 */
export function tileAt(row, column) {
  const { id, position } = current();
  /** @type {Placement[]} */
  const typed = unsent(id).flatMap(({ change }) => change.correction?.tiles ?? []);
  const last = typed.filter((tile) => tile[0] === row && tile[1] === column).at(-1);
  return last?.[2] ?? splitTiles(position.board[row])[column];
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

/** @param {import("./types.js").Doubt} doubt */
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
  const { id, saved } = current();
  const file = saved && screenshotOf(id);
  if (!file) return correct({ correction: { language } });
  return inTurn(async () => {
    const entry = await evenIfFull(changeGames, "/add", { file, query: { language } });
    keepLanguage("advice", language);
    if (entry.id === id) takeEntry(entry);
    else if (state.id === id) go(positionAddress(entry.id), { replace: true });
  });
}

/**
 * @param {object} change
 * @param {{keepsAdvice?: boolean}} [how] For a change that leaves the position itself as it is.
 */
function correct(change, { keepsAdvice = false } = {}) {
  const entry = current();
  enqueue(entry.id, change);
  const latest = () => (state.entry?.id === entry.id ? state.entry : entry);
  return inTurn(() => sendCorrections(entry.id, latest(), takeEntry), keepsAdvice);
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
