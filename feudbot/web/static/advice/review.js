// The review of games, in place of the advice.

import { AnalysisView } from "../shared/analysis.js";
import { api, attempt } from "../shared/api.js";
import { handleBack, syncHistory } from "../shared/back.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { askGames } from "./filed.js";
import { askForRack } from "./skipped-rack.js";
import { options, rules, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { openPosition, stopThinking, think } from "./thinking.js";
import { spinner } from "./verdict.js";

let asking = null;
let asked = null;
let drawn = null; // the analysis on the page, which draws its own changes
let drawnWithHints = false;
const wayBack = button(t.backToAnalysis, returnToReview, { id: "back-to-analysis", class: "quiet", hidden: true });

byId("position").before(wayBack);

/** Of the games with these positions. `unfiled` are readings that the store could not take. */
export function openReview(ids, leftOut = [], unfiled = null) {
  stopThinking();
  Object.assign(state, { review: { ids, unfiled, leftOut, place: null }, analysis: null, openedFrom: null });
  analyse();
  scrollTo(0, 0);
  byId("review-title").focus();
}

export function leaveReview() {
  update({ review: null });
  think();
}

/** Bring what is shown up to date, after a change to the games. */
export const refresh = () => (state.review ? analyse() : think());

/** Back leads from a position to the analysis that it was opened from, and from there out. */
export function handleBackInReview() {
  const leave = () => {
    const { id, review } = state;
    if (review) leaveReview();
    else returnToReview();
    return review ? () => resume(review) : () => openFromReview(id);
  };
  handleBack({ depth: () => (state.review ? 1 : state.openedFrom ? 2 : 0), leave });
}

function openFromReview(id) {
  const openedFrom = { review: state.review, scrolled: scrollY };
  openPosition(id);
  update({ openedFrom });
}

async function returnToReview() {
  const { review, scrolled } = state.openedFrom;
  const shown = resume(review);
  byId("review-title").focus();
  await shown;
  if (state.review) scrollTo(0, scrolled);
}

function resume(review) {
  stopThinking();
  Object.assign(state, { review, analysis: null, openedFrom: null });
  return analyse();
}

/** What the open review answers. Another value means that it must be judged again. */
const question = () => JSON.stringify([options.common, options.sure, state.rethinks]);

async function analyse() {
  asking?.abort();
  const { ids, unfiled, leftOut: unread } = state.review;
  const { signal } = (asking = new AbortController());
  if (asked !== question()) state.analysis = null;
  asked = question();
  update();
  const request = { query: { common: options.common, sure: options.sure }, signal };
  const ask = () =>
    unfiled
      ? api("/api/analyze", { ...request, body: { readings: unfiled, unread } })
      : askGames("/review", { ...request, body: { positions: ids, unread } }).catch(leaveIfGone);
  const analysis = await attempt(ask);
  if (signal.aborted || !state.review) return;
  asking = null;
  // A correction may have changed the games, and the turn that was open with them.
  const { place } = state.review;
  const isThere = analysis?.games[place?.game]?.turns[place.turn];
  const isSame = analysis && JSON.stringify(analysis) === JSON.stringify(state.analysis);
  update({ review: { ...state.review, place: isThere ? place : null }, ...(!isSame && { analysis }) });
}

function leaveIfGone(error) {
  if (error.code !== "gone") throw error;
  leaveReview();
}

export function drawReview() {
  const { leftOut = [], place } = state.review ?? {};
  if (!state.review) asking?.abort();
  else if (asked !== question()) return analyse();
  const analysis = state.review && state.analysis;
  syncHistory();
  wayBack.hidden = !state.openedFrom;
  fill(byId("left-out"), (analysis?.errors.length ? analysis.errors : leftOut).map(({ file, error }) => make("p", {}, t.leftOut(file, error))));
  if (analysis && analysis === drawn && options.hints === drawnWithHints) return;
  [drawn, drawnWithHints] = [analysis, options.hints];
  if (analysis) view(analysis).show(analysis, place);
  else fill(byId("analysis"), asking ? spinner(t.analysing) : button(t.tryAgain, analyse));
}

function view({ filed }) {
  return new AnalysisView(byId("analysis"), {
    languages: rules.languages,
    hints: options.hints,
    onOpen: filed && ((game, file) => openFromReview(filed[game].positions[file])),
    onRack: filed && ((game, turn) => askForRack(filed[game].id, turn + 1, () => resume(state.review))),
    onPlace: (place) => update({ review: { ...state.review, place } }),
  });
}
