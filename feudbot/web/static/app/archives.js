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
 * The build's tar files hold plain files with short names, and nothing else.
 * @param {Uint8Array} tar
 */
function* membersOf(tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (/** @type {number} */ start) =>
      decoder.decode(tar.subarray(at + start, tar.indexOf(0, at + start)));
    const [path, size] = [`${LIBRARY}/${field(0)}`, Number.parseInt(field(124), 8)];
    const end = at + BLOCK * (1 + Math.ceil(size / BLOCK));
    yield { path, data: tar.subarray(at + BLOCK, at + BLOCK + size), whole: tar.subarray(at, end) };
    at = end;
  }
}

/**
 * Gives the files' paths. They go on using the archive's memory.
 * @param {any} files
 * @param {Uint8Array} tar
 */
export function unpack(files, tar) {
  return Array.from(membersOf(tar), ({ path, data }) => {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, data, { canOwn: true });
    return path;
  });
}

/**
 * Several archives as one, without some of their files.
 * @param {Uint8Array[]} tars
 * @param {Set<string>} unwanted
 */
export function joined(tars, unwanted) {
  const members = tars.flatMap((tar) => [...membersOf(tar)]);
  const wanted = members.filter(({ path }) => !unwanted.has(path)).map(({ whole }) => whole);
  const tar = new Uint8Array(wanted.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const member of wanted) {
    tar.set(member, at);
    at += member.length;
  }
  return tar;
}
