// Each language's word lists and word forms, loaded once into Pyodide's file system.

import { addressOf, download, parts, unpack } from "./archives.js";

export class WordLists {
  /** @type {Map<string, Promise<void>>} */
  #loads = new Map();
  #python;

  /** @param {Promise<any>} python It may still be starting while the lists are fetched. */
  constructor(python) {
    this.#python = python;
  }

  /** @param {string} part a language's code, or a name in `forms` */
  load(part) {
    const load = this.#loads.get(part) ?? this.#load(part);
    this.#loads.set(part, load);
    load.catch(() => this.#loads.delete(part)); // to be tried again when it is next needed
    return load;
  }

  /** The lists that can be had. With `keptOnly`, those that need no download. */
  async loadAll(keptOnly = false) {
    const loads = Object.entries((await parts).words).map(async ([language, path]) => {
      const isKept = () => self.caches?.match(addressOf(path), { ignoreSearch: true });
      if (!keptOnly || (await isKept())) await this.load(language);
    });
    await Promise.allSettled(loads);
  }

  /** @param {string} part */
  async #load(part) {
    const { words, forms } = await parts;
    const tar = await (await download(words[part] ?? forms[part] ?? part)).arrayBuffer();
    unpack((await this.#python).FS, new Uint8Array(tar));
  }
}
