// What is costly to build, kept between starts: Python's memory, word tables and anagram indexes.
//
// All of it can be built again, so an entry that is missing, damaged or another release's counts as
// absent, and one that cannot be stored is dropped in silence. The entries are blobs in IndexedDB,
// which stay on disk until they are read.

import { committed, done, openDatabase } from "./indexed-db.js";

const DATABASE = `feudbot cache ${new URL("../../..", import.meta.url).pathname}`;
const STORE = "entries";
const RELEASE = import.meta.url; // its path has a hash of all that the app is made of
const MOST_BYTES = 250e6; // the largest index has about 70 MB

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} release
 * @property {number} time when it was written
 * @property {number} checksum
 * @property {Blob} blob
 * @property {any} details whatever its writer needs beside the bytes
 */

export class BuildCache {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** Settles once all that has been written is on disk, or has been dropped. */
  written = Promise.resolve();

  static async open() {
    const cache = new BuildCache();
    await cache.#change(() => {});
    return cache;
  }

  /** @param {string} name */
  async read(name) {
    const entry = this.#entries.get(name);
    const bytes = checked(entry, await entry?.blob.arrayBuffer().catch(() => undefined));
    return bytes && { bytes, details: entry?.details };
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
   * @param {unknown} [details]
   */
  write(name, bytes, details) {
    const [blob, checksum] = [new Blob([bytes]), checksumOf(bytes)];
    const entry = { name, release: RELEASE, time: Date.now(), checksum, blob, details };
    this.written = this.written.then(() => this.#change((store) => store.put(entry, name)));
  }

  /** Give the room to the player's own data. */
  clear() {
    this.written = this.written.then(() => this.#change((store) => store.clear()));
    return this.written;
  }

  /**
   * Make the change, drop what is no longer wanted, and list the rest.
   * @param {(store: IDBObjectStore) => void} change
   */
  async #change(change) {
    const database = await openDatabase(DATABASE, STORE).catch(() => null);
    if (!database) return;
    try {
      const transaction = database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      change(store);
      await Promise.all([dropUnwanted(store), committed(transaction)]);
      /** @type {Entry[]} */
      const entries = await done(database.transaction(STORE).objectStore(STORE).getAll());
      this.#entries = new Map(entries.filter(isOurs).map((entry) => [entry.name, entry]));
    } catch {
      // The phone is full, or its browser stores no blobs.
    } finally {
      database.close();
    }
  }
}

/** @param {Entry} entry */
const isOurs = (entry) => entry.release === RELEASE;

/**
 * Another release's entries go, and the oldest where there are too many.
 * @param {IDBObjectStore} store
 */
async function dropUnwanted(store) {
  /** @type {Entry[]} */
  const entries = await done(store.getAll());
  let room = MOST_BYTES;
  for (const entry of entries.sort((one, other) => other.time - one.time)) {
    if (isOurs(entry) && entry.blob.size <= room) room -= entry.blob.size;
    else store.delete(entry.name);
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
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) {
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ words[at], 16777619);
  }
  return bytes.subarray(4 * words.length).reduce((sum, byte) => Math.imul(sum, 257) ^ byte, sum);
}
