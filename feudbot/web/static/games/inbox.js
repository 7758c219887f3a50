// Pictures that have been given but not yet read. The browser keeps each until it is, so that a
// reload or an update while the engine starts loses none. Where it cannot, they wait in memory.

import { committed, openDatabase } from "../shared/indexed-db.js";

const [DATABASE, STORE] = ["feudbot inbox", "pictures"];

/** @typedef {{id: string, name: string, type: string, bytes: ArrayBuffer}} Kept */

/**
 * @param {string} id They are read again in the order of these.
 * @param {Blob} picture
 */
export async function keepPicture(id, picture) {
  const name = picture instanceof File ? picture.name : "";
  // Safari's private mode stores no Blob.
  const kept = { id, name, type: picture.type, bytes: await picture.arrayBuffer() };
  await inStore((store) => {
    const request = store.put(kept, id);
    store.transaction.commit(); // at once, since the page may be about to close
    return request;
  });
}

/** @param {string} id */
export const dropPicture = (id) => inStore((store) => store.delete(id));

/** @returns {Promise<{id: string, picture: File}[]>} */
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
    const database = await openDatabase(DATABASE, STORE);
    const transaction = database.transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    database.close(); // once the transaction has ended
    await committed(transaction);
    return request.result;
  } catch {
    return undefined;
  }
}
