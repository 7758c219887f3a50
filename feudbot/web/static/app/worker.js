// The phone app's worker: it takes the page's questions, and runs Python's jobs a step at a time.

import { handOver } from "./decode.js";
import { Home, readAhead, StoreFullError } from "./home.js";
import { HOME, startPython, WordLists } from "./python.js";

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

self.onmessage = ({ data }) => {
  if (data.languages) run(data.languages);
  else if (data.cancel) wanted.delete(data.cancel);
  else {
    wanted.add(data.id);
    fresh.push(data);
    wake();
  }
};

/** @param {string[]} languages the browser's */
async function run(languages) {
  let fatal = "unstarted";
  try {
    const engine = await Engine.start(languages);
    fatal = "crashed";
    for (;;) {
      const question = fresh.shift() ?? atWork.shift();
      if (question) await engine.advance(question);
      else await engine.rest();
      await breath();
    }
  } catch (error) {
    console.error(error);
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

class Engine {
  hasRested = false;

  /**
   * @param {any} python
   * @param {ReturnType<typeof readAhead>} early
   */
  constructor(python, early) {
    this.python = python;
    const storage = python.pyimport("feudbot.service.storage");
    this.home = new Home(python.FS, HOME, () => storage.saves, early);
    this.lists = new WordLists(python.FS);
    this.jobs = python.pyimport("feudbot.phone.jobs");
  }

  /** @param {string[]} languages */
  static async start(languages) {
    const early = readAhead();
    const engine = new Engine(await startPython(), early);
    const { home, lists, python } = engine;
    const start = python.pyimport("feudbot.phone.start");
    const language = await home.during(() => start.first_language(languages));
    if (home.isForbidden) postMessage({ topic: "store", state: "forbidden" });
    await lists.loadAll(true);
    // With a question waiting, that shows better what is needed.
    if (!fresh.length) await lists.load(language).catch(() => null);
    if (!fresh.length) python.pyimport("feudbot.service.warm_up").warm_up(language);
    Object.assign(self, { python }); // for a benchmark, or a developer's console
    postMessage({ topic: "engine", state: "ready" });
    await breath();
    if (!fresh.length) python.pyimport("feudbot.vision.warm_up").warm_up().destroy();
    return engine;
  }

  /** Until the next question. The other languages are downloaded only when none needs the line. */
  async rest() {
    const timer = setTimeout(() => {
      if (!this.hasRested) postMessage({ topic: "worker", state: "resting" });
      this.hasRested = true;
      this.lists.loadAll();
    }, REST);
    await new Promise((resolve) => (wake = () => resolve(null)));
    clearTimeout(timer);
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
  }

  /** @param {Question} question */
  async #step(question) {
    try {
      question.job ??= await this.#begin(question);
      const stored = () => postMessage({ topic: "store", state: "written" });
      return JSON.parse(await this.home.during(() => question.job.step(), stored));
    } catch (error) {
      if (error instanceof StoreFullError) return { refusal: { code: "full" } };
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
