// Keeping the advice in step with the position, the options and the player's words.

import { api, attempt } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { describeMove } from "../shared/tiles.js";
import { fingerLifted, isTouched } from "../shared/touch.js";
import { change, current } from "./history.js";
import { chosenMove, moveKey, myMove, options, state, turnTo, update, written } from "./state.js";
import { advice as t } from "../shared/labels.js";

const BETWEEN_DRAFTS = 1000; // milliseconds

let asking = new AbortController();

export function stopThinking() {
  asking.abort();
  update({ thinking: false });
}

export function openPosition(id) {
  asking.abort();
  turnTo(id);
  scrollTo(0, 0);
  return think();
}

/** Change the position that is shown. */
export function correct(changes) {
  const tiles = () => String([current()?.position.board, current()?.position.rack]);
  const before = tiles();
  change(state.id, changes);
  if (tiles() !== before) state.laid = null; // new scores or options leave the player's move as it is
  return rethink();
}

/** The old advice goes at once, as it may now be wrong. */
export function rethink() {
  Object.assign(state, { advice: null, asked: null, chosen: null, laying: null, shaded: false, hint: 0 });
  return think();
}

/** Ask for what is missing or out of date. A newer question calls off the one before. */
export async function think() {
  asking.abort();
  const entry = current();
  if (!entry) return update({ thinking: false });
  const { signal } = (asking = new AbortController());
  update({ thinking: true });
  await attempt(() => ask(entry, signal));
  if (!signal.aborted) update({ thinking: false });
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

function question({ position, doubts, my_turn }, tiles) {
  const doubted = [...new Set(doubts.map((doubt) => doubt.kind))];
  const { common, sure, seconds } = options;
  const query = { common, sure, seconds, doubted, my_turn, seen: state.reading?.seen_words, pending: written(tiles) };
  return { query, asked: JSON.stringify([position, query, state.words, pageLanguage]) };
}

async function ask(entry, signal) {
  const { position } = entry;
  const [reading, words] = await Promise.all([
    api("/api/recheck", { body: entry, signal }),
    api(`/api/words/${position.language}`, { signal }),
  ]);
  update({ reading, words });
  const { query, asked } = question(entry, state.laid ?? entry.pending);
  if (!position.rack || reading.game_over || asked === state.asked) return;
  update({ asked: null });
  const onDraft = options.hints || state.advice ? undefined : draftShower();
  const advice = await api("/api/best", { body: position, query, signal, onDraft });
  await fingerLifted();
  if (signal.aborted) return;
  update({ advice, asked });
  announce(options.hints ? t.hintsReady : describeMove(chosenMove()));
}
