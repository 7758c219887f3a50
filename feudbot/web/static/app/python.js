// Starting Pyodide with the libraries and feudbot imported.
//
// The first start of a release runs Python's own start and the imports, and then keeps a snapshot
// of Python's memory. Later starts copy that back. Pyodide's snapshots do not cover compiled
// libraries, such as numpy's, whose addresses that memory is full of. So every start links them all
// before Python runs, and in the same order, which gives them the same addresses.

import { addressOf, download, joined, LIBRARY, parts, unpack } from "./archives.js";
import { restoreHeap, saveHeap } from "./heap.js";
import { refuseWasmGc } from "./no-wasm-gc.js";

/** @typedef {import("./cache.js").BuildCache} BuildCache */

export const HOME = "/data";
const SNAPSHOT = "snapshot";
const FILES = "files"; // the packages, without the modules that the snapshot has imported
const PREPARE = `
import json, sys
sys.path.insert(0, "${LIBRARY}")
import feudbot.phone.start
feudbot.phone.start.prepare()
json.dumps([getattr(module, "__file__", None) or "" for module in list(sys.modules.values())])`;

/** @param {Promise<BuildCache>} opening */
export async function startPython(opening) {
  refuseWasmGc();
  const runtime = importRuntime();
  runtime.catch(() => null); // it is awaited below
  const cache = await opening;
  // Python's memory also records what the browser can do, which its next version may change.
  const hasSnapshot = cache.detailsOf(SNAPSHOT)?.browser === navigator.userAgent;
  const restored = hasSnapshot && (await restore(runtime, cache).catch(console.warn));
  return restored || startAfresh(runtime, cache);
}

async function importRuntime() {
  const { pyodide: folder } = await parts;
  const indexURL = addressOf(folder);
  const check = async (/** @type {string} */ name) =>
    (await download(folder + name)).body?.cancel();
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    import(`${indexURL}pyodide.asm.mjs`),
    // Pyodide only logs a download that fails, and then waits for ever.
    ...["pyodide.asm.wasm", "python_stdlib.zip"].map(check),
  ]);
  return { indexURL, loadPyodide, createModule };
}

/** @typedef {ReturnType<typeof importRuntime>} Runtime */

/**
 * @param {Runtime} runtime
 * @param {BuildCache} cache
 */
async function startAfresh(runtime, cache) {
  const archives = Promise.all((await parts).packages.map(gunzipped));
  let layout = "";
  const python = await load(runtime, { _makeSnapshot: true }, archives, (module, tars) => {
    layout = link(module, tars);
  });
  /** @type {string[]} */
  const imported = JSON.parse(python.runPython(PREPARE));
  const module = python._module;
  const opened = Object.entries(module.LDSO.loadedLibsByHandle);
  const handles = opened.map(([handle, { name }]) => [handle, name]);
  const header = python.makeMemorySnapshot().slice(0, -module.HEAPU8.length);
  const { bytes, ...heap } = saveHeap(module);
  const files = joined(await archives, new Set(imported.filter((path) => !isCompiled(path))));
  cache.write(FILES, files, { isVital: true });
  const details = { header, layout, handles, heap, browser: navigator.userAgent };
  cache.write(SNAPSHOT, bytes, { isVital: true, details });
  return python;
}

/**
 * Pyodide is given only its header, since it would wait for the memory before it did anything.
 * @param {Runtime} runtime
 * @param {BuildCache} cache
 */
function restore(runtime, cache) {
  const { header, layout, handles, heap } = cache.detailsOf(SNAPSHOT);
  const reads = Promise.all([cache.read(FILES), cache.read(SNAPSHOT)]);
  return load(runtime, { _loadSnapshot: header }, reads, (module, [tar, bytes]) => {
    if (!tar || !bytes) throw new Error("The snapshot is damaged");
    if (link(module, [tar]) !== layout) throw new Error("The libraries have moved");
    const { loadedLibsByHandle, loadedLibsByName } = module.LDSO;
    for (const [handle, name] of handles) loadedLibsByHandle[handle] = loadedLibsByName[name];
    restoreHeap(module, { bytes, ...heap });
    structuredClone(bytes, { transfer: [bytes.buffer] }); // frees it, though Pyodide holds on
  });
}

/**
 * @template T
 * @param {Runtime} runtime
 * @param {object} options for Pyodide
 * @param {Promise<T>} needed It is awaited while the browser compiles Pyodide.
 * @param {(module: any, needed: T) => void} beforePython It is given Emscripten's module.
 * @returns {Promise<any>}
 */
async function load(runtime, options, needed, beforePython) {
  const arrival = Promise.allSettled([needed]);
  const { indexURL, loadPyodide, createModule } = await runtime;
  /** @type {PromiseSettledResult<T>} */
  let outcome;
  const fsInit = async () => {
    [outcome] = await arrival;
  };
  // Emscripten loses what its hooks throw. So a fault is thrown after them, which stops Pyodide.
  const createPyodideModule = async (/** @type {any} */ module) => {
    module.onRuntimeInitialized = () => {
      try {
        if (outcome.status === "fulfilled") beforePython(module, outcome.value);
      } catch (reason) {
        outcome = { status: "rejected", reason };
      }
    };
    const created = await createModule(module);
    if (outcome.status === "rejected") throw outcome.reason;
    return created;
  };
  const env = { FEUDBOT_HOME: HOME, FEUDBOT_CACHE: "/tmp" };
  return loadPyodide({ indexURL, env, createPyodideModule, fsInit, ...options });
}

/**
 * Unpack the archives and link their libraries. Gives where the functions and the data then end.
 * @param {any} module
 * @param {Uint8Array[]} tars
 */
function link(module, tars) {
  const paths = tars.flatMap((tar) => unpack(module.FS, tar));
  // Looking for undefined symbols takes longer than the linking. A test checks that there are none.
  const flags = { global: false, nodelete: true, allowUndefined: true };
  for (const path of paths.filter(isCompiled)) {
    module.loadDynamicLibrary(path, flags, {});
    module.FS.truncate(path, 0); // or `dlopen` would copy it to Python's memory
  }
  return `${module.wasmTable.length} ${module._sbrk(0)}`;
}

/** @param {string} path */
const isCompiled = (path) => /\.(so|wasm)$/.test(path);

/** @param {string} path */
async function gunzipped(path) {
  const body = (await download(path)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(body).arrayBuffer());
}
