// The screenshots that Android's share sheet has handed to the service worker.

import { Refusal } from "../shared/api.js";

const SHARED = "feudbot shared"; // the service worker's cache for them

/** Null unless a share opened this page. Else the promise of its files, or of a Refusal. */
export function arrivingShare() {
  const outcome = new URLSearchParams(location.search).get("shared");
  if (outcome === null) return null;
  history.replaceState(null, "", location.pathname);
  return sharedFiles(outcome);
}

/** @param {string} outcome */
async function sharedFiles(outcome) {
  if (outcome === "full") throw new Refusal("shareNotStored");
  const files = outcome === "empty" ? [] : await taken().catch(() => []);
  if (!files.length) throw new Refusal("shareEmpty");
  return files;
}

async function taken() {
  const cache = await caches.open(SHARED);
  const files = [];
  for (const request of await cache.keys()) {
    const picture = await (await cache.match(request))?.arrayBuffer();
    const name = new URL(request.url).searchParams.get("name") ?? "";
    if (picture) files.push(new File([picture], name));
  }
  await caches.delete(SHARED);
  return files;
}
