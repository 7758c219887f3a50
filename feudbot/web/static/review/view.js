// The review of one filed game, at ./?review=ID.

import { tellAdvised } from "../advice/help-log.js";
import { followOtherTabs, followOwnChanges } from "../games/filed.js";
import { gameLabel } from "../games/label.js";
import { onSettingsChange } from "../settings/options.js";
import { Refusal, showProblem, showRefusal } from "../shared/api.js";
import { make } from "../shared/dom.js";
import { common, review as t } from "../shared/labels.js";
import { action, h, render, spinner } from "../shared/render.js";
import { loadFromTab, saveInTab } from "../shared/tab-storage.js";
import { GAMES, parameter, positionAddress, trainAddress } from "../shell/addresses.js";
import { go, syncHistory } from "../shell/history.js";
import { reviews } from "./asking.js";
import { Report } from "./report.js";
import { askForRack } from "./skipped-rack.js";

/** @typedef {import("./game.js").Place} Place */

const GONE = ["no_filed_game", "filed_game_deleted", "field_refused"];

const state = {
  id: "",
  /** @type {import("./asking.js").Review | null} */
  review: null,
  /** @type {Place | null} */
  place: null,
  /** @type {"gone" | "failed" | null} */
  problem: null,
};
/** @type {AbortController | null} Null while another view is shown. */
let asking = null;

const element = make("div", { id: "review" });
const reportElement = make("div");
const report = new Report(reportElement, {
  onPlace: keepPlace,
  openPosition: (file) => state.review && go(positionAddress(state.review.positions[file])),
  typeRack: (turn) => askForRack(state.id, turn + 1),
});

/** @type {import("../shell/router.js").View} */
export const view = {
  element,
  show() {
    state.id = parameter("review") ?? "";
    // A reload and Back come to the open turn's own entry in the history. A link does not.
    keepPlace(history.state?.depth ? loadFromTab(`review.${state.id}`) : null);
    ask();
  },
  hide() {
    asking?.abort();
    asking = null;
    report.clear();
  },
  layers: {
    depth: () => (state.place ? 1 : 0),
    leave() {
      const { place } = state;
      moveTo(null);
      return () => moveTo(place);
    },
  },
};

onSettingsChange(askAgain);
followOtherTabs(askAgain);
followOwnChanges(askAgain);

function askAgain() {
  if (asking) ask();
}

/** What is on show may be out of date, so it is put away first. */
async function ask() {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  update({ review: null, problem: null });
  try {
    for await (const review of reviews(state.id, signal)) {
      if (state.place && !review.turns[state.place.turn]) keepPlace(null);
      update({ review });
      noteAnswer(review);
    }
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    refused(error);
  }
}

/** @param {import("./asking.js").Review} review That of a lone position shows the move to play. */
function noteAnswer({ study, coached, positions, files }) {
  if (study?.advice && !coached) tellAdvised(positions[files[0]], study.advice.candidates[0]);
}

/** @param {Refusal} refusal */
function refused(refusal) {
  if (GONE.includes(/** @type {any} */ (refusal.answer).cause)) {
    keepPlace(null);
    update({ review: null, problem: "gone" });
  } else {
    showRefusal(refusal);
    update({ problem: "failed" });
  }
}

function retry() {
  showProblem(null);
  ask();
}

/** @param {Place | null} place */
function moveTo(place) {
  keepPlace(place);
  report.open(place);
}

/** @param {Place | null} place */
function keepPlace(place) {
  state.place = place;
  saveInTab(`review.${state.id}`, place);
  syncHistory();
}

/** @param {Partial<typeof state>} changes */
function update(changes) {
  const { review, place, problem } = Object.assign(state, changes);
  const back = h("a", { href: GAMES }, h("span", { "aria-hidden": "true" }, "‹ "), common.games);
  const top = h("p", { class: "way-back" }, back, review && gameLabel(review));
  render(element, top, review ? reportElement : withoutReview());
  if (!review) return report.clear();
  const [isCoached, training] = [review.coached, trainAddress({ game: review.id })];
  report.update({ game: review, place, isCoached, training, retry: problem && retry });
}

function withoutReview() {
  if (!state.problem) return h("div", { class: "card" }, spinner(t.opening));
  const isGone = state.problem === "gone";
  return h(
    "div",
    { class: `card stack ${state.problem}` },
    h("p", { role: "status" }, isGone ? t.gone : t.unfinished),
    isGone ? h("a", { class: "button", href: GAMES }, t.toGames) : action(common.tryAgain, retry),
  );
}
