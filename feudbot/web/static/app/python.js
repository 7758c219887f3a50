// Starting Pyodide, and laying the libraries, feudbot and the word lists in its file system.

import { refuseWasmGc } from "./no-wasm-gc.js";

/**
 * @typedef {object} Parts
 * @property {string} pyodide
 * @property {string[]} packages
 * @property {Record<string, string>} words by language
 * @property {Record<string, string>} forms loaded only when a word is asked about
 */

export const HOME = "/data";
const LIBRARY = "/app";
const BLOCK = 512;

const top = new URL("../../..", import.meta.url);
/** @type {Promise<Parts>} */
const parts = fetch(new URL("../../parts.json", import.meta.url)).then((found) => found.json());

export async function startPython() {
  const { pyodide: folder, packages } = await parts;
  const archives = Promise.all(packages.map(archive));
  archives.catch(() => null); // it is awaited below
  const indexURL = new URL(folder, top).href;
  refuseWasmGc();
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const env = { FEUDBOT_HOME: HOME, FEUDBOT_CACHE: "/tmp" };
  // Pyodide only logs a download that fails, and then waits for ever.
  await Promise.all(
    ["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => found(indexURL + name)),
  );
  const python = await loadPyodide({ indexURL, env });
  for (const tar of await archives) unpack(python.FS, tar);
  python.runPython(`import sys; sys.path.insert(0, "${LIBRARY}")`);
  return python;
}

/** Each language's word lists and word forms, loaded once. */
export class WordLists {
  /** @type {Map<string, Promise<void>>} */
  #loads = new Map();
  #files;

  /** @param {any} files */
  constructor(files) {
    this.#files = files;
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
      const isKept = () => self.caches?.match(new URL(path, top), { ignoreSearch: true });
      if (!keptOnly || (await isKept())) await this.load(language);
    });
    await Promise.allSettled(loads);
  }

  /** @param {string} part */
  async #load(part) {
    const { words, forms } = await parts;
    unpack(this.#files, await archive(words[part] ?? forms[part] ?? part));
  }
}

/** @param {string | URL} address */
async function found(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  return response.body;
}

/** @param {string} path */
async function archive(path) {
  const body = (await found(new URL(path, top))).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(body).arrayBuffer());
}

/**
 * The build's tar files hold plain files with short names, and nothing else.
 * @param {any} files
 * @param {Uint8Array} tar
 */
function unpack(files, tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0] ?? "";
    const [path, size] = [`${LIBRARY}/${field(0, 100)}`, Number.parseInt(field(124, 12), 8)];
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}
