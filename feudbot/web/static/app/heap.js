// Saving Python's memory and putting it back. Every megabyte costs a start some milliseconds, so
// what is free or zero is left out.

const PAGE = 2 ** 12; // bytes

/**
 * The pages that are not all zero, and their numbers.
 * @param {any} module Emscripten's
 */
export function saveHeap(module) {
  zeroFreeMemory(module);
  const size = module._sbrk(0);
  /** @type {Uint8Array} */
  const heap = module.HEAPU8;
  const pageAt = (/** @type {number} */ page) => heap.subarray(page * PAGE, (page + 1) * PAGE);
  const all = Int32Array.from({ length: Math.ceil(size / PAGE) }, (_, page) => page);
  const pages = all.filter((page) =>
    new Int32Array(heap.buffer, page * PAGE, PAGE / 4).some(Boolean),
  );
  const bytes = new Uint8Array(pages.length * PAGE);
  for (const [at, page] of pages.entries()) bytes.set(pageAt(page), at * PAGE);
  return { bytes, pages, size };
}

/**
 * @param {any} module
 * @param {ReturnType<typeof saveHeap>} saved
 */
export function restoreHeap(module, { bytes, pages, size }) {
  module.HEAPU8.fill(0, 0, module._sbrk(0)); // the rest has never been used
  module.growMemory(size);
  for (const [at, page] of pages.entries()) {
    module.HEAPU8.set(bytes.subarray(at * PAGE, (at + 1) * PAGE), page * PAGE);
  }
}

/**
 * Takes blocks from `calloc`, which zeroes them, until it has to ask for more memory.
 * @param {any} module
 */
function zeroFreeMemory(module) {
  const end = module._sbrk(0);
  const blocks = [];
  while (module._sbrk(0) === end) blocks.push(module._calloc(4 * PAGE, 1));
  for (const block of blocks) module._free(block);
}
