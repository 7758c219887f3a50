// IndexedDB with promises.

/**
 * A database that has one object store.
 * @param {string} name
 * @param {string} store
 * @returns {Promise<IDBDatabase>}
 */
export async function openDatabase(name, store) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(store);
  const database = await done(request);
  database.onversionchange = () => database.close(); // the player clears the site's data
  return database;
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
export const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
