// Starting Pyodide with the libraries and feudbot imported.
//
// The first start of a release runs Python's own start and the imports, and then keeps a snapshot
// of Python's memory. Later starts copy that back. Pyodide's snapshots do not cover compiled
// libraries, such as numpy's, whose addresses that memory is full of. So every start links them all
// before Python runs, and in the same order, which gives them the same addresses.

import { addressOf, download, LIBRARY, parts, unpack } from "./archives.js";
import { refuseWasmGc } from "./no-wasm-gc.js";

/** @typedef {import("./cache.js").BuildCache} BuildCache */
/** @typedef {{bytes: Uint8Array<ArrayBuffer>, details: {layout: string, handles: string[][]}}} Snapshot */

export const HOME = "/data";
// Python's memory also records what the browser can do, which its next version may change.
const SNAPSHOT = `snapshot ${navigator.userAgent}`;

/** @param {Promise<BuildCache>} opening */
export async function startPython(opening) {
  const [runtime, archives, snapshot] = await Promise.all([
    loadRuntime(),
    opening.then(loadPackages),
    opening.then((cache) => cache.read(SNAPSHOT)),
  ]);
  const restored = snapshot && (await restore(runtime, archives, snapshot).catch(console.error));
  return restored || startAfresh(runtime, archives, await opening);
}

async function loadRuntime() {
  const { pyodide: folder } = await parts;
  const indexURL = addressOf(folder);
  refuseWasmGc();
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    import(`${indexURL}pyodide.asm.mjs`),
    // Pyodide only logs a download that fails, and then waits for ever.
    ...["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => download(folder + name)),
  ]);
  /**
   * @param {object} options
   * @param {(module: any) => void} beforePython is given Emscripten's module
   * @returns {Promise<any>}
   */
  return (options, beforePython) =>
    loadPyodide({
      ...options,
      indexURL,
      env: { FEUDBOT_HOME: HOME, FEUDBOT_CACHE: "/tmp" },
      createPyodideModule: (/** @type {any} */ settings) =>
        new Promise((resolve, reject) => {
          settings.onRuntimeInitialized = () => {
            try {
              beforePython(settings);
            } catch (error) {
              reject(error);
            }
          };
          createModule(settings).then(resolve, reject);
        }),
    });
}

/** @typedef {Awaited<ReturnType<typeof loadRuntime>>} Runtime */

/** @param {BuildCache} cache */
async function loadPackages(cache) {
  const loads = (await parts).packages.map(async (path) => {
    const kept = await cache.read(path);
    if (kept) return kept.bytes;
    const body = (await download(path)).body?.pipeThrough(new DecompressionStream("gzip"));
    const tar = new Uint8Array(await new Response(body).arrayBuffer());
    cache.write(path, tar);
    return tar;
  });
  return Promise.all(loads);
}

/**
 * @param {Runtime} runtime
 * @param {Uint8Array[]} archives
 * @param {BuildCache} cache
 */
async function startAfresh(runtime, archives, cache) {
  let layout = "";
  const python = await runtime({ _makeSnapshot: true }, (module) => {
    layout = link(module, archives);
  });
  python.runPython(`
import sys
sys.path.insert(0, "${LIBRARY}")
import feudbot.phone.start
feudbot.phone.start.prepare()`);
  const opened = Object.entries(python._module.LDSO.loadedLibsByHandle);
  const handles = opened.map(([handle, { name }]) => [handle, name]);
  const whole = python.makeMemorySnapshot();
  const unused = python._module.HEAP8.length - python._module._sbrk(0);
  cache.write(SNAPSHOT, whole.subarray(0, whole.length - unused), { layout, handles });
  return python;
}

/**
 * @param {Runtime} runtime
 * @param {Uint8Array[]} archives
 * @param {Snapshot} snapshot
 */
function restore(runtime, archives, { bytes, details }) {
  return runtime({ _loadSnapshot: bytes }, (module) => {
    if (link(module, archives) !== details.layout) throw new Error("The libraries have moved");
    const { loadedLibsByHandle, loadedLibsByName } = module.LDSO;
    for (const [handle, name] of details.handles) {
      loadedLibsByHandle[handle] = loadedLibsByName[name];
    }
    module.growMemory(bytes.length);
  }).finally(() => {
    structuredClone(bytes.buffer, { transfer: [bytes.buffer] }); // which frees what Pyodide holds on to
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
