// What is costly to build, kept between starts: Python's memory, word tables and anagram indexes.
//
// All of it can be built again, so an entry that is missing, damaged or another release's counts as
// absent, and one that cannot be stored is dropped in silence. The entries are blobs in IndexedDB,
// which stay on disk until they are read.

import { committed, done, openDatabase } from "../shared/indexed-db.js";

const DATABASE = `feudbot cache ${new URL("../../..", import.meta.url).pathname}`;
const STORE = "entries";
const RELEASE = import.meta.url; // its path has a hash of all that the app is made of
const MOST_BYTES = 300e6; // room for the snapshot and about five languages

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} release
 * @property {number} time when it was written
 * @property {boolean} isVital whether every start needs it
 * @property {number} checksum
 * @property {Blob} blob
 * @property {any} details whatever its writer needs beside the bytes
 */

export class BuildCache {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Promise<unknown>} Settles once all that has been written is on disk, or is dropped. */
  written = Promise.resolve();

  static async open() {
    const cache = new BuildCache();
    cache.#database = await openDatabase(DATABASE, STORE).catch(() => null);
    await cache.#list().catch(() => null);
    return cache;
  }

  /** @param {string} name */
  async read(name) {
    const entry = this.#entries.get(name);
    return checked(entry, await entry?.blob.arrayBuffer().catch(() => undefined));
  }

  /** @param {string} name */
  detailsOf(name) {
    return this.#entries.get(name)?.details;
  }

  /**
   * For Python, which cannot wait.
   * @param {string} name
   */
  readNow(name) {
    const entry = this.#entries.get(name);
    const { FileReaderSync } = /** @type {any} */ (self);
    try {
      return entry && checked(entry, new FileReaderSync().readAsArrayBuffer(entry.blob));
    } catch {
      return undefined;
    }
  }

  /**
   * The bytes are copied at once.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {{isVital?: boolean, details?: unknown}} [about]
   */
  write(name, bytes, { isVital = false, details } = {}) {
    const [blob, checksum] = [new Blob([bytes]), checksumOf(bytes)];
    const entry = { name, release: RELEASE, time: Date.now(), isVital, checksum, blob, details };
    this.written = Promise.all([this.written, this.#change((store) => store.put(entry, name))]);
  }

  /** Give the room to the player's own data. */
  clear() {
    return this.#change((store) => store.clear());
  }

  /** @param {(store: IDBObjectStore) => void} change */
  async #change(change) {
    if (!this.#database) return;
    try {
      const transaction = this.#database.transaction(STORE, "readwrite");
      change(transaction.objectStore(STORE));
      transaction.commit(); // now, since Python may keep this thread busy until the app is closed
      await committed(transaction);
      await this.#list();
    } catch {
      // The phone is full, or its browser stores no blobs.
    }
  }

  /** Another release's entries are deleted, and so are the oldest where they take too much room. */
  async #list() {
    if (!this.#database) return;
    const store = this.#database.transaction(STORE, "readwrite").objectStore(STORE);
    /** @type {Entry[]} */
    const entries = await done(store.getAll());
    this.#entries.clear();
    let room = MOST_BYTES;
    entries.sort((one, other) => +other.isVital - +one.isVital || other.time - one.time);
    for (const entry of entries) {
      if (entry.release === RELEASE && entry.blob.size <= room) {
        room -= entry.blob.size;
        this.#entries.set(entry.name, entry);
      } else store.delete(entry.name);
    }
  }
}

/**
 * @param {Entry | undefined} entry
 * @param {ArrayBuffer | undefined} buffer
 */
function checked(entry, buffer) {
  const bytes = buffer && new Uint8Array(buffer);
  return bytes && checksumOf(bytes) === entry?.checksum ? bytes : undefined;
}

/**
 * FNV-1a, but four bytes at a time and with a rotation, so that high bits reach the low ones. It
 * runs at about the speed of memory, where a cryptographic hash would take much of what is gained.
 * @param {Uint8Array} bytes They must begin at a multiple of four.
 */
function checksumOf(bytes) {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  const whole = words.length & ~3;
  let [a, b, c, d] = [0, 0, 0, 0]; // four sums, so that none waits for the one before
  for (let at = 0; at < whole; at += 4) {
    a = mixed(a, words[at]);
    b = mixed(b, words[at + 1]);
    c = mixed(c, words[at + 2]);
    d = mixed(d, words[at + 3]);
  }
  return [a, b, c, d, ...bytes.subarray(4 * whole)].reduce(mixed, bytes.length);
}

/** @type {(sum: number, word: number) => number} */
const mixed = (sum, word) => Math.imul(((sum << 5) | (sum >>> 27)) ^ word, 16777619);
