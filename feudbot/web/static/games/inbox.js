// Pictures that have been given but not yet read. The browser keeps each until it is, so that a
// reload or an update while the engine starts loses none. Where it cannot, they wait in memory.

import { committed, openDatabase } from "../shared/indexed-db.js";

const [DATABASE, STORE] = ["feudbot inbox", "pictures"];

/** @typedef {{id: string, name: string, type: string, bytes: ArrayBuffer}} Kept */

// It is open beforehand, since a reload may come at any moment after a picture is chosen.
let opening = open();

function open() {
  return openDatabase(DATABASE, STORE).then(
    // iOS drops the connection while an app is in the background.
    (database) => Object.assign(database, { onclose: () => (opening = open()) }),
    () => null,
  );
}

/** @param {Kept} kept It has bytes and no Blob, which Safari's private mode would not store. */
export const keepPicture = (kept) =>
  inStore((store) => {
    const request = store.put(kept, kept.id);
    store.transaction.commit(); // at once, since the page may be about to close
    return request;
  });

/** @param {string} id */
export const dropPicture = (id) => inStore((store) => store.delete(id));

/** @returns {Promise<{id: string, picture: File}[]>} In the order of their ids. */
export async function keptPictures() {
  /** @type {Kept[]} */
  const all = (await inStore((store) => store.getAll())) ?? [];
  return all.map(({ id, name, type, bytes }) => ({
    id,
    picture: new File([bytes], name, { type }),
  }));
}

/**
 * The request's result once it is committed, or undefined if the browser refuses.
 * @param {(store: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
async function inStore(work) {
  try {
    const transaction = (await opening)?.transaction(STORE, "readwrite");
    if (!transaction) return undefined;
    const request = work(transaction.objectStore(STORE));
    await committed(transaction);
    return request.result;
  } catch {
    return undefined;
  }
}
