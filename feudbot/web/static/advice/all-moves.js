// Every legal move, sorted by value, points or length, and filtered by a square or a word.

import { api, Refusal } from "../shared/api.js";
import { AS_TYPED } from "../shared/fields.js";
import { common, advice as t } from "../shared/labels.js";
import { action, h, spinner } from "../shared/render.js";
import { chanceText, distinct, isSame, place, ringedTitle, written } from "./moves.js";
import { openPanel, panel } from "./panel.js";
import { searchOptions } from "./questions.js";
import { chosenMove, current, myMove, state, update, weighedMoves } from "./state.js";
import { stopRating } from "./thinking.js";
import { rateButton } from "./verdict.js";

/** @typedef {import("./types.js").Move} Move */

const SORTS = ["value", "points", "length"];
const SQUARE = /^[a-z]\d{1,2}$/i;
const AT_FIRST = 30; // rows
const MOST = 3000;
const PAUSE = 200; // milliseconds without typing, before the list is asked for

let asking = new AbortController();
let asked = "";

export function openAllMoves() {
  state.browsing = { ...state.browsing, limit: AT_FIRST };
  openPanel("moves");
}

/** @param {string} text A square, or letters of a word. */
export const filterBy = (text) => browse({ filter: text, limit: AT_FIRST });

/** @param {Partial<import("./state.js").Browsing>} changes Rows that no longer fit go at once. */
function browse(changes) {
  const isMore = Object.keys(changes).join() === "limit";
  update({ browsing: { ...state.browsing, ...changes }, ...(!isMore && { listed: {} }) });
}

/** The square that the list is filtered by, if it is by one. */
export const filterSquare = () =>
  SQUARE.test(state.browsing.filter.trim()) ? state.browsing.filter.trim().toUpperCase() : null;

/** Call it after each change of the state. It asks for the list when that is out of date. */
export function syncAllMoves() {
  const isOpen = state.panel === "moves" && state.entry;
  const wanted = isOpen ? JSON.stringify([state.id, state.asked, state.browsing]) : "";
  if (wanted === asked) return;
  asked = wanted;
  asking.abort();
  if (!wanted) {
    state.listed = {};
    return;
  }
  asking = new AbortController();
  const { signal } = asking;
  setTimeout(() => signal.aborted || ask(signal), state.browsing.filter ? PAUSE : 0);
}

/** @param {AbortSignal} signal */
async function ask(signal) {
  const { sort, filter, limit } = state.browsing;
  const { common, sure, dictionary } = searchOptions(current());
  const first = state.advice?.candidates.map((move) => written(move.placements)).filter(Boolean);
  const square = filterSquare();
  const word = (!square && filter.trim()) || null;
  const query = { sort, square, word, limit, first, common, sure, dictionary };
  const request = { body: current().position, query, signal };
  try {
    const listed = await api("/api/moves", request);
    if (!signal.aborted) update({ listed });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    update({ listed: { problem: error.message } });
  }
}

export function allMovesPanel() {
  const { browsing, listed } = state;
  const sortButton = (/** @type {string} */ sort) =>
    action(t.sorts[sort], () => browse({ sort, limit: AT_FIRST }), {
      id: `sort-${sort}`,
      "aria-pressed": String(sort === browsing.sort),
    });
  const filter = h("input", {
    id: "move-filter",
    type: "search",
    value: browsing.filter,
    placeholder: t.filter,
    "aria-label": t.filter,
    maxlength: 30,
    oninput: (/** @type {any} */ { target }) => filterBy(target.value),
    ...AS_TYPED,
  });
  const title = listed.total === undefined ? t.allMoves : t.moveCount(listed.total);
  const hasMore = (listed.total ?? 0) > (listed.moves?.length ?? 0) && browsing.limit < MOST;
  const more = () => browse({ limit: Math.min(MOST, browsing.limit * 4) });
  return panel(
    { id: "all-moves", title, label: t.allMoves, beside: filter },
    h("div", { class: "switch", role: "group", "aria-label": t.sortBy }, SORTS.map(sortButton)),
    rows(shownMoves()),
    listed.problem && h("p", { class: "warning", role: "status" }, listed.problem),
    !listed.moves && !listed.problem && spinner(t.thinking),
    listed.total === 0 && browsing.filter && h("p", { role: "status" }, t.noSuchMove),
    hasMore && action(t.moreMoves, more, { id: "more-moves" }),
  );
}

/** The service lists only plays, so the swaps and passes come from the advice. */
function shownMoves() {
  const { browsing, listed, advice } = state;
  const isPlain = browsing.sort === "value" && !browsing.filter.trim();
  const swap = advice?.best_swap_note && advice.best_swap; // a hopeless one has no note
  const leading = isPlain && advice ? [...advice.candidates, swap] : [];
  const weighed = weighedMoves();
  return distinct([...leading, ...(listed.moves ?? [])]).map(
    (move) => weighed.find((other) => isSame(other, move)) ?? move,
  );
}

/** @param {Move[]} moves */
function rows(moves) {
  const chances = moves.map((move) => chanceText(move.win_chance)).filter(Boolean);
  const hasChances = chances.length === 1 || new Set(chances).size > 1;
  const chosen = chosenMove();
  const row = (/** @type {Move} */ move, /** @type {number} */ at) => {
    const isChosen = isSame(move, chosen);
    const choose = () => {
      stopRating();
      update({ chosen: move });
    };
    const look = { id: `candidate-${at}`, class: "candidate", "aria-pressed": String(isChosen) };
    return h(
      "li",
      {},
      action(cells(move, hasChances), choose, look),
      isChosen && h("p", { class: "about" }, move.reasons ? move.gist?.message : rateButton(move)),
    );
  };
  return h("ol", { id: "candidates" }, moves.map(row));
}

/**
 * @param {Move} move
 * @param {boolean} hasChances False where they are the same in every row.
 */
function cells(move, hasChances) {
  const chance = hasChances && chanceText(move.win_chance);
  return [
    h(
      "span",
      { class: "name" },
      h("b", {}, ringedTitle(move, current().position)),
      " ",
      h("small", {}, place(move), isSame(move, myMove()) && ` · ${t.yours}`),
      move.unsure.length > 0 && h("small", { class: "unsure" }, ` ${t.unsure}`),
    ),
    h("span", { class: "chance" }, chance && t.chance(chance)),
    h("span", { class: "points" }, move.kind === "play" && common.points(move.score)),
  ];
}
