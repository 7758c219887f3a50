// A rejected move, the bans that follow from it, and the official word list.

import { api, attempt } from "../shared/api.js";
import { announce, button, byId, make } from "../shared/dom.js";
import { confirm, openSheet } from "../shared/sheet.js";
import { candidates, current, moveKey, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { rethink, think } from "./thinking.js";

export const wordsApi = (language, action, words = []) =>
  api(`/api/words/${language}/${action}`, { body: { words } });

const language = () => current().position.language;

export function openRejection(move) {
  const words = [...new Set([...move.unsure, ...move.words])];
  const boxes = words.map((value) => make("input", { type: "checkbox", value, checked: words.length === 1 }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const submit = make("button", { class: "primary", disabled: !ticked().length }, t.ban);
  const lines = boxes.map((box) => {
    const flag = move.unsure.includes(box.value) && make("span", { class: "faint" }, t.unsure);
    return make("label", { class: "field tick" }, box, make("b", {}, box.value), flag);
  });
  const onchange = () => (submit.disabled = !ticked().length);
  const onsubmit = () => attempt(() => ban(ticked()).catch(withoutSpinner));
  openSheet(
    t.whichWords,
    make("form", { class: "stack", method: "dialog", onchange, onsubmit }, make("div", {}, lines), submit),
    make("p", { class: "faint" }, t.banLasts),
  );
}

function withoutSpinner(error) {
  update({ thinking: false });
  throw error;
}

/** The next move shows at once. It stays, should fresh thought rank another higher. */
async function ban(words) {
  const { id } = state;
  update({ thinking: true, asked: null });
  const { allowed } = await api(`/api/words/${language()}`);
  const undo = { language: language(), words, allowed: words.filter((word) => allowed.includes(word)) };
  await wordsApi(undo.language, "ban", words);
  if (state.id !== id) return;
  const left = candidates()
    .filter((move) => !move.words.some((word) => words.includes(word)))
    .map((move) => ({ ...move, comparison: [] }));
  const sure = left.find((move) => !move.unsure.length) ?? null;
  const advice = left.length ? { ...state.advice, candidates: left, best_sure: sure, endgame: null } : null;
  // In an endgame the next on the list may lose where the best wins, so there the search decides.
  const chosen = left.length && state.advice.in_bag ? moveKey(left[0]) : null;
  update({ advice, asked: null, chosen, shaded: false, undo, learned: null });
  scrollTo(0, 0);
  think();
}

export function undoBan() {
  const { language: banned, words, allowed } = state.undo;
  return attempt(async () => {
    await wordsApi(banned, "undo", words);
    if (allowed.length) await wordsApi(banned, "allow", allowed);
    state.undo = null;
    rethink();
  });
}

export function officialListButton(code) {
  const text = state.fetching ? [make("span", { class: "spinner" }), " ", t.fetching] : t.fetch;
  const onclick = ({ target }) => {
    const fetch = () => fetchOfficialList(code, target);
    const replacesOwn = state.words?.language === code && state.words.imported;
    return replacesOwn ? confirm(t.replaceQuestion, t.replaceAnswer, fetch, make("p", {}, t.resetMeans)) : fetch();
  };
  return button(text, onclick, { disabled: state.fetching });
}

async function fetchOfficialList(code, pressed) {
  pressed.closest("dialog")?.close();
  update({ fetching: true });
  byId("offer").scrollIntoView({ block: "nearest" });
  const report = await attempt(() => wordsApi(code, "fetch"));
  if (!report) return update({ fetching: false });
  const remarks = [...report.warnings, ...report.notes].map(({ message }) => message);
  const fetched = [t.fetched(report.kept, report.source), ...remarks].join(" ");
  update({ fetching: false, fetched, fetchedPoorly: report.warnings.length > 0, words: withoutOffer(code) });
  announce(fetched);
  rethink();
}

export function dismissOffer(code) {
  return attempt(async () => {
    await wordsApi(code, "dismiss");
    update({ words: withoutOffer(code) });
  });
}

const withoutOffer = (code) => (state.words?.language === code ? { ...state.words, offer: null } : state.words);
