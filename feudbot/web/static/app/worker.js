// The phone app's worker: it takes the page's questions, and runs Python's jobs a step at a time.

import { BuildCache } from "./cache.js";
import { handOver } from "./decode.js";
import { Home, readAhead, StoreFullError } from "./home.js";
import { HOME, startPython } from "./python.js";
import { WordLists } from "./word-lists.js";

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string} route
 * @property {object} query
 * @property {unknown} body
 * @property {string} language
 * @property {boolean} wantsDrafts
 * @property {any} [job] Python's, once it has begun
 * @property {string[]} [waitedFor] the parts that it has lacked
 */

const REST = 700; // milliseconds

/** @type {Question[]} New ones go before those at work, which take turns. */
const fresh = [];
/** @type {Question[]} */
const atWork = [];
/** @type {Set<number>} */
const wanted = new Set();
let wake = () => {};

/** @type {(languages: string[]) => void} */
let greet;
/** @type {Promise<string[]>} The browser's languages. They come once the page is listening. */
const greeting = new Promise((resolve) => (greet = resolve));

self.onmessage = ({ data }) => {
  if (data.languages) greet(data.languages);
  else if (data.cancel) wanted.delete(data.cancel);
  else {
    wanted.add(data.id);
    fresh.push(data);
    wake();
  }
};

async function run() {
  let fatal = "unstarted";
  try {
    const engine = await Engine.start();
    fatal = "crashed";
    for (;;) {
      const question = fresh.shift() ?? atWork.shift();
      if (question) await engine.advance(question);
      else await engine.rest();
      await breath();
    }
  } catch (error) {
    console.error(error);
    await greeting;
    postMessage({ fatal });
  }
}

/** A busy worker hears nothing, so this lets the messages in. */
function breath() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

/**
 * The cache as `feudbot/browser_cache.py` uses it.
 * @param {BuildCache} cache
 */
const forPython = (cache) => ({
  read: (/** @type {string} */ name) => cache.readNow(name),
  write(/** @type {string} */ name, /** @type {any} */ bytes) {
    const buffer = bytes.getBuffer();
    cache.write(name, buffer.data);
    buffer.release();
  },
});

class Engine {
  /**
   * @param {any} python
   * @param {BuildCache} cache
   * @param {WordLists} lists
   * @param {ReturnType<typeof readAhead>} early
   */
  constructor(python, cache, lists, early) {
    this.python = python;
    this.cache = cache;
    this.lists = lists;
    python.pyimport("random").seed(); // or every start from a snapshot would draw the same
    python.pyimport("feudbot.browser_cache").connect(forPython(cache));
    const storage = python.pyimport("feudbot.service.storage");
    this.home = new Home(python.FS, HOME, () => storage.saves, early);
    this.jobs = python.pyimport("feudbot.phone.jobs");
    this.start = python.pyimport("feudbot.phone.start");
    this.chores = this.#chores();
  }

  static async start() {
    const [early, cache] = [readAhead(), BuildCache.open()];
    const starting = startPython(cache);
    const lists = new WordLists(starting);
    // Telling a screenshot's language may take any of the lists.
    const [python] = await Promise.all([starting, lists.loadAll(true), greeting]);
    const engine = new Engine(python, await cache, lists, early);
    await engine.home.during(() => null);
    if (engine.home.isForbidden) postMessage({ topic: "store", state: "forbidden" });
    Object.assign(self, { python }); // for a benchmark, or a developer's console
    postMessage({ topic: "engine", state: "ready" });
    return engine;
  }

  /** Until the next question. Chores begin only after a pause, since one often follows another. */
  async rest() {
    let isResting = true;
    const timer = setTimeout(async () => {
      while (isResting && !(await this.chores.next()).done) await breath();
      if (isResting) this.lists.loadAll();
    }, REST);
    await new Promise((resolve) => (wake = () => resolve(null)));
    isResting = false;
    clearTimeout(timer);
  }

  /** Get ready for a first screenshot. The other languages are downloaded only after that. */
  async *#chores() {
    const { cache, home, lists, python, start } = this;
    const languages = await greeting;
    try {
      const language = await home.during(() => start.first_language(languages));
      yield await lists.load(language);
      yield await home.during(() => python.pyimport("feudbot.service.warm_up").warm_up(language));
      yield python.pyimport("feudbot.vision.warm_up").warm_up().destroy();
    } catch (error) {
      console.error(error); // a question that meets the same fault will say what is wrong
    }
    await cache.written;
    postMessage({ topic: "worker", state: "resting" });
  }

  /** @param {Question} question */
  async advance(question) {
    const { id } = question;
    const reply = wanted.has(id) ? await this.#step(question) : {};
    if ("draft" in reply) {
      if (reply.draft && question.wantsDrafts) postMessage({ id, ...reply });
      atWork.push(question);
      return;
    }
    question.job?.cancel();
    question.job?.destroy();
    const { waitedFor = [] } = question;
    if (reply.lacks && !waitedFor.includes(reply.lacks)) {
      const again = () => {
        fresh.push({ ...question, job: undefined, waitedFor: [...waitedFor, reply.lacks] });
        wake();
      };
      this.lists.load(reply.lacks).then(again, again);
    } else if (wanted.delete(id)) postMessage({ id, ...reply });
    const language = question.body instanceof Blob && reply.answer?.position?.language;
    if (language && !fresh.length && !atWork.length) this.start.expect_advice(language);
  }

  /** @param {Question} question */
  async #step(question) {
    try {
      question.job ??= await this.#begin(question);
      const stored = () => postMessage({ topic: "store", state: "written" });
      return JSON.parse(await this.home.during(() => question.job.step(), stored));
    } catch (error) {
      if (error instanceof StoreFullError) {
        await this.cache.clear(); // so that there may be room at the next try
        return { refusal: { code: "full" } };
      }
      const { type, pyodide_fatal_error: isFatal, name } = /** @type {any} */ (error);
      if (isFatal || type === "MemoryError") throw error;
      console.error(error);
      return { refusal: { code: name === "NotReadableError" ? "unreadableFile" : "crashed" } };
    }
  }

  /** @param {Question} question */
  async #begin({ route, query, body, language }) {
    if (!(body instanceof Blob))
      return this.jobs.Job(route, JSON.stringify([query, body]), language);
    const job = this.jobs.Job(route, JSON.stringify([query, null]), language);
    const head = new Uint8Array(await body.slice(0, 64).arrayBuffer());
    if (job.has_room_for(head, body.size)) {
      const isPicture = job.take(new Uint8Array(await body.arrayBuffer()));
      if (isPicture) await handOver(body, this.jobs.handover);
    }
    return job;
  }
}

run();
