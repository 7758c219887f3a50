// Keeps the phone app on the phone. The build puts this at the top, after the line that sets
// `self.release`. It is no module, since older Firefoxes take none here.
//
// Every file but the pages has its content's hash in its path, and the pages are inside `release`.
// So a page can only ever ask for the files that it was built with.

/** @type {any} */
const worker = self;
/** @type {{pages: Record<string, string>, hashes: Record<string, string>, first: string[]}} */
const release = worker.release;
const FOLDER = worker.registration.scope;
const CACHE = `feudbot ${FOLDER}`;
const SHARED = "feudbot shared";

/** @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();

/** @param {string} path */
const keyOf = (path) => `${FOLDER}${path}?${release.hashes[path]}`;

/**
 * @param {BodyInit} body
 * @param {string} path
 */
function asFile(body, path) {
  const type = TYPES[path.split(".").pop() ?? ""] ?? "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(FOLDER + path, { cache: "no-cache" });
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== release.hashes[path]) throw new Error(`${path} is not as it was built`);
  const cache = await caches.open(CACHE);
  await cache.put(keyOf(path), asFile(body, path)).catch(() => null); // `missing` will tell
  return body;
}

/** @param {string} path */
async function fileAt(path) {
  const kept = await caches.match(keyOf(path), { cacheName: CACHE });
  if (kept) return kept;
  const pending = downloads.get(path) ?? download(path).finally(() => downloads.delete(path));
  downloads.set(path, pending);
  return asFile(await pending, path);
}

/** @param {string[]} paths */
async function missing(paths) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  return paths.filter((path) => !kept.has(keyOf(path)));
}

/** @param {string[]} paths */
async function keep(paths) {
  await Promise.all((await missing(paths)).map(fileAt));
  if ((await missing(paths)).length) throw new Error("The files could not be stored");
}

/** @param {MessagePort} port */
async function complete(port) {
  const all = Object.keys(release.hashes);
  if (!(await missing(all)).length) return port.postMessage("ready");
  port.postMessage("fetching");
  const outcome = keep(all).then(() => "saved");
  port.postMessage(await outcome.catch(() => "incomplete"));
}

async function dropOlderFiles() {
  const { installing, waiting } = worker.registration;
  if (installing || waiting) return; // they may be a newer release's
  const wanted = new Set(Object.keys(release.hashes).map(keyOf));
  const cache = await caches.open(CACHE);
  const older = (await cache.keys()).filter((request) => !wanted.has(request.url));
  await Promise.all(older.map((request) => cache.delete(request)));
}

/**
 * The app opens whatever happens, and `share-target.js` finds the outcome in its address.
 * @param {Request} request
 */
async function takeShared(request) {
  const form = await request.formData().catch(() => new FormData());
  const sent = form.getAll("screenshots").filter((file) => typeof file !== "string");
  const files = sent.filter((file) => file.size > 0);
  const outcome = files.length ? await storeShared(files) : "empty";
  return Response.redirect(`${FOLDER}?shared=${outcome}`, 303);
}

/** @param {File[]} files */
async function storeShared(files) {
  try {
    await caches.delete(SHARED);
    const cache = await caches.open(SHARED);
    for (const [at, file] of files.entries()) {
      const query = new URLSearchParams({ at: `${at}`, name: file.name });
      await cache.put(`${FOLDER}share?${query}`, new Response(file));
    }
    return "stored";
  } catch {
    await caches.delete(SHARED).catch(() => null); // no picture is kept
    return "full";
  }
}

// A first visit gets going with the page alone. An update must be whole, or it is not offered.
worker.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(keep(worker.registration.active ? Object.keys(release.hashes) : release.first));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(Promise.all([worker.clients.claim(), dropOlderFiles()]));
});

worker.addEventListener("message", (/** @type {any} */ event) => {
  event.waitUntil(event.data === "take over" ? worker.skipWaiting() : complete(event.ports[0]));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { url, method } = event.request;
  if (!url.startsWith(FOLDER)) return;
  const path = url.slice(FOLDER.length).split(/[?#]/)[0] ?? "";
  // Some hosts hide the ending of a page.
  const page = release.pages[path] ? path : `${path || "index"}.html`;
  if (method === "POST" && path === "share") event.respondWith(takeShared(event.request));
  else if (release.pages[page]) event.respondWith(asFile(release.pages[page], page));
  else if (Object.hasOwn(release.hashes, path)) event.respondWith(fileAt(path));
});
