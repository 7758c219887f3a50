// The analysis of several positions, in place of the advice.

import { AnalysisView } from "../shared/analysis.js";
import { api, attempt } from "../shared/api.js";
import { handleBack, syncHistory } from "../shared/back.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { current, history } from "./history.js";
import { options, rules, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { openPosition, stopThinking, think } from "./thinking.js";
import { spinner } from "./verdict.js";

let asking = null;
let drawn = null; // the analysis on the page, which draws its own changes
let drawnWithHints = false;
const wayBack = button(t.backToAnalysis, returnToReview, { id: "back-to-analysis", class: "quiet", hidden: true });

byId("position").before(wayBack);

export function openReview(ids, leftOut = []) {
  stopThinking();
  Object.assign(state, { review: { ids, leftOut, analysis: null, place: null }, openedFrom: null });
  analyse();
  scrollTo(0, 0);
  byId("review-title").focus();
}

export function leaveReview() {
  update({ review: null });
  think();
}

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
  const entry = history().find((other) => other.id === id);
  if (!entry) return;
  const openedFrom = { review: state.review, scrolled: scrollY, asRead: JSON.stringify(entry.position) };
  openPosition(id);
  update({ openedFrom });
}

function returnToReview() {
  const { review, scrolled, asRead } = state.openedFrom;
  const isCorrected = JSON.stringify(current()?.position) !== asRead;
  resume(isCorrected ? { ...review, analysis: null } : review);
  byId("review-title").focus();
  scrollTo(0, scrolled);
}

function resume(review) {
  stopThinking();
  const analysis = review.language === pageLanguage ? review.analysis : null;
  update({ review: { ...review, analysis }, openedFrom: null });
  if (!analysis) analyse();
}

export async function analyse() {
  asking?.abort();
  const { review } = state;
  const { signal } = (asking = new AbortController());
  const entries = history().filter((entry) => review.ids.includes(entry.id));
  if (!entries.length) return leaveReview();
  update();
  const asked = { body: { ...asReadings(entries), unread: review.leftOut }, query: { common: options.common, sure: options.sure }, signal };
  const analysis = await attempt(() => api("/api/analyze", asked));
  if (signal.aborted) return;
  asking = null;
  // A correction may have changed the games, and the turn that was open with them.
  const place = analysis?.games[review.place?.game]?.turns[review.place.turn] ? review.place : null;
  update({ review: { ...review, analysis, place, language: pageLanguage } });
}

/** Each goes by its id, as phones give many pictures the same name. */
export const asReadings = (entries) => ({
  readings: entries.map((entry) => ({ ...entry, file: entry.id })),
});

export function drawReview() {
  const { analysis, leftOut = [], place } = state.review ?? {};
  if (!state.review) asking?.abort();
  syncHistory();
  wayBack.hidden = !state.openedFrom;
  fill(byId("left-out"), (analysis?.errors.length ? analysis.errors : leftOut).map(({ file, error }) => make("p", {}, t.leftOut(file, error))));
  if (analysis && analysis === drawn && options.hints === drawnWithHints) return;
  [drawn, drawnWithHints] = [analysis, options.hints];
  if (analysis) view().show(analysis, place);
  else fill(byId("analysis"), asking ? spinner(t.analysing) : button(t.tryAgain, analyse));
}

function view() {
  const entry = (id) => history().find((other) => other.id === id);
  return new AnalysisView(byId("analysis"), {
    languages: rules.languages,
    hints: options.hints,
    nameOf: (id) => entry(id)?.file ?? t.typed,
    onOpen: openFromReview,
    onPlace: (place) => update({ review: { ...state.review, place } }),
  });
}
