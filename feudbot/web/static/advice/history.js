// The recent positions, newest first. Each is
// {id, time, file, position, doubts, language_guessed, unplayed, tiles_left, my_turn},
// and holds no picture.

import { load, save } from "../shared/storage.js";
import { state } from "./state.js";

export const MOST_KEPT = 100;
const NAME = "advice.positions";

let entries = stored();
let isKept = true;

/** Follow what another tab does, and tell the listener if it changes the position shown here. */
export function followOtherTabs(listener) {
  addEventListener("storage", () => {
    const shown = JSON.stringify(current()?.position);
    entries = stored();
    if (JSON.stringify(current()?.position) !== shown) listener();
  });
}

export const history = () => entries;

export const survivesReload = () => isKept;

export const current = () => entries.find((entry) => entry.id === state.id) ?? null;

/** Keep a reading, in place of an earlier one of the same position. Gives its id. */
export function remember(reading, file = null) {
  const same = entries.find((entry) => sameness(entry) === sameness(reading));
  const time = Date.now();
  const id = same?.id ?? `${time.toString(36)}${Math.random().toString(36).slice(2, 8)}`;
  const entry = { id, time, file, ...whatWasRead(reading) };
  keep([entry, ...entries.filter((other) => other !== same)].slice(0, MOST_KEPT));
  return id;
}

export function whatWasRead({ position, doubts = [], language_guessed = false, unplayed = [], tiles_left, my_turn }) {
  // What is impossible follows from the position, so the server says it anew after each change.
  const unsure = doubts.filter((doubt) => doubt.kind !== "impossible");
  return { position, doubts: unsure, language_guessed, unplayed, tiles_left, my_turn };
}

export function change(id, changes) {
  keep(entries.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));
}

export function forget(ids) {
  keep(entries.filter((entry) => !ids.includes(entry.id)));
}

export function restore(forgotten) {
  keep([...entries, ...forgotten].sort((a, b) => b.time - a.time).slice(0, MOST_KEPT));
}

function keep(changed) {
  entries = changed;
  isKept = save(NAME, entries);
}

function stored() {
  const found = load(NAME);
  return Array.isArray(found) ? found.filter((entry) => entry?.position?.board) : [];
}

const sameness = ({ position }) =>
  JSON.stringify([position.language, position.board, position.bonuses, [...position.rack].sort()]);
