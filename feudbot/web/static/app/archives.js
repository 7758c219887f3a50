// The build's archives: fetching them, and laying their files in Pyodide's file system.

export const LIBRARY = "/app";
const BLOCK = 512;

/**
 * @typedef {object} Parts
 * @property {string} pyodide
 * @property {string[]} packages
 * @property {Record<string, string>} words by language
 * @property {Record<string, string>} forms loaded only when a word is asked about
 */

/** @type {Promise<Parts>} */
export const parts = fetch(new URL("../../parts.json", import.meta.url)).then((found) =>
  found.json(),
);

/** @param {string} path as in `parts` */
export const addressOf = (path) => new URL(`../../../${path}`, import.meta.url).href;

/** @param {string} path */
export async function download(path) {
  const response = await fetch(addressOf(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/**
 * The build's tar files hold plain files with short names, and nothing else. The files go on using
 * the archive's memory. Gives their paths.
 * @param {any} files
 * @param {Uint8Array} tar
 */
export function unpack(files, tar) {
  const decoder = new TextDecoder();
  const paths = [];
  let lastFolder = "";
  for (let at = 0; tar[at]; ) {
    const field = (/** @type {number} */ start) =>
      decoder.decode(tar.subarray(at + start, tar.indexOf(0, at + start)));
    const [path, size] = [`${LIBRARY}/${field(0)}`, Number.parseInt(field(124), 8)];
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== lastFolder) files.mkdirTree(folder);
    lastFolder = folder;
    files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    paths.push(path);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return paths;
}
