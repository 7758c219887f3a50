// What the page shows. The browser keeps it, so a reload shows the same.

import { api } from "../shared/api.js";
import { ANSWER } from "../shared/hints.js";
import { amend, load, save } from "../shared/storage.js";
import { squareName } from "../shared/tiles.js";

const KEPT = {
  id: null, // of the filed position
  entry: null, // what the service last said of it
  lastMove: null, // how my move before it was judged
  advice: null,
  asked: null, // what the advice answers, to tell when it is out of date
  chosen: null, // the key of the move that the player picked or was last shown
  laying: null, // the tiles that the player is laying, to have them rated
  laid: null, // those that were rated
  shaded: false,
  hint: 0,
  undo: null, // the latest ban
  learned: null, // the words last added to the list, and the bans that were lifted for them
  isAgain: false, // its screenshot was chosen again, and has corrections from before
  review: null, // {ids, unfiled, leftOut, place} while an analysis is open
  openedFrom: null, // {review, scrolled}: the analysis that this position was opened from
  putAway: null, // all of this, as it was when a picture was refused
};

export const rules = await api("/api/rules");
export const options = { common: false, sure: false, hints: false, seconds: null, ...load("advice.options") };
export const state = {
  ...KEPT,
  ...load("advice.view"),
  analysis: null, // of the open review. The store has its verdicts, so it is soon asked for again
  rethinks: 0, // how often the words or the options have changed
  words: null, // the word list in use
  thinking: false,
  parts: false, // the list of moves shows how each adds up
  fetching: false,
  fetched: null, // what to say of the official list, just after it came
  fetchedPoorly: false, // that list got a warning
  busy: null, // a sentence, while files are being read
};
if (!state.entry) state.advice = state.asked = null; // an earlier release kept the position elsewhere

let draw = () => {};

export function onUpdate(listener) {
  draw = listener;
}

export const keptView = () => Object.fromEntries(Object.keys(KEPT).map((key) => [key, state[key]]));

export function update(changes = {}) {
  Object.assign(state, changes);
  save("advice.view", keptView());
  draw();
}

/** Turn to another position, or to none. */
export const turnTo = (id, entry = null) => update({ ...KEPT, id, entry, thinking: false, fetched: null });

export const current = () => state.entry;

/** What the position's game tells the advice. */
export const fromGame = ({ my_turn, dictionary, most_passes, own_last_move }) => ({ my_turn, dictionary, most_passes, own_last_move });

export function setOption(name, value) {
  options[name] = value;
  amend("advice.options", (stored) => ({ ...stored, [name]: value }));
}

export const reloadOptions = () => Object.assign(options, load("advice.options"));

export const tilesOf = (position) => rules.languages[position.language];

export const moveKey = (move) => JSON.stringify([move.kind, move.placements, move.tiles]);

/** As the API takes tiles: L6=S,M6=æ. */
export const written = (placements) =>
  placements?.map(([row, column, tile]) => `${squareName(row, column)}=${tile}`).join(",") || undefined;

export const isHinting = () => Boolean(state.advice) && options.hints && state.hint < ANSWER;

/** The move that the player laid, here or in the screenshot, with its verdict. */
export const myMove = () => state.advice?.yours?.[0] ?? null;

export const isMine = (move) => Boolean(myMove()) && moveKey(move) === moveKey(myMove());

/** The candidates, and after them the best sure move, mine and the best swap if they are not there. */
export function candidates() {
  const { candidates: ranked = [], best_sure: sure, best_swap: swap } = state.advice ?? {};
  const all = [...ranked, sure, myMove(), swap].filter(Boolean);
  return all.filter((move, at) => all.findIndex((other) => moveKey(other) === moveKey(move)) === at);
}

/** Until the player picks one, it is their own. After hints or a ban, they are waiting for the best. */
export function chosenMove() {
  const moves = candidates();
  const usual = !options.hints && !state.undo && moves.find(isMine);
  return moves.find((move) => moveKey(move) === state.chosen) ?? (usual || moves[0]) ?? null;
}
