// The screenshots that Android's share sheet has handed to the service worker.

import { Refusal } from "../shared/api.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";

const SHARED = "feudbot shared"; // the service worker's cache for them
const UNTAKEN = "share"; // the outcome, which the address has only until the first reload

/**
 * Null unless a share opened this page. Else a function that hands its pictures over, or throws a
 * Refusal. They stay in the cache until the receiver has kept them, so a reload loses none.
 */
export function arrivingShare() {
  const outcome = new URLSearchParams(location.search).get("shared") ?? loadFromTab(UNTAKEN);
  if (outcome === null) return null;
  saveInTab(UNTAKEN, outcome);
  return async (/** @type {(pictures: File[]) => Promise<void>} */ receive) => {
    try {
      if (outcome === "full") throw new Refusal("shareNotStored");
      const pictures = outcome === "empty" ? [] : await sharedPictures().catch(() => []);
      if (!pictures.length) throw new Refusal("shareEmpty");
      await receive(pictures);
    } finally {
      saveInTab(UNTAKEN, null);
      await caches.delete(SHARED).catch(() => null);
    }
  };
}

async function sharedPictures() {
  const cache = await caches.open(SHARED);
  const pictures = [];
  for (const request of await cache.keys()) {
    const stored = await (await cache.match(request))?.blob();
    const name = new URL(request.url).searchParams.get("name") ?? "";
    if (stored) pictures.push(new File([stored], name, { type: stored.type }));
  }
  return pictures;
}
