// What the browser keeps, as {format, value} under "feudbot.NAME".

const FORMAT = 1;

/** The stored value, or the fallback where there is none that this version understands. */
export function load(name, fallback = null) {
  const stored = entry(name);
  return stored?.format === FORMAT ? (stored.value ?? fallback) : fallback;
}

/** Whether it could be kept. What a later feudbot stored is left as it is. */
export function save(name, value) {
  if (entry(name)?.format > FORMAT) return false;
  try {
    localStorage.setItem(`feudbot.${name}`, JSON.stringify({ format: FORMAT, value }));
    return true;
  } catch {
    return false; // storage is full or forbidden
  }
}

function entry(name) {
  try {
    return JSON.parse(localStorage.getItem(`feudbot.${name}`));
  } catch {
    return null;
  }
}
