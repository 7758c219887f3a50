// "How good is my move?": laying tiles on the board, to have them rated.

import { Refusal } from "../shared/api.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { advice, asking as t } from "../shared/labels.js";
import { Laying } from "../shared/laying.js";
import { openPanel, removePanel } from "./panel.js";
import { state, tilesOf, update } from "./state.js";
import { rate } from "./thinking.js";
import { spinner } from "./verdict.js";

const laying = new Laying(byId("laying-board"), byId("laying-rack"), {
  onChange: changed,
  onSubmit: submit,
});
const status = make("div", { role: "status" });
const rateButton = button(t.rate, submit, { id: "rate", class: "primary" });

/** @type {HTMLDialogElement | null} */
let panel = null;
let dealt = ""; // the position that is being laid on
let asking = new AbortController();

/** Opens and closes with `state.laying`. @param {any} position none, where no position is shown */
export function drawLaying(position) {
  const isLaying = Boolean(position && state.laying);
  byId("table")?.toggleAttribute("hidden", isLaying);
  byId("laying-table")?.toggleAttribute("hidden", !isLaying);
  const wanted = isLaying ? JSON.stringify(position) : "";
  if (wanted === dealt) return;
  dealt = wanted;
  asking.abort();
  removePanel(panel);
  panel = isLaying ? open(position) : null;
}

/** @param {any} position */
function open(position) {
  const { points, alphabet } = tilesOf(position);
  laying.deal({ ...position, points, letters: alphabet });
  laying.decorate({ marks: { last: position.last_move?.squares } });
  laying.lay(state.laying);
  const { zoom, recall } = laying.buttons;
  const controls = make("div", { class: "row" }, zoom, recall, rateButton);
  return openPanel(
    { id: "my-move", title: t.myMove, onClose: () => update({ laying: null }) },
    controls,
    status,
  );
}

/** @param {unknown[]} placements */
function changed(placements) {
  asking.abort();
  rateButton.disabled = !placements.length;
  fill(status, make("p", { class: "faint" }, t.howToLay));
  if (String(placements) !== String(state.laying)) update({ laying: placements });
}

async function submit() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  fill(status, spinner(advice.thinking));
  try {
    await rate(laying.placements, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    fill(status, make("p", { class: "warning" }, error.message));
  }
}
