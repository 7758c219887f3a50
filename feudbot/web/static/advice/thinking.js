// Keeping the advice in step with the position, the options and the player's words.

import { api, attempt } from "../shared/api.js";
import { announce } from "../shared/dom.js";
import { pageLanguage } from "../shared/language.js";
import { describeMove } from "../shared/tiles.js";
import { fingerLifted, isTouched } from "../shared/touch.js";
import { change, current } from "./history.js";
import { chosenMove, options, state, turnTo, update } from "./state.js";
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
  change(state.id, changes);
  return rethink();
}

/** The old advice goes at once, as it may now be wrong. */
export function rethink() {
  Object.assign(state, { advice: null, asked: null, chosen: null, shaded: false, hint: 0 });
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

async function ask(entry, signal) {
  const { position } = entry;
  const [reading, words] = await Promise.all([
    api("/api/recheck", { body: entry, signal }),
    api(`/api/words/${position.language}`, { signal }),
  ]);
  update({ reading, words });
  const doubted = [...new Set(entry.doubts.map((doubt) => doubt.kind))];
  const query = { common: options.common, sure: options.sure, seconds: options.seconds, doubted, seen: reading.seen_words };
  const asked = JSON.stringify([position, query, words, pageLanguage]);
  if (!position.rack || reading.game_over || asked === state.asked) return;
  update({ asked: null });
  const onDraft = options.hints || state.advice ? undefined : draftShower();
  const advice = await api("/api/best", { body: position, query, signal, onDraft });
  await fingerLifted();
  if (signal.aborted) return;
  update({ advice, asked });
  announce(options.hints ? t.hintsReady : describeMove(chosenMove()));
}
