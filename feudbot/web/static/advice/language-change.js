// Changing the open position's language, and changing it back without the loss of a letter.

import { attempt } from "../shared/api.js";
import { post } from "../shared/files.js";
import { keepLanguage } from "../shared/game-language.js";
import { splitTiles } from "../shared/tiles.js";
import { HIDDEN } from "./hidden-bonus.js";
import { current, whatWasRead } from "./history.js";
import { sameness } from "./sameness.js";
import { edit } from "./undo.js";

/** @typedef {{kind: string, code?: string, square?: [number, number]}} Doubt */
/** @typedef {{file: Blob, id: string, readings: Set<string>}} Screenshot */

const LONGEST_TRAIL = 10;

/** @type {Screenshot | undefined} The last one, until the page is closed. */
let latest;

/**
 * @param {Blob} file
 * @param {string} id
 * @param {{position: any}} reading
 */
export function holdScreenshot(file, id, reading) {
  latest = { file, id, readings: new Set([sameness(reading)]) };
}

/**
 * The points decide some letters, so an uncorrected screenshot is read again.
 * @param {string} language
 */
export function changeLanguage(language) {
  const entry = current();
  const isReturn = entry.trail?.some(
    (/** @type {any} */ step) => step.before.language === language,
  );
  const isAsRead = latest?.id === entry.id && latest?.readings.has(sameness(entry));
  const picture = isAsRead && !isReturn ? latest : undefined;
  return attempt(async () => {
    const changes = await (picture
      ? readAgain(picture, entry, language)
      : carriedOver(entry, language));
    if (current()?.id !== entry.id) return;
    const { scores, passes } = current().position; // which the player may have typed
    keepLanguage("advice", language);
    edit({
      ...changes,
      position: { ...changes.position, scores, passes },
      language_guessed: false,
    });
  });
}

/**
 * The entry's `trail` gets a step, which is the way back.
 * @param {Screenshot} picture
 * @param {any} entry
 * @param {string} language
 */
async function readAgain({ file, readings }, entry, language) {
  const { position, doubts, seen_words, pending, tiles_left, trail = [] } = entry;
  const reading = await post("/api/read", file, { language });
  readings.add(sameness(reading));
  const step = { before: position, after: reading.position, doubts, seen_words, pending };
  return { ...whatWasRead(reading), tiles_left, trail: [...trail, step].slice(-LONGEST_TRAIL) };
}

/**
 * @param {any} entry
 * @param {string} language
 */
async function carriedOver(entry, language) {
  const { trail = [] } = entry;
  const body = { position: entry.position, language, trail };
  const { position, back_to: at } = await post("/api/edit/language", body);
  /** @type {Doubt[]} */
  const present = entry.doubts;
  if (at === null) return { position, doubts: present.filter(({ kind }) => kind !== "language") };
  const { before, doubts, seen_words, pending } = trail[at];
  /** @param {Doubt} doubt */
  const stands = ({ kind, square }) => {
    if (square) return shown(before, square) === shown(position, square);
    return kind === "rack" ? before.rack === position.rack : kind !== "language";
  };
  const all = [...present.filter(({ code }) => code === HIDDEN), ...doubts.filter(stands)];
  return { position, doubts: all, seen_words, pending, trail: trail.slice(0, at) };
}

/**
 * @param {any} position
 * @param {[number, number]} square
 */
const shown = ({ board, bonuses }, [row, column]) =>
  splitTiles(board[row])[column] + bonuses[row][column];
