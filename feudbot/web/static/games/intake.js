// Screenshots that are chosen, pasted, dropped or shared. They are filed one at a time, whichever
// view is on show. One alone opens its advice, and several fill in the list of games.

import { sendHelp } from "../advice/help-log.js";
import { arrivingShare } from "../app/share-target.js";
import { isApp } from "../app/status.js";
import { options } from "../settings/options.js";
import { Refusal, showProblem } from "../shared/api.js";
import { copyOf } from "../shared/copying.js";
import { keepLanguage } from "../shared/game-language.js";
import { games as t } from "../shared/labels.js";
import { isFinal } from "../shared/outbox.js";
import { randomId } from "../shared/owner.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { GAMES, NEW_POSITION, positionAddress, sectionOf, viewAt } from "../shell/addresses.js";
import { go } from "../shell/history.js";
import { changeGames, evenIfFull } from "./filed.js";
import { dropPicture, keepPicture, keptPictures } from "./inbox.js";

/**
 * @typedef {import("../advice/types.js").Entry} Entry
 * @typedef {{id: string, name: string, picture: Promise<Blob>, kept: Promise<unknown>}} Waiting
 *
 * @typedef {object} Intake
 * @property {string | null} awaited The waiting picture whose advice this tab is to open.
 * @property {string | null} opened The position that it turned out to be.
 * @property {string | null} refusal Or why it could not be read.
 * @property {string[]} leftOut A sentence for each other picture that could not be filed.
 * @property {boolean} isKeeping Whether the browser has yet to store some that were given.
 * @property {string | null} stalled Why the waiting pictures could not be sent.
 * @property {number} done How many have been read since the queue was last empty.
 */

const NAME = "intake";
const MOST_FILES = 100; // at a time
const LONGEST_FILE_NAME = 200;
const NEW_ADDRESS = positionAddress(NEW_POSITION);

const chooser = /** @type {HTMLInputElement} */ (document.getElementById("files"));
/** @type {Intake | null} As it was before a reload. */
const before = loadFromTab(NAME);
/** @type {Intake} */
export const intake = {
  ...{ awaited: null, opened: null, refusal: null, leftOut: [], ...before },
  isKeeping: false,
  stalled: null,
  done: 0,
};
/** @type {Waiting[]} */
const queue = [];
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Entry | undefined} The last that was read, until the advice view takes it. */
let fresh;
/** @type {{id: string, picture: Blob} | undefined} The last screenshot, until the page is closed. */
let held;
let isSending = false;

/** @param {() => void} listener Follows each change of `intake`, and each picture that is filed. */
export const onIntake = (listener) => void listeners.push(listener);

export const waitingCount = () => queue.length;

export const choosePictures = () => chooser.click();

/** @param {string} id A position's. */
export const screenshotOf = (id) => (held?.id === id ? held.picture : undefined);

/** @param {string | null} id */
export function takeFreshEntry(id) {
  const entry = fresh?.id === id ? fresh : undefined;
  if (entry) fresh = undefined;
  return entry;
}

/** @param {Entry} entry One that was begun by hand. */
export function openEntry(entry) {
  fresh = entry;
  go(positionAddress(entry.id));
}

/** @param {Partial<Intake>} changes */
export function changeIntake(changes) {
  saveInTab(NAME, Object.assign(intake, changes));
  for (const listener of listeners) listener();
}

/** Call it before the router starts, since a share changes the address. */
export function startIntake() {
  const takeChosen = () => {
    receive([...(chooser.files ?? [])]);
    chooser.value = ""; // or the same file could not be chosen twice
  };
  chooser.onchange = takeChosen;
  document.addEventListener("paste", pasted);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    document.addEventListener(type, dragged);
  const share = isApp ? arrivingShare() : null;
  if (share) {
    history.replaceState(null, "", NEW_ADDRESS);
    changeIntake({ awaited: "shared", opened: null, refusal: null });
  }
  takeChosen(); // the player may have been quicker than this script
  resume(share);
}

/** @param {ReturnType<typeof arrivingShare>} share */
async function resume(share) {
  const kept = keptPictures();
  try {
    await share?.((pictures) => receive(pictures, { replace: true }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    changeIntake({ awaited: null, refusal: error.message });
  }
  for (const { id, picture } of await kept) {
    if (known.has(id)) continue;
    queue.push({ id, name: picture.name, picture: Promise.resolve(picture), kept });
  }
  // The reload came before the browser had stored them, or another tab has read them meanwhile.
  if (intake.awaited && !queue.some(({ id }) => id === intake.awaited))
    changeIntake({ awaited: null, refusal: t.interrupted });
  else if (before?.isKeeping && !before.awaited) changeIntake({ leftOut: [t.interrupted] });
  sendPictures();
}

const isInGames = () => sectionOf(viewAt(location) ?? "games") === "games";

/** @param {ClipboardEvent} event */
function pasted({ clipboardData, target }) {
  if (!clipboardData || !isInGames()) return;
  const text = clipboardData.getData("text/plain");
  const isTyping = target instanceof Element && target.closest("input, textarea");
  if (clipboardData.files.length) receive([...clipboardData.files]);
  else if (text.trim() && !isTyping) receive([new Blob([text])]);
}

/** @param {DragEvent} event */
function dragged(event) {
  if (!event.dataTransfer?.types.includes("Files") || !isInGames()) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") receive([...event.dataTransfer.files]);
}

/**
 * It ends when the browser has kept them, or cannot.
 * @param {Blob[]} files
 */
async function receive(files, { replace = viewAt(location) === "advice" } = {}) {
  if (!files.length) return;
  const added = files.length > MOST_FILES ? [] : inOrderOfPlay(files).map(asWaiting);
  queue.push(...added);
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  showProblem(null);
  changeIntake({
    awaited: added.length === 1 ? added[0].id : null,
    opened: null,
    refusal: added.length ? null : t.tooMany(MOST_FILES),
    leftOut: [],
    isKeeping: true,
  });
  go(added.length > 1 ? GAMES : NEW_ADDRESS, { replace });
  sendPictures();
  await Promise.all(added.map(({ kept }) => kept));
  saveInTab(NAME, Object.assign(intake, { isKeeping: false }));
}

/** @param {Blob[]} files An opening is easiest to place when the oldest comes first. */
function inOrderOfPlay(files) {
  const seconds = (/** @type {Blob} */ file) =>
    file instanceof File ? file.lastModified / 1000 : 0;
  return [...files].sort(
    (a, b) =>
      Math.trunc(seconds(a) - seconds(b)) ||
      nameOf(a).localeCompare(nameOf(b), "en", { numeric: true }),
  );
}

/** @param {Blob} file */
const nameOf = (file) => (file instanceof File ? file.name.slice(-LONGEST_FILE_NAME) : "");

/** @type {Set<string>} The ids that this page has given out. */
const known = new Set();

/** @type {(file: Blob, index: number) => Waiting} */
function asWaiting(file, index) {
  const id = `${Date.now()} ${String(index).padStart(3, "0")} ${randomId()}`;
  known.add(id);
  const [name, { type }] = [nameOf(file), file];
  /** @type {Promise<unknown> | undefined} */
  let keeping;
  const picture = copyOf(file, (bytes) => (keeping = keepPicture({ id, name, type, bytes })));
  return { id, name, picture, kept: picture.then(() => keeping).catch(() => null) };
}

export async function sendPictures() {
  if (isSending || !queue.length) return;
  isSending = true;
  changeIntake({ stalled: null });
  try {
    while (queue.length) {
      const [waiting] = queue;
      const outcome = await outcomeOf(waiting);
      queue.shift();
      changeIntake({ ...outcome, done: queue.length ? intake.done + 1 : 0 });
      waiting.kept.then(() => dropPicture(waiting.id));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    changeIntake({ stalled: error.message });
  } finally {
    isSending = false;
  }
}

/**
 * It throws where there was no answer, and the picture then goes on waiting.
 * @param {Waiting} waiting
 * @returns {Promise<Partial<Intake>>}
 */
async function outcomeOf({ id, name, picture }) {
  const leaveOut = (/** @type {string} */ why) => ({
    leftOut: [...intake.leftOut, t.leftOut(name || t.nameless, why)],
  });
  try {
    const entry = await file(await picture, name);
    if (id !== intake.awaited)
      return entry.saved ? {} : leaveOut(entry.problem?.message ?? t.noRoom);
    fresh = entry;
    held = { id: entry.id, picture: await picture };
    return { awaited: null, opened: entry.id };
  } catch (error) {
    if (!isFinal(error)) throw error;
    const { message } = /** @type {Refusal} */ (error);
    return id === intake.awaited ? { awaited: null, refusal: message } : leaveOut(message);
  }
}

/** @type {(picture: Blob, name: string) => Promise<Entry>} */
async function file(picture, name) {
  const { usualLanguage } = await import("../settings/context.js");
  const query = { prefer: usualLanguage(), file: name, coached: options().coached };
  await sendHelp(); // or it would pass for hindsight, once the next turn is filed
  const entry = await evenIfFull(changeGames, "/add", { file: picture, query });
  if (!entry.language_guessed) keepLanguage("advice", entry.position.language);
  return entry;
}
