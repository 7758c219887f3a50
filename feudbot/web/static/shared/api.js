// Asking the server, or in the phone app its worker, and showing what is refused.

import { ask } from "../app/engine.js";
import { isApp } from "../app/status.js";
import { button, byId, fill, make } from "./dom.js";
import { pageLanguage } from "./language.js";
import { common } from "./labels.js";

const VOICE = { "Accept-Language": pageLanguage, "Feudbot-Front": "page" };

/** The message is a sentence for the player, in the page's language. */
export class Refusal extends Error {
  constructor(code, answer = { error: common.refusals[code] }) {
    super(answer.error);
    this.code = code;
    this.answer = answer;
  }
}

/**
 * The JSON answer, or a thrown Refusal. With a body (a file, or else a value sent as JSON) it is
 * a POST. `query` leaves out null and undefined. Aborting `signal` stops the server's search too.
 * In the phone app, long work gives `onDraft` its best so far.
 */
export async function api(path, { body, query = {}, method, signal, onDraft } = {}) {
  method ??= body === undefined ? "GET" : "POST";
  if (!isApp) return overHttp(path, { body, query, method, signal });
  const given = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== null));
  const { answer, refusal } = await ask({ route: `${method} ${path}`, query: given, body }, { signal, onDraft });
  if (refusal) throw new Refusal(refusal.code, refusal.error ? refusal : undefined);
  return answer;
}

async function overHttp(path, { body, query, method, signal }) {
  const given = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value !== null && value !== undefined);
  const address = given.length ? `${path}?${new URLSearchParams(given)}` : path;
  const isJson = body !== undefined && !(body instanceof Blob);
  let response, text;
  try {
    response = await fetch(address, {
      method,
      headers: { ...VOICE, ...(isJson ? { "Content-Type": "application/json" } : {}) },
      body: isJson ? JSON.stringify(body) : body,
      signal,
    });
    text = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new Refusal("offline");
  }
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Refusal("broken");
  const answer = JSON.parse(text);
  if (!response.ok) throw new Refusal(answer.code, answer);
  return answer;
}

/** Run an action, and show its refusal at the top of the page. Gives undefined if it is refused. */
export async function attempt(action) {
  showProblem(null);
  try {
    return await action();
  } catch (error) {
    if (error instanceof Refusal) showRefusal(error);
    else if (error.name !== "AbortError") throw error;
    return undefined;
  }
}

/** The way on from a damaged store, if that is the cause. */
export function mendButton(cause) {
  const mend = async ({ target }) => {
    const { openYourData } = await import("./your-data.js");
    target.closest("dialog")?.close();
    openYourData(() => showProblem(null), { reloads: true });
  };
  return cause === "store_damaged" && button(common.data.mend, mend);
}

export function showRefusal({ code, message, answer }) {
  showProblem(code === "unstarted" ? null : message, mendButton(answer.cause)); // the app says above why it did not start
}

/** Null takes it away. */
export function showProblem(sentence, action = null) {
  const close = button("✕", () => showProblem(null), { class: "quiet", "aria-label": common.close });
  fill(byId("problem"), sentence ? [make("p", {}, sentence, action && [" ", action]), close] : []);
}
