// The service worker, from the page's side: working offline, and offering an update.

import { tell } from "./status.js";

const PATIENCE = 20_000; // milliseconds for a first service worker to take over

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {Promise<void> | undefined} */
let registered;

/** Once the service worker sees every download, so that none is made twice, or if it never will. */
export function controlled() {
  registered ??= register().catch(() => tell("offline", "unavailable"));
  return navigator.serviceWorker?.controller ? Promise.resolve() : registered;
}

async function register() {
  const workers = navigator.serviceWorker;
  let hadController = Boolean(workers.controller);
  const takenOver = new Promise((resolve) => {
    setTimeout(resolve, PATIENCE);
    workers.addEventListener("controllerchange", () => {
      if (hadController) location.reload(); // this page's files are gone, and all it shows is kept
      hadController = true;
      resolve(null);
    });
  });
  registration = await workers.getRegistration(location.href);
  const isOurs = registration?.scope === new URL(".", location.href).href && registration.active;
  if (!isOurs) {
    hadController = false;
    registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    await takenOver;
  }
  if (registration) watchForUpdates(registration);
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    tell("update", "waiting", () => registration.waiting?.postMessage("take over"));
  };
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  // An app on the home screen may stay open for weeks, with no navigation to look for one.
  const look = () => document.hidden || registration.update().catch(() => null);
  document.addEventListener("visibilitychange", look);
  look();
}

/** Whether the large files have been downloaded. */
export async function hasEngine() {
  try {
    const { pyodide, packages } = await (
      await fetch(new URL("../../parts.json", import.meta.url))
    ).json();
    const paths = [`${pyodide}pyodide.asm.wasm`, `${pyodide}python_stdlib.zip`, ...packages];
    const kept = paths.map((path) => caches.match(path, { ignoreSearch: true }));
    return (await Promise.all(kept)).every(Boolean);
  } catch {
    return false;
  }
}

/** Download what is missing, and say when the app will work in flight mode. */
export async function keepForOffline() {
  await registered;
  if (!registration) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: state }) => {
    tell("offline", state, state === "incomplete" ? keepForOffline : undefined);
    if (state === "incomplete") addEventListener("online", keepForOffline, { once: true });
  };
  (await navigator.serviceWorker.ready).active?.postMessage("complete", [port2]);
}

// A phone may end the service worker while the app is in the background, and no answer comes.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.documentElement.dataset.offline === "fetching") keepForOffline();
});
