// All that the advice view shows. Each tab keeps its own, so a reload shows the same.

import { options, revision } from "../settings/options.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { distinct, isSame } from "./moves.js";

/**
 * @typedef {import("./types.js").Move} Move
 * @typedef {import("./types.js").Placement} Placement
 * @typedef {"best" | "top" | "safest"} Aim
 * @typedef {{sort: string, filter: string, limit: number}} Browsing
 *
 * @typedef {object} Kept What lasts through a reload.
 * @property {string | null} id The filed position's.
 * @property {import("./types.js").Entry | null} entry What the service last said of it.
 * @property {import("./types.js").WordList | null} words The list that the advice went by.
 * @property {import("./types.js").Advice | null} advice
 * @property {string | null} asked The key of the advice's question. Null while it is a draft.
 * @property {string} revision Of the settings that the advice went by.
 * @property {Aim | Move | null} chosen What the player has picked, if anything.
 * @property {"why" | "moves" | "threats" | "laying" | null} panel What lies in the move's place.
 * @property {boolean} shaded Whether the board shows where the replies land.
 * @property {number} hint How many have been taken.
 * @property {boolean} isRevealed The player has asked the coach for the answer.
 * @property {Browsing} browsing How the list of all moves is sorted and filtered.
 * @property {Placement[]} laying The tiles that the player is laying, to have them rated.
 * @property {string | null} rated The move that was rated, as the API takes it.
 * @property {import("./types.js").Note | null} lastMove How my move before this one was judged.
 * @property {{words: string[], allowed: string[]} | null} banned The latest ban, for Undo.
 * @property {{words: string[], lifted: string[]} | null} learned The words last added, for Undo.
 * @property {boolean} isAgain Its screenshot was chosen again, and has corrections from before.
 *
 * @typedef {object} Passing
 * @property {boolean} thinking
 * @property {boolean} isGone The position has been deleted.
 * @property {{isBusy?: boolean, problem?: string}} rating How the rating of a move is going.
 * @property {{total?: number, moves?: Move[], problem?: string}} listed The answer to `browsing`.
 * @property {import("./threats.js").Threats | null} threats
 */

const NAME = "advice";
const MOST_KEPT = 3; // positions, so that going back to one finds it as it was left
const { release } = document.documentElement.dataset;

/** The parts of the state that go with the advice. */
export const NO_ADVICE = /** @type {const} */ ({
  advice: null,
  asked: null,
  chosen: null,
  panel: null,
  shaded: false,
  hint: 0,
});

/** The parts that start afresh when the switch between "Tell me" and "Coach me" is turned. */
export const SWITCHED = /** @type {const} */ ({
  chosen: null,
  panel: null,
  shaded: false,
  isRevealed: false,
});

/** @returns {Kept} */
const nothingKept = () => ({
  ...NO_ADVICE,
  ...SWITCHED,
  id: null,
  entry: null,
  words: null,
  revision: revision(),
  browsing: { sort: "value", filter: "", limit: 30 },
  laying: [],
  rated: null,
  lastMove: null,
  banned: null,
  learned: null,
  isAgain: false,
});

/** @type {Passing} */
const NOT_PASSING = { thinking: false, isGone: false, rating: {}, listed: {}, threats: null };

const KEPT = /** @type {(keyof Kept)[]} */ (Object.keys(nothingKept()));
const stored = loadFromTab(NAME);
/** @type {Kept[]} The newest first. Another release's may have another shape. */
let kept = stored?.release === release ? stored.kept : [];
let draw = () => {};

/** @type {Kept & Passing} */
export const state = { ...nothingKept(), ...NOT_PASSING };

/** @param {() => void} listener */
export function onUpdate(listener) {
  draw = listener;
}

/** @param {Partial<Kept & Passing>} [changes] */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (state.entry) {
    const own = /** @type {Kept} */ (Object.fromEntries(KEPT.map((key) => [key, state[key]])));
    kept = [own, ...kept.filter(({ id }) => id !== state.id)].slice(0, MOST_KEPT);
    saveInTab(NAME, { release, kept });
  }
  draw();
}

/**
 * Turn to another position, or to none.
 * @param {string | null} id
 * @param {import("./types.js").Entry} [entry] For one that has just been read, and starts afresh.
 */
export function turnTo(id, entry) {
  const before = entry ? { entry, isAgain: entry.corrected } : kept.find((each) => each.id === id);
  Object.assign(state, nothingKept(), NOT_PASSING, before, { id });
  if (state.panel === "threats") state.panel = null;
  dropOutdated();
  update();
}

/** Advice from before a change of the settings or the words may now be wrong. */
export function dropOutdated() {
  if (state.revision === revision()) return;
  Object.assign(state, NO_ADVICE, { revision: revision(), banned: null });
}

export const lastPositionId = () => kept[0]?.id;

/** Only for code that runs while a position is on show. */
export const current = () => /** @type {import("./types.js").Entry} */ (state.entry);

export const isCoached = () => (state.entry?.game ? state.entry.coached : options().coached);

/** Whether the answer is hidden, with all that would give it away. */
export const isVeiled = () => isCoached() && !state.isRevealed;

/** The move that the player laid, here or in the screenshot, with its verdict. */
export const myMove = () => state.advice?.yours[0] ?? null;

/** @param {Aim} aim */
export function moveFor(aim) {
  const { candidates, top_scorer: top, safest } = state.advice ?? {};
  return { best: candidates?.[0], top, safest }[aim] ?? null;
}

/** Every move that has been weighed. The player's own comes first, since it has a verdict too. */
export function weighedMoves() {
  if (!state.advice) return [];
  const { candidates, top_scorer, safest, best_sure, best_swap } = state.advice;
  return distinct([myMove(), ...candidates, top_scorer, safest, best_sure, best_swap]);
}

/** Until the player picks one, it is their own. From the coach or after a ban, they wait for the best. */
export function chosenMove() {
  const { advice, chosen, banned } = state;
  if (!advice || isVeiled()) return null;
  const usual = (!isCoached() && !banned && myMove()) || moveFor("best");
  const move = (typeof chosen === "string" ? moveFor(chosen) : chosen) ?? usual;
  return weighedMoves().find((other) => isSame(other, move)) ?? move;
}
