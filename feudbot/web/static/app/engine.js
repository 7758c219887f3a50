// The phone app's stand-in for the server: a worker that runs the same Python.

import { pageLanguage } from "../shared/language.js";
import { controlled, hasEngine, keepForOffline } from "./install.js";
import { keepData } from "./keeping.js";
import { tell } from "./status.js";

/** @typedef {{answer?: any, draft?: any, refusal?: {code: string, error?: string}}} Reply */
/** @typedef {{signal?: AbortSignal, onDraft?: (draft: any) => void}} Wishes */

/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
let count = 0;
/** @type {Promise<Worker> | null} */
let started = null;

// A page that is kept for the Back button must hold neither the engine's memory nor its lock.
// So its worker ends when it is left, and it starts afresh.
addEventListener("pageshow", ({ persisted }) => persisted && started && location.reload());

export function start() {
  if (!started) tellStart();
  started ??= controlled().then(startWorker);
  return started;
}

async function tellStart() {
  tell("engine", "starting");
  const isHere = await hasEngine();
  if (!isHere && document.documentElement.dataset.engine === "starting")
    tell("engine", "downloading");
}

function startAgain() {
  if (!started) location.reload();
}

function startWorker() {
  /** @type {Worker} */
  const worker =
    /** @type {any} */ (self).launchedWorker ??
    new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  Object.assign(self, { launchedWorker: null }); // from `launch.js`
  /** @param {string} code */
  const giveUp = (code) => {
    worker.terminate();
    started = null; // the next question starts another
    tell("engine", code === "unstarted" ? code : null, startAgain);
    if (code === "unstarted") addEventListener("online", startAgain, { once: true });
    for (const listener of listeners.values()) listener({ refusal: { code } });
  };
  addEventListener("pagehide", () => worker.terminate());
  worker.onerror = () => giveUp("unstarted");
  worker.onmessage = ({ data }) => {
    if (data.fatal) giveUp(data.fatal);
    else if (data.topic) tell(data.topic, data.state);
    else listeners.get(data.id)?.(data);
    if (data.state === "written") keepData();
    if (data.state === "resting") keepForOffline();
  };
  worker.postMessage({ languages: navigator.languages });
  return worker;
}

/**
 * The answer or the refusal. Aborting `signal` calls the work off.
 * @param {{route: string, query: object, body: unknown}} request
 * @param {Wishes} wishes
 * @returns {Promise<Reply>}
 */
export async function ask(request, { signal, onDraft }) {
  // So that a page can be drawn while the engine loads.
  if (request.route === "GET /api/rules") {
    return { answer: await (await fetch(new URL("../../rules.json", import.meta.url))).json() };
  }
  const id = ++count;
  document.body.classList.add("asked"); // only then is a start worth a sign
  const worker = await start();
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    listeners.set(id, (reply) => (reply.draft ? onDraft?.(reply.draft) : resolve(reply)));
    signal?.addEventListener("abort", () => {
      if (listeners.has(id)) worker.postMessage({ cancel: id });
      reject(signal.reason);
    });
    worker.postMessage({ id, ...request, language: pageLanguage, wantsDrafts: Boolean(onDraft) });
  }).finally(() => listeners.delete(id));
}
