// "How good is my move?": laying tiles on the board, or choosing a swap or a pass, to have it rated.

import { chooseSwap } from "../play/sheets.js";
import { make } from "../shared/dom.js";
import { common, play, advice as t } from "../shared/labels.js";
import { Laying } from "../shared/laying.js";
import { action, h, spinner } from "../shared/render.js";
import { rules, tilesOf } from "../shared/rules.js";
import { confirm } from "../shared/sheet.js";
import { spell, splitTiles } from "../shared/tiles.js";
import { hintedSquares } from "./coaching.js";
import { editSquare } from "./editor.js";
import { written } from "./moves.js";
import { closePanel, openPanel, panel } from "./panel.js";
import { current, isVeiled, myMove, state, update } from "./state.js";
import { rate, stopRating } from "./thinking.js";

export const layingBoard = make("div", { id: "laying-board" });
const layingRack = make("div", { id: "laying-rack" });
export const layingTable = make(
  "div",
  { id: "laying-table", class: "stack" },
  layingBoard,
  layingRack,
);

const submit = () => rate(written(state.laying) ?? "");
const laying = new Laying(layingBoard, layingRack, { onChange: changed, onSubmit: submit });
let dealt = ""; // the position that is being laid on
/** @type {import("./types.js").Square | null} */
let tapped = null;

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
  laying.decorate({ marks: { last: position.last_move?.squares, hint: hintedSquares() } });
  laying.lay(state.laying);
}

/** @param {import("./types.js").Placement[]} placements */
function changed(placements) {
  if (String(placements) === String(state.laying)) return;
  stopRating();
  update({ laying: placements });
}

/** @param {import("./types.js").Square | null} [square] The one that was tapped, to start from. */
export function openLaying(square = null) {
  tapped = square;
  state.laying = [];
  openPanel("laying");
  if (square) laying.startAt(square);
}

export const layButton = () =>
  action(myMove() ? t.tryAnother : t.myMove, () => openLaying(), { id: "lay" });

export function layingPanel() {
  const { isBusy, problem } = state.rating;
  const look = { id: "rate", class: "primary" };
  const { zoom, recall } = laying.buttons;
  const said = problem ? h("p", { class: "warning" }, problem) : h("p", {}, t.howToLay);
  // The tap may have been meant for a tile that the reading missed.
  const square = state.laying.length ? null : tapped;
  const correct = () => {
    closePanel();
    if (square) editSquare(...square);
  };
  const beside = square && action(t.correctSquare, correct, { id: "correct-square" });
  return panel(
    { id: "my-move", title: isVeiled() ? t.layMine : t.myMove, beside },
    h(
      "div",
      { class: "row" },
      zoom,
      state.laying.length ? [recall, action(t.rate, submit, look)] : swapOrPass(),
    ),
    h("div", { role: "status" }, isBusy ? spinner(t.thinking) : said),
  );
}

/** They stand where Recall and Rate it have nothing to do yet. */
function swapOrPass() {
  const { position, in_bag: inBag } = current();
  const rateSwap = (/** @type {string[]} */ tiles) => rate(`swap ${spell(tiles)}`);
  const swap = () =>
    chooseSwap(splitTiles(position.rack), tilesOf(position).points, null, rateSwap);
  // It asks first, since a stray tap would be the try that counts.
  const pass = () => confirm(play.passSure, play.pass, () => rate("pass"));
  return [
    action(play.swap, swap, { id: "try-swap", disabled: inBag < rules.rack_size }),
    action(common.pass, pass, { id: "try-pass" }),
  ];
}
