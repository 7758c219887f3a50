// The answer: the move, its points and chance to win, and the one sentence that matters most.

import { mendButton } from "../shared/api.js";
import { common, advice as t } from "../shared/labels.js";
import { listed } from "../shared/language.js";
import { action, h, spinner } from "../shared/render.js";
import { positionAddress, reviewAddress } from "../shell/addresses.js";
import { undoBan } from "./bans.js";
import { coaching, gradeMark } from "./coaching.js";
import { doubtsCard } from "./doubts.js";
import { editRack } from "./editor.js";
import { openWords } from "./meanings.js";
import { chanceText, isSame, place, ringedTitle, tileNames, typed } from "./moves.js";
import { openPanel } from "./panel.js";
import { chosenMove, isVeiled, moveFor, myMove, state } from "./state.js";
import { rate, think } from "./thinking.js";
import { unsent } from "./unsent.js";

/**
 * @typedef {import("./types.js").Entry} Entry
 * @typedef {import("./types.js").Move} Move
 * @typedef {import("./types.js").Note} Note
 */

const STANDINGS = ["is_best", "behind_best", "wins_less"];

/** @param {Entry} entry */
export function verdict(entry) {
  const move = chosenMove();
  const { notice, game_over: isOver } = entry;
  return h(
    "section",
    { id: "verdict", class: "card", "aria-label": t.verdict, "aria-busy": String(isBusy()) },
    move ? headline(move, entry) : withoutMove(entry),
    move && howToLay(move),
    move && ownStanding(move),
    doubtsCard(entry.doubts),
    notice && !isOver && h("p", { id: "notice", class: "warning" }, notice.message),
    newerNote(entry),
    move && sentences(move),
    isCoaching(entry) && coaching(entry),
    state.banned && banNote(state.banned.words),
    !entry.saved && notFiled(entry),
  );
}

/** @param {Entry} entry The player can begin on a move while the search goes on. */
const isCoaching = ({ position, game_over: isOver }) =>
  isVeiled() && position.rack && !isOver && (state.advice || state.thinking);

const isBusy = () => state.thinking && !state.asked;

/** @type {(move: Move, entry: Entry) => import("../shared/render.js").Description} */
function headline(move, { position }) {
  const isPlay = move.kind === "play";
  const title = ringedTitle(move, position);
  const tell = () => openWords(move.words, position.language);
  const chance = chanceText(move.win_chance);
  return h(
    "div",
    { key: "headline", class: "headline" },
    h("h2", {}, isPlay ? action(title, tell, { class: "word" }) : title),
    isPlay && h("p", { class: "score" }, common.points(move.score)),
    h("p", { class: "place" }, [standing(move), isPlay && place(move)].filter(Boolean).join(" · ")),
    isVeiled()
      ? gradeMark(move)
      : chance && h("p", { key: "chance", class: "chance" }, t.chance(chance)),
  );
}

/** @param {Move} move */
function standing(move) {
  if (isSame(move, myMove())) return t.yourMove;
  if (state.chosen === "top" || state.chosen === "safest") return t.aims[state.chosen];
  return isSame(move, moveFor("best")) ? t.best : t.otherMove;
}

/** @param {Move} move What the board alone does not make plain. */
function howToLay(move) {
  const { kind, directions, tiles, kept } = move;
  const blanks = directions.find(({ code }) => code === "use_blanks");
  if (blanks) return h("p", { id: "how" }, blanks.message);
  // Of the player's own worse swap, "Swap X" would read as advice.
  const isOnlyTried = isSame(move, myMove()) && !isSame(move, moveFor("best"));
  if (kind !== "swap" || isOnlyTried) return null;
  return h("p", { id: "how" }, kept.length ? t.swapSome(listed(tileNames(tiles))) : t.swapAll);
}

/** @param {Move} move Of the player's own move, say plainly how far it is from the best. */
function ownStanding({ verdict }) {
  const said = verdict?.find(({ code }) => STANDINGS.includes(code ?? ""));
  return said && h("p", { id: "standing" }, said.message);
}

/** @param {Move} move */
function sentences(move) {
  const why = move.reasons && action(t.why, () => openPanel("why"), { id: "why", class: "link" });
  const said = (state.chosen === "safest" && state.advice?.safest_note) || move.gist;
  return [
    warnings(move)
      .filter((note) => !isAboutProof(note))
      .map(warningLine),
    h(
      "p",
      { id: "gist" },
      move.reasons ? [said?.message, " ", progress() ?? why] : rateButton(move),
    ),
    warnings(move).filter(isAboutProof).map(warningLine),
  ];
}

/** @param {Pick<Note, "code">} note It qualifies the result that the gist gives, so it comes after. */
const isAboutProof = ({ code }) => Boolean(code?.startsWith("proof_"));

/** @param {Pick<Note, "message">} note */
const warningLine = ({ message }) => h("p", { key: message, class: "warning" }, message);

/** @param {Move} move */
function warnings({ warnings, verdict = [], unsure }) {
  if (!warnings && !unsure.length) return [];
  if (!warnings) return [{ code: null, message: t.mayReject(listed(unsure, "disjunction")) }];
  // The verdict on my own move names its doubtful words itself.
  const others = warnings.filter((note) => !verdict.length || !isWarning(note));
  return [...verdict.filter(isWarning), ...others];
}

/** @param {string} text */
const inlineSpinner = (text) =>
  h("span", { class: "checking" }, h("i", { class: "spinner" }), text);

/** A draft says that it is one. */
function progress() {
  if (state.asked) return null;
  if (state.thinking) return inlineSpinner(t.checking);
  return action(common.tryAgain, () => think(), { id: "try-again", class: "link" });
}

/** @param {Move} move One from the list of all moves, which has not been weighed. */
export function rateButton(move) {
  const { isBusy, problem } = state.rating;
  if (isBusy) return inlineSpinner(t.thinking);
  const button = action(t.rateListed, () => rate(typed(move)), { class: "link" });
  return [problem, " ", button];
}

/** @param {Note} note */
const isWarning = ({ code }) => code === "may_reject" || code === "your_words_unlisted";

/** @param {Note[]} notes */
export function verdictLines(notes) {
  const line = (/** @type {Note} */ note) =>
    h("p", { class: isWarning(note) && "warning" }, note.message);
  return h("div", { id: "my-verdict" }, notes.map(line));
}

/** @param {Entry} entry */
function withoutMove(entry) {
  const { id, position, file, game, game_over: isOver, notice } = entry;
  if (isOver) {
    const review = game && h("a", { href: reviewAddress(game), class: "button primary" }, t.review);
    return [h("h2", { id: "result" }, notice?.message), review];
  }
  if (!position.rack) {
    const enter = action(t.enterRack, () => editRack(0), { id: "enter-rack" });
    return [enter, h("p", {}, file ? t.needsRack : t.needsBoard)];
  }
  const mine = myMove();
  if (isCoaching(entry)) return mine && headline(mine, entry);
  if (state.thinking) return spinner(t.thinking);
  return [
    unsent(id).length > 0 && h("p", { id: "unsent" }, t.unsent),
    action(common.tryAgain, () => think(), { id: "try-again" }),
  ];
}

/** @param {Entry} entry An earlier turn's move must not pass for the one to play now. */
function newerNote({ id, latest }) {
  if (!latest || latest === id) return null;
  const link = h("a", { href: positionAddress(latest) }, t.toNewest);
  return h("p", { id: "newer", class: "warning" }, t.earlierTurn, " ", link);
}

/** @param {string[]} words */
function banNote(words) {
  const undo = action(common.undo, undoBan, { id: "undo-ban", class: "link" });
  return h("p", { id: "undo" }, t.banned(listed(words)), " ", undo);
}

/** @param {Entry} entry */
function notFiled({ problem }) {
  const mend = mendButton(problem?.params.cause?.code);
  return h("p", { id: "not-filed", class: "warning" }, problem?.message ?? t.notFiled, " ", mend);
}
