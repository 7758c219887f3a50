// The recent positions, newest first. Each is
// {id, time, file, position, doubts, language_guessed, unplayed, pending, tiles_left, my_turn,
// coded_notes, seen_words}, and holds no picture. It may also have `origin` (see sameness.js),
// `corrected`, `one_score` (the two fields, while one is empty) and `trail` (see language-change.js).

import { MOST_POSITIONS } from "../shared/restoring.js";
import { amend, follow, load } from "../shared/storage.js";
import { joined, twinOf } from "./sameness.js";
import { state } from "./state.js";

export const MOST_KEPT = MOST_POSITIONS;
const NAME = "advice.positions";

let entries = valid(load(NAME));

/** Follow what another tab does, and tell the listener if it changes the position shown here. */
export function followOtherTabs(listener) {
  follow(() => {
    const shown = JSON.stringify(current());
    catchUp();
    if (JSON.stringify(current()) !== shown) listener();
  });
}

export const history = () => entries;

export const current = () => entries.find((entry) => entry.id === state.id) ?? null;

/** Keep a reading, joined to an earlier one of the same position. Gives its id. */
export function remember(reading, file = null, origin = undefined) {
  catchUp();
  const same = twinOf(entries, reading, origin);
  const time = Date.now();
  const id = same?.id ?? `${time.toString(36)}${Math.random().toString(36).slice(2, 8)}`;
  const read = { origin, ...whatWasRead(reading) };
  const entry = { ...(same ? joined(same, read) : read), id, time, file };
  keep((all) => [entry, ...all.filter((other) => other.id !== id)].slice(0, MOST_KEPT));
  return id;
}

export function whatWasRead({ position, doubts = [], language_guessed = false, unplayed = [], pending, tiles_left, my_turn, coded_notes, seen_words }) {
  // What is impossible follows from the position, so the server says it anew after each change.
  const unsure = doubts.filter((doubt) => doubt.kind !== "impossible");
  return { position, doubts: unsure, language_guessed, unplayed, pending, tiles_left, my_turn, coded_notes, seen_words };
}

export function change(id, changes) {
  keep((all) => all.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));
}

export function forget(ids) {
  keep((all) => all.filter((entry) => !ids.includes(entry.id)));
}

export function restore(forgotten) {
  const lacking = (all) => forgotten.filter(({ id }) => !all.some((entry) => entry.id === id));
  keep((all) => [...all, ...lacking(all)].sort((a, b) => b.time - a.time).slice(0, MOST_KEPT));
}

function keep(edit) {
  amend(NAME, (found) => edit(valid(found)));
  catchUp();
}

/** An entry that has not changed stays the same object, since what is drawn refers to its parts. */
function catchUp() {
  const known = new Map(entries.map((entry) => [JSON.stringify(entry), entry]));
  entries = valid(load(NAME)).map((entry) => known.get(JSON.stringify(entry)) ?? entry);
}

function valid(found) {
  return Array.isArray(found) ? found.filter((entry) => entry?.position?.board) : [];
}
