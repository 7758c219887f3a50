// Screenshots that are chosen, pasted or dropped. One gives advice, and several an analysis.

import { sharedFiles } from "../app/install.js";
import { isApp } from "../app/status.js";
import { api, attempt, Refusal, showProblem } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { current, MOST_KEPT, remember, whatWasRead } from "./history.js";
import { openReview } from "./review.js";
import { update } from "./state.js";
import { advice as t } from "../shared/labels.js";
import { correct, openPosition } from "./thinking.js";

let sending = new AbortController();
let latest = null; // {file, position}: the last screenshot, until the page is closed

export function acceptUploads() {
  const input = byId("files");
  byId("choose").onclick = () => input.click();
  input.onchange = () => {
    upload([...input.files]);
    input.value = ""; // or the same file could not be chosen twice
  };
  if (isApp) sharedFiles().then(upload);
  document.addEventListener("paste", pasted);
  document.addEventListener("dragover", (event) => hover(event, true));
  document.addEventListener("dragleave", (event) => hover(event, false));
  document.addEventListener("drop", (event) => {
    hover(event, false);
    upload([...event.dataTransfer.files]);
  });
}

/** The points decide some letters, so an uncorrected screenshot is read again. */
export function changeLanguage(language) {
  const { id, position, doubts, unplayed, tiles_left, my_turn } = current();
  const isAsRead = latest?.position === JSON.stringify(position);
  return attempt(async () => {
    const body = isAsRead ? latest.file : position;
    const reading = await api("/api/read", { body, query: { language } });
    if (current()?.id !== id) return;
    if (isAsRead) latest.position = JSON.stringify(reading.position);
    const earlier = { doubts: doubts.filter((doubt) => doubt.kind !== "language"), unplayed, tiles_left, my_turn };
    correct({ ...whatWasRead(reading), ...(isAsRead ? {} : earlier) });
  });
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
  if (files.length > MOST_KEPT) return showProblem(t.tooMany(MOST_KEPT));
  document.querySelector("dialog")?.close();
  sending.abort();
  const { signal } = (sending = new AbortController());
  await attempt(() => (files.length === 1 ? readOne(files[0], signal) : readAll(files, signal)));
  if (!signal.aborted) update({ busy: null });
}

async function readOne(file, signal) {
  update({ busy: t.reading });
  const reading = await api("/api/read", { body: file, signal });
  latest = { file, position: JSON.stringify(reading.position) };
  openPosition(remember(reading, file.name));
}

async function readAll(files, signal) {
  const ids = new Set();
  const leftOut = [];
  for (const [done, file] of files.entries()) {
    update({ busy: t.readingMany(done + 1, files.length) });
    try {
      ids.add(remember(await api("/api/read", { body: file, signal }), file.name));
    } catch (error) {
      if (!(error instanceof Refusal) || ["offline", "token"].includes(error.code)) throw error;
      leftOut.push({ file: file.name, ...error.answer });
    }
  }
  if (ids.size) openReview([...ids], leftOut);
  else showProblem(t.noneRead(files.length, `${leftOut[0].file}: ${leftOut[0].error}`));
}
