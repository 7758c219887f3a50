// The advice page: a screenshot in, the best move out.

import "../shared/frame.js";
import { Board } from "../shared/board.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { fitOnScreen } from "../shared/fit.js";
import { Hints } from "../shared/hints.js";
import { capitalised, languageName, translate } from "../shared/language.js";
import { Rack } from "../shared/rack.js";
import { scoreText } from "../shared/scores.js";
import { EMPTY, slotsOf, splitTiles, squareName } from "../shared/tiles.js";
import { unseenItems } from "../shared/unseen.js";
import { drawBesideRack } from "./beside-rack.js";
import { drawCandidates } from "./candidates.js";
import { allDoubts, drawDoubts, drawNotes, drawOffer } from "./doubts.js";
import { editRack, editSquare, typeOnBoard } from "./editor.js";
import { startByHand } from "./corrections.js";
import { addFinderButton } from "./finder.js";
import { openGames } from "./games.js";
import { followOtherTabs } from "./filed.js";
import { drawLaying } from "./my-move.js";
import { drawReview, handleBackInReview, leaveReview, refresh } from "./review.js";
import { openSettings } from "./settings.js";
import { candidates, chosenMove, current, isHinting, myMove, onUpdate, rules, state, tilesOf, update } from "./state.js";
import { advice as t, asking } from "../shared/labels.js";
import { think } from "./thinking.js";
import { askAbout, threatLayers } from "./threats.js";
import { acceptUploads, drawWayBack } from "./uploads.js";
import { hintingParts, likelyReply, moveParts, spinner, undoNote } from "./verdict.js";

const board = new Board(byId("board"), {
  onTap: tapSquare,
  onKey: (event, row, column) => typeOnBoard(board, event, row, column),
});
const rack = new Rack(byId("rack"), { onTap: editRack });
const hints = new Hints(byId("hints"), { ask: () => candidates()[0], onStep: (hint) => update({ hint, chosen: null }) });

/** An empty square is a question, unless the position itself is what the player is working on. */
function tapSquare(row, column) {
  const { position, file } = current();
  if (!state.advice || splitTiles(position.board[row])[column] !== EMPTY) return editSquare(row, column);
  const isDoubted = allDoubts().some(({ square }) => String(square) === String([row, column]));
  if (file && !isDoubted) return askAbout(row, column);
  const ask = ({ target }) => {
    target.closest("dialog").close();
    askAbout(row, column);
  };
  editSquare(row, column, button(asking.threats(squareName(row, column)), ask));
}

function draw() {
  const focused = document.activeElement;
  const entry = state.review ? null : current();
  byId("welcome").hidden = Boolean(state.id || state.review);
  byId("position").hidden = !entry;
  byId("review").hidden = !state.review;
  const busy = state.busy ?? (state.id && !state.review && !entry && t.thinking);
  fill(byId("busy"), busy && [make("span", { class: "spinner" }), busy]);
  drawWayBack();
  drawReview();
  drawLaying(entry?.position);
  const threats = threatLayers();
  if (entry) drawPosition(entry.position, threats);
  // The keyboard keeps its place when what it was on is drawn anew, or goes away.
  if (entry && !focused.offsetParent && focused !== document.body && !focused.closest("dialog")) {
    const again = byId(focused.id);
    (again?.offsetParent ? again : byId("verdict")).focus({ preventScroll: true });
  }
}

function drawPosition(position, threats) {
  const move = isHinting() ? null : chosenMove();
  byId("hints").hidden = !isHinting();
  hints.reset(isHinting() ? state.hint : 0, isHinting() ? candidates()[0] : null);
  drawTable(position, threats ?? moveLayers(move));
  drawBesideRack(position);
  drawDoubts();
  const { notice, game_over: isOver } = current();
  byId("tap-to-correct").hidden = Boolean(isOver);
  fill(byId("notice"), notice && make("p", { class: isOver ? "result" : "warning" }, notice.message));
  fill(byId("move"), state.undo && undoNote(), move ? moveParts() : isHinting() ? hintingParts() : !isOver && waiting(position));
  drawCandidates(move ? candidates() : []);
  drawNotes();
  drawOffer();
  drawSituation(position);
}

function moveLayers(move) {
  const laid = (move ?? myMove())?.placements;
  if (!move || !state.shaded) return { laid, tiles: (move ?? myMove())?.tiles };
  return { laid, tiles: move.tiles, shade: move.landings, reply: likelyReply(move)?.placements };
}

function drawTable(position, { tiles = [], marks: more, ...layers }) {
  const { points } = tilesOf(position);
  const doubts = allDoubts();
  const doubted = doubts.map((doubt) => doubt.square).filter(Boolean);
  board.show({
    ...position,
    points,
    ...layers,
    marks: { last: position.last_move?.squares, doubt: doubted, hint: hints.squares, ...more },
  });
  const marks = { new: slotsOf(tiles, position.rack), doubt: doubts.map((doubt) => doubt.rack_slot) };
  rack.show({ rack: position.rack, points, marks });
}

function waiting(position) {
  if (!position.rack) return [make("p", {}, current().file ? t.needsRack : t.needsBoard), button(t.enterRack, () => editRack(0), { id: "enter-rack" })];
  return state.thinking ? spinner(t.thinking) : button(t.tryAgain, () => think(), { id: "try-again" });
}

function drawSituation({ language, scores }) {
  const { unseen, in_bag: inBag } = current();
  const bag = inBag ? t.inBag(inBag) : t.bagEmpty;
  const parts = [current().game_name, capitalised(languageName(language)), scores && t.standing(...scores.map(scoreText)), bag];
  byId("overview").textContent = parts.filter(Boolean).join(" · ");
  byId("holdings").textContent = state.advice?.holdings_note?.message ?? "";
  byId("holdings").hidden = !state.advice?.holdings_note;
  byId("unseen-title").textContent = t.unseen(unseen.length);
  fill(byId("unseen"), unseenItems(unseen));
}

translate(document.querySelector("main"), t);
new Rack(byId("logo")).show({ rack: "FEUDBOT", points: rules.languages.da.points, marks: { new: [4, 5, 6] } });
byId("by-hand").onclick = startByHand;
byId("open-games").onclick = openGames;
byId("open-settings").onclick = byId("overview").onclick = openSettings;
byId("leave-review").onclick = leaveReview;
fitOnScreen(byId("table"), byId("board"));
fitOnScreen(byId("laying-table"), byId("laying-board"));
addFinderButton();
acceptUploads();
followOtherTabs(refresh);
handleBackInReview();
onUpdate(draw);
draw();
refresh();
