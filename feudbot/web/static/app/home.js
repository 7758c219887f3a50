// The player's folder, which Python has in memory, kept in IndexedDB.
//
// Each step of work takes a lock that all tabs share, fetches what another tab has changed, and
// stores its own changes in one transaction. So a tab that is closed stores all or nothing.

import { committed, done, openDatabase } from "../shared/indexed-db.js";

const FORMAT = 2;
const STORE = "home"; // each file's chunks, and the listing
const LISTING = "/"; // {format, stamps}, with a stamp for each chunk that is new at every write
const CHUNK = 2 ** 16; // bytes. A move changes a few chunks of the database, however large it is

/** @typedef {{format: number, stamps: Record<string, string | string[]>}} Listing */
/** @typedef {{stamp: string, bytes: Uint8Array}} Chunk */

export class StoreFullError extends Error {}

/** It needs no Python, so it can be done while that starts. A failure is met again later. */
export async function readAhead() {
  try {
    const database = await opened();
    return await storedFiles(database, new Map()).finally(() => database.close());
  } catch {
    return null;
  }
}

export class Home {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** @type {Map<string, Chunk[]>} each file as it is stored */
  #stored = new Map();
  /** @type {Map<string, string>} what each file in memory was when it was last as stored */
  #versions = new Map();
  #hasOpened = false;
  #files;
  #folder;
  #countSaves;
  /** @type {Promise<Map<string, Chunk[]> | null> | null} */
  #readAhead;
  /** Whether the browser refuses to store anything. The folder then lasts as long as the page. */
  isForbidden = false;

  /**
   * @param {any} files Emscripten's file system
   * @param {string} folder
   * @param {() => number} countSaves How many changes to the database the player would have missed.
   * @param {ReturnType<typeof readAhead>} early
   */
  constructor(files, folder, countSaves, early) {
    this.#readAhead = early;
    this.#countSaves = countSaves;
    this.#files = files;
    this.#folder = folder;
    files.mkdirTree(folder);
  }

  /**
   * Run `work` on the folder as it is stored. Changes that cannot be stored are undone.
   * @template T
   * @param {() => T} work
   * @param {() => void} [onStored]
   * @returns {Promise<T>}
   */
  during(work, onStored) {
    const run = async () => {
      if (!this.isForbidden) await this.#fetchSomehow();
      const saves = this.#countSaves();
      const result = work();
      if (!this.isForbidden && (await this.#store(this.#countSaves() > saves))) onStored?.();
      return result;
    };
    return navigator.locks?.request("feudbot home", run) ?? run();
  }

  async #fetchSomehow() {
    try {
      // iOS drops the connection while an app is in the background.
      await this.#fetch().catch(() => this.#fetch(true));
      this.#hasOpened = true;
    } catch (error) {
      if (this.#hasOpened) throw error;
      this.isForbidden = true;
    }
  }

  async #fetch(reconnect = false) {
    if (reconnect) this.#database = null;
    const before = this.#stored;
    const known = (await this.#readAhead) ?? before;
    this.#readAhead = null;
    this.#stored = await storedFiles(await this.#open(), known);
    const paths = new Set([...before.keys(), ...this.#stored.keys()]);
    this.#reset(
      [...paths].filter((path) => stampsOf(before, path) !== stampsOf(this.#stored, path)),
    );
  }

  /**
   * Whether there was anything of the player's to store. The rest, such as the last language, is
   * dropped in silence where there is no room.
   * @param {boolean} hasSaved
   */
  async #store(hasSaved) {
    const now = this.#listed();
    const paths = new Set([...now.keys(), ...this.#versions.keys()]);
    const changed = [...paths].filter((path) => now.get(path) !== this.#versions.get(path));
    if (!changed.length) return false;
    const matters = hasSaved || changed.some((path) => path.startsWith("words/"));
    const wanted = new Map(this.#stored);
    for (const path of changed) {
      if (now.has(path)) wanted.set(path, this.#chunksOf(path));
      else wanted.delete(path);
    }
    try {
      await this.#put(changed, wanted);
    } catch (cause) {
      this.#reset(changed);
      if (matters) throw new StoreFullError("The store is full", { cause });
      return false;
    }
    this.#stored = wanted;
    this.#versions = now;
    return matters;
  }

  /**
   * @param {string[]} changed
   * @param {Map<string, Chunk[]>} wanted
   */
  async #put(changed, wanted) {
    const database = await this.#open();
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    try {
      for (const path of changed) {
        const [before, after] = [this.#stored.get(path) ?? [], wanted.get(path) ?? []];
        for (const [at, chunk] of after.entries()) {
          if (chunk !== before[at]) store.put(chunk.bytes, keyOf(path, at));
        }
        for (let at = after.length; at < before.length; at++) store.delete(keyOf(path, at));
      }
      const stamps = [...wanted].map(([path, chunks]) => [path, chunks.map(({ stamp }) => stamp)]);
      store.put({ format: FORMAT, stamps: Object.fromEntries(stamps) }, LISTING);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await committed(transaction);
  }

  /**
   * The file as it is in memory. A chunk that has not changed is the stored one.
   * @param {string} path
   * @returns {Chunk[]}
   */
  #chunksOf(path) {
    /** @type {Uint8Array} */
    const whole = this.#files.readFile(`${this.#folder}/${path}`);
    return Array.from({ length: Math.ceil(whole.length / CHUNK) || 1 }, (_, at) => {
      const bytes = whole.slice(at * CHUNK, (at + 1) * CHUNK);
      const stored = this.#stored.get(path)?.[at];
      const isSame = stored && indexedDB.cmp(stored.bytes, bytes) === 0;
      return isSame ? stored : { stamp: Math.random().toString(36), bytes };
    });
  }

  /**
   * Make these files in memory what they are in IndexedDB.
   * @param {string[]} paths
   */
  #reset(paths) {
    for (const path of paths) {
      const [whole, chunks] = [`${this.#folder}/${path}`, this.#stored.get(path)];
      if (this.#files.analyzePath(whole).exists) this.#files.unlink(whole);
      if (!chunks) continue;
      this.#files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      const file = this.#files.open(whole, "w");
      const size = chunks.reduce((sum, { bytes }) => sum + bytes.length, 0);
      this.#files.ftruncate(file.fd, size); // or it would be copied each time that it grows
      for (const { bytes } of chunks) this.#files.write(file, bytes, 0, bytes.length);
      this.#files.close(file);
    }
    if (paths.length) this.#versions = this.#listed();
  }

  #open() {
    this.#database ??= opened();
    return this.#database;
  }

  /** Python writes a new file and renames it, so a file that has changed has another number. */
  #listed(folder = "", found = new Map()) {
    for (const name of this.#files.readdir(`${this.#folder}/${folder}`)) {
      if (name.startsWith(".")) continue;
      const { mode, ino, size, mtime } = this.#files.stat(`${this.#folder}/${folder}${name}`);
      if (this.#files.isDir(mode)) this.#listed(`${folder}${name}/`, found);
      else
        found.set(folder + name, `${ino} ${size} ${Number(mtime)} ${this.#commits(folder + name)}`);
    }
    return found;
  }

  /**
   * SQLite changes its file in place, perhaps twice within one tick of the clock. Its header counts.
   * @param {string} path
   */
  #commits(path) {
    if (!path.endsWith(".db")) return "";
    const [file, counter] = [this.#files.open(`${this.#folder}/${path}`, "r"), new Uint8Array(4)];
    this.#files.read(file, counter, 0, counter.length, 24);
    this.#files.close(file);
    return counter.join();
  }
}

const opened = () => openDatabase("feudbot", STORE);

/**
 * Each file as it is stored. A chunk that is `known` is not read again.
 * @param {IDBDatabase} database
 * @param {Map<string, Chunk[]>} known
 */
async function storedFiles(database, known) {
  const store = database.transaction(STORE).objectStore(STORE);
  /** @type {Listing} */
  const { format, stamps } = (await done(store.get(LISTING))) ?? { format: FORMAT, stamps: {} };
  if (format > FORMAT) throw new Error("A later feudbot has stored this");
  const reads = Object.entries(stamps).map(async ([path, listed]) => {
    // In format 1 each file is one chunk, of any size.
    const chunks = [listed].flat().map(async (stamp, at) => {
      const chunk = known.get(path)?.[at];
      return chunk?.stamp === stamp
        ? chunk
        : { stamp, bytes: await done(store.get(keyOf(path, at))) };
    });
    return /** @type {const} */ ([path, await Promise.all(chunks)]);
  });
  return new Map(await Promise.all(reads));
}

/** @type {(path: string, at: number) => string} */
const keyOf = (path, at) => (at ? `${path}//${at}` : path);

/** @type {(files: Map<string, Chunk[]>, path: string) => string | undefined} */
const stampsOf = (files, path) =>
  files
    .get(path)
    ?.map(({ stamp }) => stamp)
    .join();
