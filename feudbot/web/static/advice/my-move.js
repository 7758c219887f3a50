// "How good is my move?": laying tiles on the board, to have them rated.

import { make } from "../shared/dom.js";
import { advice as t } from "../shared/labels.js";
import { Laying } from "../shared/laying.js";
import { action, h, spinner } from "../shared/render.js";
import { tilesOf } from "../shared/rules.js";
import { openPanel, panel } from "./panel.js";
import { myMove, state, update } from "./state.js";
import { rate, stopRating } from "./thinking.js";

export const layingBoard = make("div", { id: "laying-board" });
const layingRack = make("div", { id: "laying-rack" });
export const layingTable = make(
  "div",
  { id: "laying-table", class: "stack" },
  layingBoard,
  layingRack,
);

const submit = () => rate(state.laying);
const laying = new Laying(layingBoard, layingRack, { onChange: changed, onSubmit: submit });
let dealt = ""; // the position that is being laid on

/** Call it before each drawing. It deals the tiles when the panel opens. */
export function syncLaying() {
  const position = state.panel === "laying" ? state.entry?.position : null;
  layingTable.hidden = !position;
  const wanted = position ? JSON.stringify(position) : "";
  if (wanted === dealt) return;
  dealt = wanted;
  if (!position) return;
  const { points, alphabet } = tilesOf(position);
  laying.deal({ ...position, points, letters: alphabet });
  laying.decorate({ marks: { last: position.last_move?.squares } });
  laying.lay(state.laying);
}

/** @param {import("./types.js").Placement[]} placements */
function changed(placements) {
  if (String(placements) === String(state.laying)) return;
  stopRating();
  update({ laying: placements });
}

export function layButton() {
  const open = () => {
    state.laying = [];
    openPanel("laying");
  };
  return action(myMove() ? t.tryAnother : t.myMove, open, { id: "lay" });
}

export function layingPanel() {
  const { isBusy, problem } = state.rating;
  const look = { id: "rate", class: "primary", disabled: !state.laying.length };
  const { zoom, recall } = laying.buttons;
  const said = problem ? h("p", { class: "warning" }, problem) : h("p", {}, t.howToLay);
  return panel(
    { id: "my-move", title: t.myMove },
    h("div", { class: "row" }, zoom, recall, action(t.rate, submit, look)),
    h("div", { role: "status" }, isBusy ? spinner(t.thinking) : said),
  );
}
