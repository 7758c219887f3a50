// Keeps wasm-gc from the browser. Safari on iOS 18 accepts it, and then crashes or hangs.
//
// Pyodide tries small helper modules that use it, and has JavaScript to fall back on where they do
// not compile. They are refused in every browser, since a worker cannot tell an iPad from a Mac,
// and the user agent of a home-screen app or of Chrome on iOS does not give Safari's version.

const HEADER = 8; // bytes before a module's first section
const CODE = 10; // that section's id
const DYNAMIC_LINKING = "dylink.0";

/** Call it before Pyodide is imported, which compiles its first helper at once. */
export function refuseWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (source, ...rest) => compile(checked(source), ...rest);
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [source, ...rest]) => new Module(checked(source), ...rest),
  });
}

/**
 * Python, numpy and the kernels are linked libraries, and Emscripten's wrappers have no code.
 * Any other module counts as a helper, so that one in a later Pyodide is refused too.
 * @template {AllowSharedBufferSource} T
 * @param {T} source
 */
function checked(source) {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const isLibrary = String.fromCharCode(...bytes.subarray(0, 32)).includes(DYNAMIC_LINKING);
  if (isLibrary || !hasCode(bytes)) return source;
  throw new WebAssembly.CompileError("This module may use wasm-gc");
}

/**
 * Each section is an id, a size in LEB128, and that many bytes.
 * @param {Uint8Array} bytes
 */
function hasCode(bytes) {
  for (let at = HEADER; at < bytes.length; ) {
    if (bytes[at++] === CODE) return true;
    let size = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = bytes[at++];
      size += (byte % 128) * scale;
    }
    at += size;
  }
  return false;
}
