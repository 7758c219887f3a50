// What the browser keeps, as {format, value} under "feudbot.NAME".

const FORMAT = 1;
const PREFIX = "feudbot.";
// A tab that was asleep gets no `storage` events, so it also looks on waking and before each action.
const WAKINGS = ["storage", "pageshow", "visibilitychange", "focus", "pointerdown", "keydown"];

const unsaved = new Map(); // name: {edits, cause}, until the browser takes them
const followers = [];

/** The stored value, or the fallback where there is none that this version understands. */
export function load(name, fallback = null) {
  const stored = entry(name);
  const value = stored?.format === FORMAT ? (stored.value ?? null) : null;
  return (unsaved.get(name)?.edits ?? []).reduce((edited, edit) => edit(edited), value) ?? fallback;
}

/** Whether it could be kept. If not, the page says so, and has it until it is closed. */
export function save(name, value) {
  return write(name, value, [() => value]);
}

/** Save edit(value), of the value as it is now, so that another tab's changes stay. */
export function amend(name, edit) {
  return write(name, edit(load(name)), [...(unsaved.get(name)?.edits ?? []), edit]);
}

/** Call the listener whenever another tab, or a restore, may have changed something. */
export function follow(listener) {
  followers.push(listener);
  for (const type of WAKINGS) addEventListener(type, listener, { capture: type !== "focus" });
}

/** Each entry's text by its name, with what this tab could not store. */
export function everything() {
  const texts = {};
  try {
    for (const key of Object.keys(localStorage).sort()) {
      if (key.startsWith(PREFIX)) texts[key.slice(PREFIX.length)] = localStorage.getItem(key);
    }
  } catch {
    // storage is forbidden
  }
  for (const name of unsaved.keys()) texts[name] = textOf(load(name));
  return texts;
}

/** Remove an entry, unless its text has changed from this. */
export function removeIfStill(name, text) {
  if (localStorage.getItem(PREFIX + name) === text) localStorage.removeItem(PREFIX + name);
}

/** Remove an entry that was only a draft. */
export function remove(name) {
  if (unsaved.delete(name)) import("./unsaved.js").then(({ showUnsaved }) => showUnsaved([...unsaved.values()][0]?.cause));
  if (entry(name)) localStorage.removeItem(PREFIX + name);
}

/** Whether the entry would outlast a reload. */
export const isStored = (name) => !unsaved.has(name) && entry(name) !== null;

/** What a later feudbot stored is left as it is. */
export const isFromLater = (name) => entry(name)?.format > FORMAT;

/** Whether all could be kept. */
export function saveAll(values) {
  const kept = Object.entries(values).map(([name, value]) => save(name, value));
  for (const listener of followers) listener();
  return kept.every(Boolean);
}

function write(name, value, edits) {
  const cause = refusalOf(name, value);
  const isNews = cause !== unsaved.get(name)?.cause;
  if (cause) unsaved.set(name, { edits, cause });
  else unsaved.delete(name);
  // Imported late, as the labels need the page's language from here.
  if (isNews) import("./unsaved.js").then(({ showUnsaved }) => showUnsaved([...unsaved.values()][0]?.cause));
  return !cause;
}

/** Why it was not stored, if so. */
function refusalOf(name, value) {
  if (isFromLater(name)) return "later";
  try {
    localStorage.setItem(PREFIX + name, textOf(value));
    return undefined;
  } catch (error) {
    return error.name === "QuotaExceededError" ? "full" : "forbidden";
  }
}

const textOf = (value) => JSON.stringify({ format: FORMAT, value });

function entry(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}
