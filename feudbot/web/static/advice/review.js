// The analysis of several positions, in place of the advice.

import { AnalysisView } from "../shared/analysis.js";
import { api, attempt } from "../shared/api.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { history } from "./history.js";
import { options, rules, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { openPosition, stopThinking, think } from "./thinking.js";
import { spinner } from "./verdict.js";

let asking = null;
let drawn = null; // the analysis on the page, which draws its own changes

export function openReview(ids, leftOut = []) {
  stopThinking();
  state.review = { ids, leftOut, analysis: null, place: null };
  analyse();
  scrollTo(0, 0);
  byId("review-title").focus();
}

export function leaveReview() {
  update({ review: null });
  think();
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
  update({ review: { ...review, analysis, language: pageLanguage } });
}

/** Each goes by its id, as phones give many pictures the same name. */
export const asReadings = (entries) => ({
  readings: entries.map((entry) => ({ ...entry, file: entry.id })),
});

export function drawReview() {
  const { analysis, leftOut = [], place } = state.review ?? {};
  if (!state.review) asking?.abort();
  fill(byId("left-out"), (analysis?.errors.length ? analysis.errors : leftOut).map(({ file, error }) => make("p", {}, t.leftOut(file, error))));
  if (analysis && analysis === drawn) return;
  drawn = analysis;
  if (analysis) view().show(analysis, place);
  else fill(byId("analysis"), asking ? spinner(t.analysing) : button(t.tryAgain, analyse));
}

function view() {
  const entry = (id) => history().find((other) => other.id === id);
  return new AnalysisView(byId("analysis"), {
    languages: rules.languages,
    nameOf: (id) => entry(id)?.file ?? t.typed,
    onOpen: (id) => entry(id) && openPosition(id),
    onPlace: (place) => update({ review: { ...state.review, place } }),
  });
}
