// What the browser keeps beside its games: the tiles that are laid but not played, and which game
// this tab has open.

import { amend, load } from "../shared/storage.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";

/** @typedef {{stage: string, placements: unknown[]}} Laid */

const LAID = "play.laid";
const OPEN = "play.open";
const MOST = 20;

/** @param {string} game @param {Laid | null} laid */
const isOf = (game, laid) => laid?.stage?.startsWith(`${game}-`);

/** @param {string} stage */
export function laidAt(stage) {
  /** @type {(Laid | null)[]} */
  const all = [load(LAID)].flat();
  return all.find((laid) => laid?.stage === stage)?.placements;
}

/**
 * @param {{id: string, stage: string}} game
 * @param {unknown[]} placements
 */
export function keepLaid({ id, stage }, placements) {
  amend(LAID, (/** @type {Laid[] | null} */ all) => {
    const others = [all ?? []].flat().filter((laid) => !isOf(id, laid));
    return [{ stage, placements }, ...others].slice(0, MOST);
  });
}

/** @returns {string | null} */
export const openGame = () => loadFromTab(OPEN);

/** @param {string | null} game */
export const keepOpen = (game) => saveInTab(OPEN, game);
