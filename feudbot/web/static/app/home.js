// The player's folder, which Python has in memory, kept in IndexedDB.
//
// Each step of work takes a lock that all tabs share, fetches what another tab has changed, and
// stores its own changes in one transaction. So a tab that is closed stores all or nothing.

const FORMAT = 1;
const STORE = "home"; // each file's bytes under its path, and the listing
const LISTING = "/"; // {format, stamps}, with a stamp for each path that is new at every write
const DISPENSABLE = "settings.json";

/** @typedef {{format: number, stamps: Record<string, string>}} Listing */

export class StoreFullError extends Error {}

export class Home {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** @type {Record<string, string>} */
  #stamps = {};
  /** @type {Map<string, string>} what each file in memory was when it was last as stored */
  #versions = new Map();
  #hasOpened = false;
  #files;
  #folder;
  /** Whether the browser refuses to store anything. The folder then lasts as long as the page. */
  isForbidden = false;

  /**
   * @param {any} files Emscripten's file system
   * @param {string} folder
   */
  constructor(files, folder) {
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
      const result = work();
      if (!this.isForbidden && (await this.#store())) onStored?.();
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
    const store = (await this.#open()).transaction(STORE).objectStore(STORE);
    /** @type {Listing} */
    const { format, stamps } = (await done(store.get(LISTING))) ?? { format: FORMAT, stamps: {} };
    if (format !== FORMAT) throw new Error("A later feudbot has stored this");
    const changed = Object.keys(stamps).filter((path) => stamps[path] !== this.#stamps[path]);
    const contents = await Promise.all(changed.map((path) => done(store.get(path))));
    const gone = Object.keys(this.#stamps).filter((path) => !stamps[path]);
    for (const path of gone) this.#remove(path);
    for (const [at, path] of changed.entries()) this.#write(path, contents[at]);
    this.#stamps = stamps;
    if (changed.length || gone.length) this.#versions = this.#listed();
  }

  /** Whether there was anything of the player's to store. */
  async #store() {
    const now = this.#listed();
    const paths = new Set([...now.keys(), ...this.#versions.keys()]);
    const changed = [...paths].filter((path) => now.get(path) !== this.#versions.get(path));
    if (!changed.length) return false;
    const matters = changed.some((path) => path !== DISPENSABLE);
    const stamps = { ...this.#stamps };
    this.#versions = now;
    try {
      const database = await this.#open();
      const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      try {
        for (const path of changed) {
          stamps[path] = Math.random().toString(36);
          if (!now.has(path)) delete stamps[path];
          if (!now.has(path)) store.delete(path);
          else store.put(this.#files.readFile(`${this.#folder}/${path}`), path);
        }
        store.put({ format: FORMAT, stamps }, LISTING);
      } catch (error) {
        transaction.abort();
        throw error;
      }
      await committed(transaction);
      this.#stamps = stamps;
      return matters;
    } catch (cause) {
      for (const path of changed) this.#stamps[path] = "to be fetched again";
      if (matters) throw new StoreFullError("The store is full", { cause });
      return false;
    }
  }

  #open() {
    this.#database ??= new Promise((resolve, reject) => {
      const request = indexedDB.open("feudbot");
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      done(request).then((database) => {
        database.onversionchange = () => database.close(); // the player clears the site's data
        resolve(database);
      }, reject);
    });
    return this.#database;
  }

  /** Python writes a new file and renames it, so a file that has changed has another number. */
  #listed(folder = "", found = new Map()) {
    for (const name of this.#files.readdir(`${this.#folder}/${folder}`)) {
      if (name.startsWith(".")) continue;
      const { mode, ino, size, mtime } = this.#files.stat(`${this.#folder}/${folder}${name}`);
      if (this.#files.isDir(mode)) this.#listed(`${folder}${name}/`, found);
      else found.set(folder + name, `${ino} ${size} ${Number(mtime)}`);
    }
    return found;
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  #write(path, bytes) {
    const whole = `${this.#folder}/${path}`;
    this.#files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    this.#files.writeFile(whole, bytes);
  }

  /** @param {string} path */
  #remove(path) {
    const whole = `${this.#folder}/${path}`;
    if (this.#files.analyzePath(whole).exists) this.#files.unlink(whole);
  }
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
