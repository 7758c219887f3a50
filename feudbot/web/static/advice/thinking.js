// Keeping the advice in step with the position, the options and the player's words.

import { api, attempt, Refusal } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { describeMove, spell } from "../shared/tiles.js";
import { fingerLifted, isTouched } from "../shared/touch.js";
import { about, askGames, evenIfFull } from "./filed.js";
import { chosenMove, current, fromGame, moveKey, myMove, options, state, turnTo, update, written } from "./state.js";
import { send, unsent } from "./unsent.js";
import { advice as t } from "../shared/labels.js";

const BETWEEN_DRAFTS = 1000; // milliseconds

const NO_ADVICE = { advice: null, asked: null, chosen: null, laying: null, shaded: false, hint: 0 };

let asking = new AbortController();
let held = Promise.resolve(); // ends when the corrections so far have been made

export function stopThinking() {
  asking.abort();
  update({ thinking: false });
}

/** Its entry is asked for, unless it is given. */
export function openPosition(id, entry = null) {
  asking.abort();
  turnTo(id, entry);
  scrollTo(0, 0);
  return think({ isFresh: Boolean(entry) });
}

/** The advice waits for this work on the position, and for any that came before it. */
export async function holdThinking(work, keepsAdvice) {
  asking.abort();
  update({ ...(!keepsAdvice && NO_ADVICE), thinking: true });
  const done = held.then(work);
  const mine = (held = done.then(() => true, () => false));
  const isFresh = await mine;
  if (held === mine) think({ isFresh });
  return done;
}

/** Show what the service now says of the position. Advice on another one goes at once. */
export function takeEntry(entry) {
  const before = current()?.position;
  const tiles = (position) => String([position?.board, position?.rack]);
  if (before && tiles(entry.position) !== tiles(before)) state.laid = null; // new scores leave the player's move as it is
  const isOther = JSON.stringify(entry.position) !== JSON.stringify(before);
  const isSame = JSON.stringify(entry) === JSON.stringify(current()); // what is drawn refers to its parts
  update({ id: entry.id, ...(!isSame && { entry }), ...(before && isOther && { ...NO_ADVICE, lastMove: null }) });
}

/** The old advice goes at once, as it may now be wrong. */
export function rethink() {
  Object.assign(state, NO_ADVICE, { rethinks: state.rethinks + 1 });
  return think();
}

/** Ask for what is missing or out of date. A newer question calls off the one before. */
export async function think({ isFresh = false } = {}) {
  asking.abort();
  if (!state.id || state.review) return update({ thinking: false });
  const { signal } = (asking = new AbortController());
  update({ thinking: true });
  await attempt(() => ask(signal, isFresh));
  if (signal.aborted) return;
  if (!current()) return turnTo(null);
  update({ thinking: false });
  if (state.advice && current().saved) await tellAdvised(signal);
}

/** The review never calls an advised move a mistake. The answer says how my last move was judged. */
async function tellAdvised(signal) {
  const { kind, placements, tiles } = state.undo ? chosenMove() : state.advice.candidates[0];
  const move = options.hints ? undefined : kind === "play" ? written(placements) : `${kind} ${spell(tiles)}`;
  try {
    const { last_move: lastMove } = await askGames("/advised", { body: { id: state.id, move }, query: { common: options.common, sure: options.sure }, signal });
    await fingerLifted();
    if (!signal.aborted && lastMove?.message !== state.lastMove?.message) update({ lastMove });
  } catch (error) {
    if (!(error instanceof Refusal) && !signal.aborted) throw error; // the advice stands without it
  }
}

/** The first move shows at once, and a better one now and then, but never under a finger. */
function draftShower() {
  let shown = -Infinity;
  return (advice) => {
    if (isTouched() || performance.now() - shown < BETWEEN_DRAFTS) return;
    shown = performance.now();
    update({ advice });
  };
}

/** Have these tiles rated. If they make no move that is thrown, and the advice stays as it is. */
export async function rate(laid, signal) {
  const entry = current();
  const { query: { pending, ...query }, asked } = question(entry, laid);
  const advice = await api("/api/best", { body: entry.position, query: { ...query, laid: [pending] }, signal });
  await fingerLifted();
  if (signal.aborted) return;
  asking.abort();
  update({ advice, asked, laid, laying: null, chosen: moveKey(advice.yours[0]), shaded: false, thinking: false });
  announce(myMove().spoiler_free_verdict.map(({ message }) => message).join(" "));
}

function question(entry, tiles) {
  const { position, doubts, seen_words: seen } = entry;
  const doubted = [...new Set(doubts.map((doubt) => doubt.kind))].filter((kind) => kind !== "impossible");
  const { common, sure, seconds } = options;
  const query = { common, sure, seconds, doubted, ...fromGame(entry), seen, pending: written(tiles) };
  return { query, asked: JSON.stringify([position, query, state.words, pageLanguage]) };
}

/** A position that has been deleted leaves the page with none. */
async function refetch(signal) {
  await held;
  try {
    const { id } = state;
    if (unsent(id).length) {
      const sent = held.then(() => send(id, takeEntry));
      held = sent.catch(() => {});
      await sent;
    }
    signal.throwIfAborted();
    const entry = await evenIfFull(askGames, "/position", { body: about(state.id, current()), signal });
    signal.throwIfAborted();
    takeEntry(entry);
  } catch (error) {
    if (error.code !== "gone") throw error;
    update({ entry: null });
  }
}

async function ask(signal, isFresh) {
  if (!isFresh) await refetch(signal);
  const entry = current();
  if (!entry) return;
  const { position } = entry;
  update({ words: await api(`/api/words/${position.language}`, { signal }) });
  const { query, asked } = question(entry, state.laid ?? entry.pending);
  if (!position.rack || entry.game_over || asked === state.asked) return;
  update({ asked: null });
  const onDraft = options.hints || state.advice ? undefined : draftShower();
  const advice = await api("/api/best", { body: position, query, signal, onDraft });
  await fingerLifted();
  if (signal.aborted) return;
  update({ advice, asked });
  announce(options.hints ? t.hintsReady : describeMove(chosenMove()));
}
