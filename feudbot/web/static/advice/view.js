// The advice view, at ?position=ID: a filed position, and the move to play in it.

import { chooseBar } from "../games/bar.js";
import { followOtherTabs } from "../games/filed.js";
import { intake, onIntake, takeFreshEntry } from "../games/intake.js";
import { context } from "../settings/context.js";
import { onSettingsChange } from "../settings/options.js";
import { make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { advice as t } from "../shared/labels.js";
import { action, h, render } from "../shared/render.js";
import { NEW_POSITION, parameter, positionAddress } from "../shell/addresses.js";
import { go, syncHistory } from "../shell/history.js";
import { aimSwitch } from "./aims.js";
import { allMovesPanel, syncAllMoves } from "./all-moves.js";
import { openRejection } from "./bans.js";
import { coachSwitch } from "./coach-switch.js";
import { doubtsCard } from "./doubts.js";
import { layButton, layingBoard, layingPanel, layingTable, syncLaying } from "./my-move.js";
import { notes } from "./notes.js";
import { overview } from "./overview.js";
import { closePanel } from "./panel.js";
import { openPositionSheet } from "./position-sheet.js";
import {
  chosenMove,
  dropOutdated,
  isCoached,
  isVeiled,
  onUpdate,
  state,
  turnTo,
  update,
} from "./state.js";
import { boardElement, drawTable, table } from "./table.js";
import { noteHelp, setOnShow, think } from "./thinking.js";
import { syncThreats, threatsPanel } from "./threats.js";
import { verdict } from "./verdict.js";
import { waiting } from "./waiting.js";
import { whyPanel } from "./why.js";

/** @typedef {import("./types.js").Entry} Entry */

const element = make("div");
/** @type {(() => void)[]} */
let stopFitting = [];

/** @type {import("../shell/router.js").View} */
export const view = {
  element,
  show,
  hide() {
    noteDraft();
    setOnShow(false);
    for (const stop of stopFitting.splice(0)) stop();
    if (state.panel === "threats") state.panel = null;
    syncThreats();
    context.entry = null;
  },
  layers: {
    depth: () => (state.panel ? 1 : 0),
    leave: () => void closePanel(),
  },
};

function show() {
  if (element.isConnected) noteDraft();
  const id = parameter("position");
  if (id === NEW_POSITION && intake.opened)
    return go(positionAddress(intake.opened), { replace: true });
  setOnShow(true);
  const entry = takeFreshEntry(id);
  turnTo(id === NEW_POSITION ? null : id, entry);
  if (!stopFitting.length)
    stopFitting = [fitOnScreen(table, boardElement), fitOnScreen(layingTable, layingBoard)];
  think({ isFresh: Boolean(entry) });
}

function draw() {
  if (!element.isConnected) return;
  const { entry, panel } = state;
  const focused = document.activeElement;
  context.entry = entry;
  syncLaying();
  syncAllMoves();
  syncThreats();
  syncHistory();
  if (entry) drawTable(entry);
  const position = {
    id: "position",
    class: isCoached() ? "beside long coached" : "beside long",
    "data-panel": panel,
    hidden: !entry,
  };
  const side = h("div", { id: "side", class: "stack", tabindex: -1 }, entry && beside(entry));
  render(
    element,
    entry ? overview(entry) : waiting(),
    h("div", position, table, layingTable, side),
    (!panel || panel === "threats") && chooseBar(rejectedButton()),
  );
  // The keyboard keeps a place when what it was on has gone.
  if (focused && !focused.isConnected)
    element.querySelector("#side")?.focus({ preventScroll: true });
}

/** @param {Entry} entry What stands below the board, or beside it on a wide screen. */
function beside(entry) {
  const move = chosenMove();
  if (state.panel === "why" && move) return whyPanel(move);
  if (state.panel === "moves" && move) return allMovesPanel();
  if (state.panel === "laying") return [layingPanel(), doubtsCard(entry.doubts)];
  if (state.panel === "threats" && state.threats)
    return [threatsPanel(state.threats), doubtsCard(entry.doubts)];
  return [
    verdict(entry),
    move && aimSwitch(),
    !entry.game_over && h("div", { id: "ways", class: "row" }, coachSwitch(), move && layButton()),
    move && assumedOpponent(entry),
    notes(entry),
    !entry.game_over &&
      h("p", { id: "tap-to-correct", class: "faint" }, isVeiled() ? t.tapToLay : t.tapToCorrect),
  ];
}

/** @param {import("./types.js").Entry} entry The player can overrule it, in a filed game. */
function assumedOpponent({ game }) {
  const said = state.advice?.opponent_note?.message;
  const change = game && action(t.changeOpponent, openPositionSheet, { class: "link" });
  return said && h("p", { id: "opponent", class: "faint" }, said, " ", change);
}

function rejectedButton() {
  const move = chosenMove();
  return move?.kind === "play" && action(t.rejected, () => openRejection(move), { id: "rejected" });
}

/** A player who leaves while the search goes on may well play the move that was on show. */
function noteDraft() {
  if (!state.asked) noteHelp();
}

function settingsChanged() {
  dropOutdated();
  update();
  if (element.isConnected) think();
}

onUpdate(draw);
onSettingsChange(settingsChanged);
followOtherTabs(() => element.isConnected && think());
onIntake(() => element.isConnected && parameter("position") === NEW_POSITION && show());
document.addEventListener(
  "visibilitychange",
  () => document.hidden && element.isConnected && noteDraft(),
);
addEventListener("keydown", ({ key, defaultPrevented }) => {
  const isOnTop = element.isConnected && state.panel && !document.querySelector("dialog[open]");
  if (key === "Escape" && !defaultPrevented && isOnTop) closePanel();
});
