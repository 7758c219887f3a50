// Pictures that have been given but not yet read. The browser keeps each until it is, so that a
// reload or an update while the engine starts loses none. Where it cannot, they wait in memory.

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
    const request = store.put(kept);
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
function inStore(work) {
  const done = new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    opening.onerror = reject;
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STORE, "readwrite");
        const request = work(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
  return done.catch(() => undefined);
}
