// Getting today's cards and the progress, and keeping their slow work going in the background.

import { sendWords } from "../settings/unsent-words.js";
import { Refusal, showProblem } from "../shared/api.js";
import { askCards, askProgress, prepareProgress } from "./asking.js";
import { deal } from "./dealing.js";
import { isPreparing, state, update } from "./state.js";

const TURNS_AT_A_TIME = 5; // are judged before the progress is drawn again

let wanted = new AbortController();
/** @type {AbortSignal | null} That of the background work, while it runs. */
let working = null;
let latest = 0; // an earlier list may still have a card that has since been answered

export function stopLoading() {
  wanted.abort();
  wanted = new AbortController();
}

/** Ask anew. Work that is under way goes on. */
export async function refresh() {
  const { signal } = wanted;
  update({ refusal: null });
  try {
    await sendWords();
    await getToday(signal);
    await getProgress(signal);
    if (working !== signal) await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    if (state.awaited === "next") showProblem(null); // the refusal says more than "skipped" does
    update({ refusal: error, ...(state.awaited === "next" && { open: null, awaited: null }) });
  }
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} [hasEnded] The work on the cards has just said that it can do no more.
 */
async function getToday(signal, hasEnded = false) {
  const mine = ++latest;
  /** @type {import("./types.js").Today} */
  const today = await askCards("today", state.source, signal);
  signal.throwIfAborted();
  if (mine !== latest) return;
  update({ today, isStuck: today.waiting && (state.isStuck || hasEnded) });
  deal();
}

/** @param {AbortSignal} signal */
async function getProgress(signal) {
  if (state.isAsking) return;
  const progress = await askProgress(signal);
  signal.throwIfAborted();
  update({ progress });
}

/**
 * The cards come first, and the progress is worked on only while it is on show.
 * @param {AbortSignal} signal
 */
async function work(signal) {
  const isProgressDue = () => !state.isAsking && Boolean(state.progress?.waiting);
  working = signal;
  try {
    while (isPreparing() || isProgressDue()) {
      await (isPreparing() ? prepareCards(signal) : judgeTurns(signal));
      await getProgress(signal);
    }
  } finally {
    if (working === signal) working = null;
  }
}

/** @param {AbortSignal} signal */
async function prepareCards(signal) {
  const { waiting } = await askCards("prepare", state.source, signal);
  await getToday(signal, !waiting);
}

/** @param {AbortSignal} signal */
async function judgeTurns(signal) {
  for (let turn = 0; turn < TURNS_AT_A_TIME && !state.isAsking; turn++) {
    if (!(await prepareProgress(signal)).waiting) return;
  }
}
