// What the coach's view shows. The open card is also kept in the tab, so that a reload finds it.

import { pageLanguage } from "../shared/language.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";

/** @typedef {import("./types.js").Card} Card */

/**
 * @typedef {object} OpenCard
 * @property {Card} card
 * @property {number} number Its place among the day's cards.
 * @property {import("./types.js").Placement[]} laid On a position.
 * @property {(number | null)[]} filled For each of a word's gaps, the index of the tile in it.
 * @property {number[]} order The indexes of a word's tiles, as they lie on the rack.
 * @property {import("./types.js").Answer | null} answer
 * @property {import("./types.js").Role} role The answer's move that is on the board.
 * @property {string[]} banned The answer's words that the player has since banned.
 */

const KEPT = "train.card";

export const state = {
  /** @type {import("./types.js").Source} */
  source: {},
  isAsking: false, // the cards are on show, and not the first screen
  /** @type {import("./types.js").Today | null} */
  today: null,
  isStuck: false, // the service wants more cards, but has found none
  /** @type {import("./types.js").Progress | null} */
  progress: null,
  /** @type {import("../shared/api.js").Refusal | null} Why the cards or the progress did not come. */
  refusal: null,
  /** @type {OpenCard | null} */
  open: null,
  /** @type {"verdict" | "next" | null} What the open card waits for. */
  awaited: null,
  /** @type {string | null} Why the player's move was not taken. */
  objection: null,
  /** @type {number | null} Of the tiles that are laid. */
  score: null,
};

let draw = () => {};

/** @param {() => void} listener */
export function onUpdate(listener) {
  draw = listener;
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  const { open, awaited } = state;
  if (open) saveInTab(KEPT, awaited === "next" ? null : { key: keptKey(), open });
  draw();
}

/** @param {Partial<OpenCard>} changes */
export function updateCard(changes) {
  if (state.open) update({ open: { ...state.open, ...changes }, objection: null });
}

/** @returns {OpenCard | null} The card that this tab last had open among the same cards. */
export function keptCard() {
  const kept = loadFromTab(KEPT);
  return kept?.key === keptKey() ? kept.open : null;
}

/** A card's sentences are in the page's language, so it is of no use in another. */
const keptKey = () => JSON.stringify([state.source, pageLanguage]);

export const forgetCard = () => saveInTab(KEPT, null);

export const isOneGame = () => Object.keys(state.source).length > 0;

/** Whether more cards may be on their way. */
export const isPreparing = () => !state.today || (state.today.waiting && !state.isStuck);

/** Whether the player may still move the open card's tiles. */
export const isOpenToMoves = () => Boolean(state.open && !state.open.answer && !state.awaited);
