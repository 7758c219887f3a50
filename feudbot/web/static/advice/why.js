// "Why?": all that is known of the chosen move, and its figures beside those of its nearest rival.

import { advice as t } from "../shared/labels.js";
import { decimal } from "../shared/language.js";
import { action, h } from "../shared/render.js";
import { chanceText, isSame, title } from "./moves.js";
import { panel } from "./panel.js";
import { moveFor, state, update } from "./state.js";
import { verdictLines } from "./verdict.js";

/** @typedef {import("./types.js").Move} Move */

const PARTS = ["points", "kept", "reply", "later"];

/** @param {Move} move The word that its risk names, if the risk is worth a sentence. */
export const likelyReply = (move) =>
  (move.reasons?.some(({ code }) => code === "risk") && move.risk?.example) || null;

/** @param {Move} move */
export function whyPanel(move) {
  const { endgame, best_swap_note: swap } = state.advice ?? {};
  const isBest = isSame(move, moveFor("best"));
  const said = [
    ...(move.verdict && !isBest ? [] : (move.comparison ?? [])), // the verdict has compared it
    ...(move.reasons ?? []),
    ...move.directions.filter(({ code }) => code === "also_makes"),
    ...(isBest && swap ? [swap] : []),
  ];
  const items = said.map(({ message }) => h("li", {}, message));
  return panel(
    { id: "reasons", title: t.whyMove(title(move)) },
    move.verdict && verdictLines(move.verdict.filter(({ code }) => code !== "your_move")),
    h("ul", { class: "reasons" }, items),
    Boolean(move.landings?.length) && replies(move),
    isBest && endgame && endgameLine(endgame),
    comparison([move, isBest ? runnerUp(move) : moveFor("best")]),
  );
}

/** @param {Move} best The top score, or else the next best. */
function runnerUp(best) {
  const top = moveFor("top");
  return top && !isSame(top, best) ? top : state.advice?.candidates[1];
}

/** @param {Move} move */
function replies(move) {
  const { shaded } = state;
  const toggle = () => update({ shaded: !shaded });
  const legend = [h("span", { class: "dot" }), t.dots, likelyReply(move) && ` ${t.replyLegend}`];
  return [
    action(t.showReplies, toggle, { id: "show-reply", "aria-pressed": String(shaded) }),
    shaded && h("p", { class: "faint" }, legend),
  ];
}

/** @param {{opening: string[], turns: string[], outcome: string}} endgame */
function endgameLine({ opening, turns, outcome }) {
  const items = turns.map((turn) => h("li", {}, turn));
  return h(
    "div",
    { id: "endgame" },
    h("p", {}, opening.join(" ")),
    h("ol", { class: "line" }, items),
    h("p", {}, h("b", {}, outcome)),
  );
}

/** @param {(Move | null | undefined)[]} pair Each column of parts adds up. */
function comparison(pair) {
  const moves = /** @type {Move[]} */ (pair.filter((move) => move?.parts));
  if (moves.length < 2) return null;
  const parts = moves.map((move) => PARTS.map((name) => Math.round(move.parts?.[name] ?? 0)));
  const whole = (/** @type {number} */ figure) => decimal(figure, { digits: 0, signed: true });
  const isAlike = parts[0].every((part, at) => part === parts[1][at]);
  const partRows = PARTS.flatMap((name, at) =>
    !isAlike && parts.some((each) => each[at])
      ? [[name, ...parts.map((each) => whole(each[at]))]]
      : [],
  );
  const totals = [
    ["value", ...parts.map((each) => whole(each.reduce((sum, part) => sum + part)))],
    ["chance", ...moves.map((move) => chanceText(move.win_chance))],
  ].filter(([, first, second]) => first !== second);
  const rows = [...partRows, ...totals];
  if (!rows.length) return null;
  const heading = (/** @type {Move} */ move) =>
    h("th", { scope: "col" }, title(move), h("small", {}, move.at));
  const row = (/** @type {(string | null)[]} */ [name, ...cells]) =>
    h(
      "tr",
      { "data-part": name },
      h("th", { scope: "row" }, t.parts[name ?? ""]),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "table",
    { class: "parts" },
    h("thead", {}, h("tr", {}, h("td"), moves.map(heading))),
    h("tbody", {}, rows.map(row)),
  );
}
