// Knowing a screenshot again, so that choosing it twice neither loses corrections nor makes a twin.

const MOST_MARKS = 8;

/** @param {{position: any}} reading */
export const sameness = ({ position }) =>
  JSON.stringify([position.language, position.board, position.bonuses, [...position.rack].sort()]);

/**
 * Two 32-bit multiplicative hashes. A page on plain http has no `crypto.subtle`.
 * @param {Uint8Array} bytes
 */
function digest(bytes) {
  let [first, second] = [0x811c9dc5, bytes.length];
  for (const byte of bytes) {
    first = Math.imul(first ^ byte, 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ byte, 0x5bd1e995);
  }
  return `${(first >>> 0).toString(36)}.${(second >>> 0).toString(36)}`;
}

/**
 * What an entry keeps of where it came from: `marks` of the file and of the position as it was
 * read, and the numbers that it showed.
 * @param {Blob} file
 * @param {{position: any}} reading
 */
export async function originOf(file, reading) {
  const contents = [
    new Uint8Array(await file.arrayBuffer()),
    new TextEncoder().encode(sameness(reading)),
  ];
  const { scores, passes } = reading.position;
  return { marks: contents.map(digest), scores, passes };
}

/**
 * The entry of that same file, or else of that position as it now stands, or as it was first read.
 * @param {any[]} entries
 * @param {{position: any}} reading
 * @param {{marks: string[]}} [origin]
 */
export function twinOf(entries, reading, origin) {
  const [file, asRead] = origin?.marks ?? [];
  /** @param {string} [mark] */
  const marked = (mark) => entries.find((entry) => entry.origin?.marks?.includes?.(mark));
  return (
    marked(file) ?? entries.find((entry) => sameness(entry) === sameness(reading)) ?? marked(asRead)
  );
}

/**
 * A new reading of a kept position. What the player corrected or typed stays, and the rest is new.
 * @param {any} kept
 * @param {any} read
 */
export function joined(kept, read) {
  const { origin, position } = read;
  /** @param {"scores" | "passes"} key */
  const number = (key) => {
    const isNews = position[key] && String(position[key]) !== String(kept.origin?.[key]);
    return isNews ? position[key] : kept.position[key];
  };
  const marks = [...new Set([...(origin?.marks ?? []), ...[kept.origin?.marks ?? []].flat()])];
  const { doubts, language_guessed, tiles_left, seen_words } = kept;
  const isStale = position.language !== kept.position.language; // so its letters may be wrong
  const settled = isStale
    ? kept
    : { position: kept.position, doubts, language_guessed, tiles_left, seen_words };
  const entry = { ...kept, ...read, ...(kept.corrected && settled) };
  return {
    ...entry,
    position: { ...entry.position, scores: number("scores"), passes: number("passes") },
    origin: origin ? { ...origin, marks: marks.slice(0, MOST_MARKS) } : kept.origin,
  };
}
