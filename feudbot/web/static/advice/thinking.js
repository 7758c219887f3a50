// Keeping the advice in step with the position, the options and the player's words.

import { askGames } from "../games/filed.js";
import { options } from "../settings/options.js";
import { attempt, Refusal } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { advice as t } from "../shared/labels.js";
import { isFinal } from "../shared/outbox.js";
import { describeMove } from "../shared/tiles.js";
import { fingerLifted, isTouched } from "../shared/touch.js";
import { cachedAnswer } from "./cache.js";
import { tellAdvised, tellHinted, tellTried } from "./help-log.js";
import { askForAdvice, askForWords, fingerprint, questionAbout } from "./questions.js";
import {
  chosenMove,
  current,
  isVeiled,
  moveFor,
  myMove,
  NO_ADVICE,
  SWITCHED,
  state,
  update,
} from "./state.js";
import { askForEntry, sendCorrections, unsent } from "./unsent.js";

/** @typedef {import("./types.js").Entry} Entry */

const BETWEEN_DRAFTS = 1000; // milliseconds

let asking = new AbortController();
let rating = new AbortController();
/** @type {Promise<unknown>} It ends when the corrections so far have been made. */
let held = Promise.resolve();
let isOnShow = false;

/** @param {boolean} isShown While the view is hidden, its search would only slow the one on show. */
export function setOnShow(isShown) {
  isOnShow = isShown;
  asking.abort();
  stopRating();
}

/**
 * Ask for what is missing or out of date. A newer question calls off the one before.
 * @param {{isFresh?: boolean}} [how] `isFresh` says that the entry has just come from the service.
 */
export async function think({ isFresh = false } = {}) {
  asking.abort();
  const { id } = state;
  if (!id || !isOnShow) return update({ thinking: false });
  asking = new AbortController();
  const { signal } = asking;
  update({ thinking: true });
  await attempt(async () => {
    if (!isFresh) await refetch(id, signal);
    if (state.entry) await ask(state.entry, signal);
  });
  if (signal.aborted) return;
  update({ thinking: false });
  if (!state.asked || !current().saved) return;
  await noteHelp();
  await judgeLastMove(id, signal);
}

/** Tell the game what the player has been shown. A draft is an answer too, if it is the last. */
export async function noteHelp() {
  const { entry, hint } = state;
  const [best, mine] = [moveFor("best"), myMove()];
  if (!entry?.saved || !best) return;
  if (!isVeiled()) {
    state.entry = { ...entry, saw_answer: true };
    return tellAdvised(entry.id, best);
  }
  await Promise.all([mine?.grade && tellTried(entry.id, mine), hint > 0 && tellHinted(entry.id)]);
}

/**
 * The advice waits for this work on the position, and for any that came before it.
 * @param {() => Promise<void>} work
 * @param {boolean} keepsAdvice For work that leaves the tiles as they are.
 */
export async function holdThinking(work, keepsAdvice) {
  const { id } = state;
  asking.abort();
  stopRating();
  update({ ...(!keepsAdvice && NO_ADVICE), thinking: true });
  const done = held.then(work);
  const mine = done.then(
    () => true,
    () => false,
  );
  held = mine;
  const isFresh = await mine;
  if (held === mine && state.id === id) think({ isFresh });
  return done;
}

/** @param {Entry} entry What the service now says. Advice on another position goes at once. */
export function takeEntry(entry) {
  if (entry.id !== state.id) return;
  const before = state.entry?.position ?? entry.position;
  const tiles = (/** @type {Entry["position"]} */ { board, rack }) => String([board, rack]);
  const isOther = JSON.stringify(entry.position) !== JSON.stringify(before);
  update({
    entry,
    ...(state.entry && entry.coached !== state.entry.coached && SWITCHED),
    ...(isOther && { ...NO_ADVICE, lastMove: null }),
    // New scores leave the player's own move as it is.
    ...(tiles(entry.position) !== tiles(before) && { rated: null, laying: [], banned: null }),
  });
}

/** @param {string} move As the API takes it. If it is not legal, the advice stays. */
export async function rate(move) {
  stopRating();
  rating = new AbortController();
  const { signal } = rating;
  update({ rating: { isBusy: true } });
  try {
    const words = state.words ?? (await askForWords(current().position.language, signal));
    const question = questionAbout(current(), words, move);
    const advice = await askForAdvice(question, signal);
    await fingerLifted();
    signal.throwIfAborted();
    const wasThinking = state.thinking;
    asking.abort();
    const shown = { chosen: advice.yours[0], panel: null, shaded: false, thinking: false };
    update({ advice, words, asked: question.key, rated: move, rating: {}, ...shown });
    announce(aboutMyMove());
    if (wasThinking) think({ isFresh: true });
    else noteHelp();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    update({ rating: { problem: error.message } });
  }
}

function aboutMyMove() {
  const { grade, coaching = [], spoiler_free_verdict: verdict = [] } = myMove() ?? {};
  const lines = (isVeiled() ? coaching : verdict).map(({ message }) => message);
  return [isVeiled() && grade && `${t.grades[grade]}.`, ...lines].filter(Boolean).join(" ");
}

export function stopRating() {
  rating.abort();
  state.rating = {};
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function refetch(id, signal) {
  await held;
  signal.throwIfAborted();
  try {
    if (unsent(id).length) {
      update(NO_ADVICE);
      const sent = sendCorrections(id, state.entry, takeEntry);
      held = sent.catch(() => {});
      await sent;
      signal.throwIfAborted();
    }
    const entry = await askForEntry(id, state.entry, signal);
    signal.throwIfAborted();
    takeEntry(entry);
  } catch (error) {
    if (signal.aborted || !(error instanceof Refusal) || error.code !== "gone") throw error;
    update({ ...NO_ADVICE, entry: null, isGone: true });
  }
}

/**
 * @param {Entry} entry
 * @param {AbortSignal} signal
 */
async function ask(entry, signal) {
  const words = await askForWords(entry.position.language, signal).catch(withoutFailedBan);
  signal.throwIfAborted();
  // Someone else in the household may have banned the very word on show.
  const isOutdated = state.asked && state.words && fingerprint(words) !== fingerprint(state.words);
  Object.assign(state, { words }, isOutdated && NO_ADVICE);
  const question = questionAbout(entry, words, state.rated);
  if (!entry.position.rack || entry.game_over || question.key === state.asked) return;
  let advice = cachedAnswer(entry.id, question.key);
  if (!advice) {
    if (state.advice || isOutdated) update({ asked: null }); // else a drawing would only delay it
    const onDraft = isVeiled() || state.advice ? undefined : draftShower();
    advice = await askForAdvice(question, signal, onDraft);
    if (state.advice) await fingerLifted();
    signal.throwIfAborted();
  }
  update({ advice, asked: question.key });
  announce(isVeiled() ? aboutMyMove() || t.findIt : describeMove(chosenMove()));
}

/**
 * A ban that the service refuses must not look as if it held.
 * @param {Refusal} error
 * @returns {never}
 */
function withoutFailedBan(error) {
  if (state.banned && !state.asked && isFinal(error)) update({ ...NO_ADVICE, banned: null });
  throw error;
}

/** The first move shows at once, and a better one now and then, but never under a finger. */
function draftShower() {
  let shown = Number.NEGATIVE_INFINITY;
  return (/** @type {import("./types.js").Advice} */ advice) => {
    if (isTouched() || isVeiled() || performance.now() - shown < BETWEEN_DRAFTS) return;
    shown = performance.now();
    update({ advice });
  };
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function judgeLastMove(id, signal) {
  const query = { common: options().common, sure: options().sure };
  try {
    const judged = await askGames("/last-move", { body: { id }, query, signal });
    await fingerLifted();
    if (!signal.aborted) update({ lastMove: judged.last_move });
  } catch (error) {
    if (!(error instanceof Refusal) && !signal.aborted) throw error; // the advice stands without it
  }
}
