// What is worth knowing beside the advice, below the move.

import { isApp } from "../app/status.js";
import { screenshotOf } from "../games/intake.js";
import { askToFetch, chooseWordList } from "../settings/importing.js";
import { attempt } from "../shared/api.js";
import { post } from "../shared/files.js";
import { app, settings, advice as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { useAsRead } from "./corrections.js";
import { learningNote } from "./learning.js";
import { openPositionSheet } from "./position-sheet.js";
import { isVeiled, state, update } from "./state.js";

/** @typedef {import("../shared/render.js").Content} Content */

/** @type {Record<string, string>} The button of each note that the position's sheet settles. */
const SETTLED_IN_SHEET = { language_ambiguous: t.changeLanguage, passes_unknown: t.countPasses };

/** @type {(key: string, text: string, ...buttons: Content[]) => Content} */
const note = (key, text, ...buttons) =>
  h("div", { key, class: "card note" }, h("p", {}, text), buttons);

/** @param {import("./types.js").Entry} entry */
export function notes(entry) {
  const { corrected, one_score: oneScore, position, history } = entry;
  const lastTurns = [state.lastMove, ...history].map((turn) => turn?.message).filter(Boolean);
  const learning = learningNote();
  const said = (/** @type {import("./types.js").Note} */ { code, message }) => {
    const settle = SETTLED_IN_SHEET[code ?? ""];
    return note(message, message, settle && action(settle, openPositionSheet));
  };
  return h(
    "div",
    { id: "notes", class: "stack" },
    oneScore &&
      !position.scores &&
      note("score", t.oneScore, action(t.typeScores, openPositionSheet)),
    state.isAgain && corrected && note("again", t.correctionsKept, action(t.useAsRead, useAsRead)),
    corrected && sampleOffer(entry),
    [...entry.coded_notes, ...adviceNotes()].map(said),
    learning && note("learning", learning.text, learning.buttons),
    lastTurns.length > 0 && h("p", { id: "last-turns", class: "card note" }, lastTurns.join(" ")),
    state.advice && state.words?.offer && listOffer(state.words),
  );
}

/** The note on unknown passes tells that a swap or a pass looks best. */
const adviceNotes = () =>
  (state.advice?.coded_notes ?? []).filter(({ code }) => !isVeiled() || code !== "passes_unknown");

/** @param {import("./types.js").Entry} entry */
function sampleOffer(entry) {
  const picture = screenshotOf(entry.id);
  if (!picture?.type.startsWith("image/")) return null;
  const open = async () => (await import("./sample.js")).openSample(picture, entry);
  return note("sample", t.sampleOffer, action(t.sampleButton, open, { id: "save-sample" }));
}

/** @param {import("./types.js").WordList} words The phone app can only import the official list. */
function listOffer(words) {
  const dismiss = () =>
    attempt(async () => {
      await post(`/api/words/${words.language}/dismiss`);
      if (state.words === words) update({ words: { ...words, offer: null } });
    });
  return h(
    "div",
    { id: "offer", class: "card note" },
    h("p", {}, words.offer),
    isApp
      ? action(app.importOfficial, () => chooseWordList(words.language))
      : action(settings.fetch, () => askToFetch(words)),
    action(t.noThanks, dismiss, { class: "quiet" }),
  );
}
