// Screenshots that are chosen, pasted or dropped. One gives advice, and several an analysis.

import { arrivingShare } from "../app/share-target.js";
import { isApp } from "../app/status.js";
import { api, attempt, Refusal, showProblem } from "../shared/api.js";
import { copyOf } from "../shared/copying.js";
import { byId } from "../shared/dom.js";
import { keepLanguage } from "../shared/game-language.js";
import { usualLanguage } from "./edits.js";
import { inheritName } from "./games.js";
import { current, history, MOST_KEPT, remember, whatWasRead } from "./history.js";
import { holdScreenshot } from "./language-change.js";
import { openReview } from "./review.js";
import { originOf, sameness } from "./sameness.js";
import { keptView, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { openPosition, think } from "./thinking.js";
import { edit } from "./undo.js";

let sending = new AbortController();

export function acceptUploads() {
  const input = byId("files");
  byId("choose").onclick = () => input.click();
  input.onchange = () => {
    upload([...input.files]);
    input.value = ""; // or the same file could not be chosen twice
  };
  if (isApp) takeShare(arrivingShare());
  document.addEventListener("paste", pasted);
  document.addEventListener("dragover", (event) => hover(event, true));
  document.addEventListener("dragleave", (event) => hover(event, false));
  document.addEventListener("drop", (event) => {
    hover(event, false);
    upload([...event.dataTransfer.files]);
  });
}

/** Drop the corrections of a screenshot that was chosen again. */
export function useAsRead() {
  const { asRead } = state;
  edit({ ...whatWasRead(asRead), corrected: false, one_score: undefined, trail: undefined });
}

/** What was on show goes before the page is first drawn, so it cannot pass for the share's answer. */
function takeShare(files) {
  if (!files) return;
  update({ review: null });
  leavePosition();
  files.then(upload, (refusal) => showProblem(refusal.message));
}

function pasted({ clipboardData, target }) {
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length) upload([...clipboardData.files]);
  else if (text.trim() && !target.closest?.("input")) upload([new Blob([text])]);
}

function hover(event, isOver) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", isOver);
}

async function upload(files) {
  if (!files.length) return;
  if (files.length > MOST_KEPT) return refuse(t.tooMany(MOST_KEPT));
  document.querySelector("dialog")?.close();
  sending.abort();
  const { signal } = (sending = new AbortController());
  await attempt(async () => {
    try {
      await (files.length === 1 ? readOne(files[0], signal) : readAll(files, signal));
    } catch (error) {
      if (error instanceof Refusal) leavePosition();
      throw error;
    }
  });
  if (!signal.aborted) update({ busy: null });
}

/** The move on show is not that of the refused picture, so it goes, and a button brings it back. */
function leavePosition() {
  if (!current() || state.review) return;
  const putAway = keptView();
  openPosition(null);
  update({ putAway });
}

export function drawWayBack() {
  const back = byId("last-position");
  back.hidden = !history().some(({ id }) => id === state.putAway?.id);
  back.onclick = () => {
    update(state.putAway);
    think();
  };
}

function refuse(sentence) {
  leavePosition();
  showProblem(sentence);
}

async function read(file, signal) {
  const reading = await api("/api/read", { body: file, query: { prefer: usualLanguage() }, signal });
  const origin = await originOf(file, reading);
  signal.throwIfAborted();
  const id = remember(reading, file.name, origin);
  const kept = history().find((entry) => entry.id === id);
  if (!kept.language_guessed) keepLanguage("advice", kept.position.language);
  return { id, reading };
}

async function readOne(chosen, signal) {
  update({ busy: t.reading });
  const file = await copyOf(chosen);
  const { id, reading } = await read(file, signal);
  holdScreenshot(file, id, reading);
  openPosition(id);
  if (sameness(current()) !== sameness(reading)) update({ asRead: whatWasRead(reading) });
  inheritName();
}

async function readAll(files, signal) {
  const ids = new Set();
  const leftOut = [];
  const copies = files.map(copyOf);
  Promise.allSettled(copies); // a refusal is met in its turn, below
  for (const [done, file] of files.entries()) {
    update({ busy: t.readingMany(done + 1, files.length) });
    try {
      ids.add((await read(await copies[done], signal)).id);
    } catch (error) {
      if (!(error instanceof Refusal) || ["offline", "token"].includes(error.code)) throw error;
      leftOut.push({ file: file.name, ...error.answer });
    }
  }
  if (ids.size) openReview([...ids], leftOut);
  else refuse(t.noneRead(files.length, `${leftOut[0].file}: ${leftOut[0].error}`));
}
