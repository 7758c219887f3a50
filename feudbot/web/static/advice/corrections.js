// The player's corrections. The service makes and keeps them, one at a time and in order.

import { attempt, Refusal, showRefusal } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { keepLanguage, startingLanguage } from "../shared/game-language.js";
import { advice as t } from "../shared/labels.js";
import { EMPTY, spell, splitTiles } from "../shared/tiles.js";
import { about, changeGames, evenIfFull } from "./filed.js";
import { current, rules, state } from "./state.js";
import { holdThinking, openPosition, takeEntry } from "./thinking.js";

/** @typedef {[number, number, string]} Placement */

/** @type {any} */
const view = state;
/** @type {Map<string, Placement>} By square, the tiles that the service has yet to answer for. */
const onTheirWay = new Map();
/** @type {{file: Blob, id: string} | undefined} The last screenshot, until the page is closed. */
let held;

export const usualLanguage = () => startingLanguage("advice", Object.keys(rules.languages));

export function startByHand() {
  return attempt(async () => {
    const entry = await evenIfFull(changeGames, "/start", { body: { language: usualLanguage() } });
    openPosition(entry.id, entry);
  });
}

/** @type {(file: Blob, id: string) => void} */
export const holdScreenshot = (file, id) => {
  held = { file, id };
};

/**
 * It counts what has just been typed, so that quick keys act on the right square.
 * @type {(row: number, column: number) => string}
 */
export const tileAt = (row, column) =>
  onTheirWay.get(`${row},${column}`)?.[2] ?? splitTiles(current().position.board[row])[column];

/** @param {Placement[]} tiles EMPTY takes a tile away. */
export async function setTiles(tiles) {
  if (tiles.every(([row, column, tile]) => tile === EMPTY && tileAt(row, column) === EMPTY)) return;
  for (const tile of tiles) onTheirWay.set(`${tile[0]},${tile[1]}`, tile);
  await correct({ correction: { tiles } });
  for (const [square, tile] of onTheirWay) if (tiles.includes(tile)) onTheirWay.delete(square);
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
  const file = held?.id === view.id && current().saved ? held?.file : undefined;
  if (!file) return correct({ correction: { language } });
  return inTurn(() => evenIfFull(changeGames, "/add", { file, query: { language } }), false);
}

/**
 * @param {object} change
 * @param {{keepsAdvice?: boolean}} [how] For a change that leaves the position itself as it is.
 */
function correct(change, { keepsAdvice = false } = {}) {
  const [id, asShown] = [view.id, current()];
  const ask = () => {
    const body = { ...about(id, view.id === id ? current() : asShown), ...change };
    return evenIfFull(changeGames, "/correct", { body });
  };
  return inTurn(ask, keepsAdvice);
}

/**
 * @param {() => Promise<any>} ask
 * @param {boolean} keepsAdvice
 */
async function inTurn(ask, keepsAdvice) {
  const { id } = view;
  const work = async () => {
    const entry = await ask();
    if (view.id !== id) return;
    const { language } = entry.position;
    if (language !== current().position.language) keepLanguage("advice", language);
    takeEntry(entry);
  };
  try {
    await holdThinking(work, keepsAdvice);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error);
  }
}
