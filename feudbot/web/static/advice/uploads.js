// Screenshots that are chosen, pasted or dropped. One gives advice, and several an analysis.

import { arrivingShare } from "../app/share-target.js";
import { isApp } from "../app/status.js";
import { attempt, Refusal, showProblem } from "../shared/api.js";
import { copyOf } from "../shared/copying.js";
import { byId } from "../shared/dom.js";
import { keepLanguage } from "../shared/game-language.js";
import { holdScreenshot, usualLanguage } from "./corrections.js";
import { changeGames, evenIfFull } from "./filed.js";
import { openReview } from "./review.js";
import { keptView, state, update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { openPosition, think } from "./thinking.js";

const MOST_FILES = 100; // at a time
const LONGEST_FILE_NAME = 200;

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
  if (files.length > MOST_FILES) return refuse(t.tooMany(MOST_FILES));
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
  if (!state.id || state.review) return;
  const putAway = keptView();
  openPosition(null);
  update({ putAway });
}

export function drawWayBack() {
  const back = byId("last-position");
  back.hidden = !state.putAway?.id;
  back.onclick = () => {
    update(state.putAway);
    think();
  };
}

function refuse(sentence) {
  leavePosition();
  showProblem(sentence);
}

async function add(file, signal) {
  const query = { prefer: usualLanguage(), file: file.name?.slice(-LONGEST_FILE_NAME) };
  const entry = await evenIfFull(changeGames, "/add", { file, query, signal });
  signal.throwIfAborted();
  if (!entry.language_guessed) keepLanguage("advice", entry.position.language);
  return entry;
}

async function readOne(chosen, signal) {
  update({ busy: t.reading });
  const file = await copyOf(chosen);
  const entry = await add(file, signal);
  holdScreenshot(file, entry.id);
  openPosition(entry.id, entry);
  update({ isAgain: entry.corrected });
}

/** The oldest goes first, since an opening is easiest to place in the order of play. */
async function readAll(chosen, signal) {
  const files = [...chosen].sort((a, b) => Math.trunc((a.lastModified - b.lastModified) / 1000) || a.name.localeCompare(b.name, "en", { numeric: true }));
  const entries = [];
  const leftOut = [];
  const copies = files.map(copyOf);
  Promise.allSettled(copies); // a refusal is met in its turn, below
  for (const [done, file] of files.entries()) {
    update({ busy: t.readingMany(done + 1, files.length) });
    try {
      entries.push(await add(await copies[done], signal));
    } catch (error) {
      if (!(error instanceof Refusal) || ["offline", "token"].includes(error.code)) throw error;
      leftOut.push({ file: file.name, ...error.answer });
    }
  }
  if (!entries.length) return refuse(t.noneRead(files.length, `${leftOut[0].file}: ${leftOut[0].error}`));
  const unsaved = entries.find((entry) => !entry.saved);
  const asRead = ({ draft, ...reading }, at) => ({ ...reading, file: `${at + 1}. ${reading.file ?? ""}`.slice(0, LONGEST_FILE_NAME) });
  openReview(entries.map((entry) => entry.id), leftOut, unsaved && entries.map(asRead));
  if (unsaved) showProblem(unsaved.problem?.message ?? t.notFiled);
}
