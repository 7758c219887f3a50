// Starting Pyodide with the libraries and feudbot imported.
//
// The first start of a release runs Python's own start and the imports, and then keeps a snapshot
// of Python's memory. Later starts copy that back. Pyodide's snapshots do not cover compiled
// libraries, such as numpy's, whose addresses that memory is full of. So every start links them all
// before Python runs, and in the same order, which gives them the same addresses.

import { addressOf, download, LIBRARY, parts, unpack } from "./archives.js";
import { restoreHeap, saveHeap } from "./heap.js";
import { refuseWasmGc } from "./no-wasm-gc.js";

/** @typedef {import("./cache.js").BuildCache} BuildCache */
/**
 * What a snapshot has beside the memory.
 * @typedef {object} Details
 * @property {Uint8Array} header Pyodide's own
 * @property {Int32Array<ArrayBuffer>} pages as `saveHeap` gave them
 * @property {number} size
 * @property {string} layout as `link` gave it
 * @property {string[][]} handles each library that Python has opened, with its path
 */

export const HOME = "/data";
// Python's memory also records what the browser can do, which its next version may change.
const SNAPSHOT = `snapshot ${navigator.userAgent}`;

/** @param {Promise<BuildCache>} opening */
export async function startPython(opening) {
  const archives = opening.then(loadPackages);
  const memory = opening.then((cache) => cache.read(SNAPSHOT));
  archives.catch(() => null); // it is awaited below
  const [runtime, cache] = await Promise.all([loadRuntime(), opening]);
  const details = cache.detailsOf(SNAPSHOT);
  const python = details && (await restore(runtime, archives, memory, details).catch(console.warn));
  return python || startAfresh(runtime, archives, cache);
}

async function loadRuntime() {
  const { pyodide: folder } = await parts;
  const indexURL = addressOf(folder);
  refuseWasmGc();
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    import(`${indexURL}pyodide.asm.mjs`),
    // Pyodide only logs a download that fails, and then waits for ever.
    ...["pyodide.asm.wasm", "python_stdlib.zip"].map(async (name) =>
      (await download(folder + name)).body?.cancel(),
    ),
  ]);
  /**
   * @template T
   * @param {object} options
   * @param {Promise<T>} needed It is awaited while the browser compiles Pyodide.
   * @param {(module: any, needed: T) => void} beforePython It is given Emscripten's module.
   * @returns {Promise<any>}
   */
  return (options, needed, beforePython) =>
    new Promise((resolve, reject) => {
      /** @type {T} */
      let arrived;
      const arrival = needed.then((value) => void (arrived = value), reject);
      const createPyodideModule = (/** @type {any} */ module) => {
        module.onRuntimeInitialized = () => {
          try {
            beforePython(module, arrived);
          } catch (error) {
            reject(error);
          }
        };
        return createModule(module);
      };
      const env = { FEUDBOT_HOME: HOME, FEUDBOT_CACHE: "/tmp" };
      const settings = { indexURL, env, createPyodideModule, fsInit: () => arrival, ...options };
      loadPyodide(settings).then(resolve, reject);
    });
}

/** @typedef {Awaited<ReturnType<typeof loadRuntime>>} Runtime */

/** @param {BuildCache} cache */
async function loadPackages(cache) {
  const loads = (await parts).packages.map(async (path) => {
    const kept = await cache.read(path);
    if (kept) return kept;
    const body = (await download(path)).body?.pipeThrough(new DecompressionStream("gzip"));
    const tar = new Uint8Array(await new Response(body).arrayBuffer());
    cache.write(path, tar);
    return tar;
  });
  return Promise.all(loads);
}

/**
 * @param {Runtime} runtime
 * @param {Promise<Uint8Array[]>} archives
 * @param {BuildCache} cache
 */
async function startAfresh(runtime, archives, cache) {
  let layout = "";
  const python = await runtime({ _makeSnapshot: true }, archives, (module, tars) => {
    layout = link(module, tars);
  });
  python.runPython(`
import sys
sys.path.insert(0, "${LIBRARY}")
import feudbot.phone.start
feudbot.phone.start.prepare()`);
  const module = python._module;
  const opened = Object.entries(module.LDSO.loadedLibsByHandle);
  const handles = opened.map(([handle, { name }]) => [handle, name]);
  const header = python.makeMemorySnapshot().slice(0, -module.HEAPU8.length);
  const { bytes, ...heap } = saveHeap(module);
  cache.write(SNAPSHOT, bytes, { header, layout, handles, ...heap });
  return python;
}

/**
 * Pyodide is given only the header, since it would wait for the memory before it did anything.
 * @param {Runtime} runtime
 * @param {Promise<Uint8Array[]>} archives
 * @param {Promise<Uint8Array<ArrayBuffer> | undefined>} memory
 * @param {Details} details
 */
function restore(runtime, archives, memory, { header, layout, handles, ...heap }) {
  const needed = Promise.all([archives, memory]);
  return runtime({ _loadSnapshot: header }, needed, (module, [tars, bytes]) => {
    if (!bytes || link(module, tars) !== layout) throw new Error("The snapshot cannot be used");
    const { loadedLibsByHandle, loadedLibsByName } = module.LDSO;
    for (const [handle, name] of handles) loadedLibsByHandle[handle] = loadedLibsByName[name];
    restoreHeap(module, { bytes, ...heap });
    structuredClone(bytes, { transfer: [bytes.buffer] }); // to free it, as Pyodide keeps this closure
  });
}

/**
 * Unpack the archives and link their libraries. Gives where the functions and the data then end.
 * @param {any} module
 * @param {Uint8Array[]} archives
 */
function link(module, archives) {
  const paths = archives.flatMap((tar) => unpack(module.FS, tar));
  // Looking for undefined symbols takes longer than the linking. A test checks that there are none.
  const flags = { global: false, nodelete: true, allowUndefined: true };
  for (const path of paths.filter((name) => /\.(so|wasm)$/.test(name))) {
    module.loadDynamicLibrary(path, flags, {});
  }
  return `${module.wasmTable.length} ${module._sbrk(0)}`;
}
