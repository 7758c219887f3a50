// The list of moves to choose from: few figures at first, and their parts on request.

import { button, byId, fill, make } from "../shared/dom.js";
import { advice, asking as t } from "../shared/labels.js";
import { decimal, percent } from "../shared/language.js";
import { chosenMove, isMine, moveKey, state, update } from "./state.js";
import { choose, name, place } from "./verdict.js";

/** @type {Record<string, (move: any) => string>} */
const FIGURES = {
  score: (move) => String(move.score),
  value: (move) => decimal(move.value, { signed: true }),
  win_chance: (move) => percent(move.win_chance),
  final_lead: (move) => decimal(move.final_lead, { signed: true, digits: 0 }),
};

/** @param {any[]} moves */
export function drawCandidates(moves) {
  if (!moves.length) return fill(byId("candidates"));
  const { candidates: ranked, order, ordered_by: orderedBy } = state.advice;
  const columns = columnsFor(moves);
  const leading = order === "value" && columns.includes("final_lead") ? "final_lead" : order;
  const title = (/** @type {string} */ key) =>
    make("span", { class: key === leading && "leading" }, t.columns[key], key === leading && "↓");
  const row = (/** @type {any} */ move, /** @type {number} */ index) =>
    make("li", {}, candidateButton(move, index, columns, leading));
  const rows = moves.map(row);
  const meanings = columns.map((key) => t.columnMeanings[key]);
  const toggle = () => update({ parts: !state.parts });
  fill(
    byId("candidates"),
    orderedBy && make("p", { id: "ordered-by", class: "faint" }, orderedBy.message),
    make(
      "div",
      { class: "candidate titles", "aria-hidden": "true" },
      make("span", {}, advice.move),
      columns.map(title),
    ),
    make("ol", {}, rows.slice(0, ranked.length)),
    rows.length > ranked.length && make("ul", { class: "besides" }, rows.slice(ranked.length)),
    make(
      "p",
      { class: "faint" },
      [
        ...meanings,
        state.parts && t.partsMean,
        state.parts && columns.includes("final_lead") && t.leadIs,
      ]
        .filter(Boolean)
        .join(" "),
    ),
    // Advice that an earlier release kept has no parts.
    moves[0].shown_parts &&
      button(t.showParts, toggle, {
        id: "show-parts",
        class: "quiet",
        "aria-expanded": String(state.parts),
      }),
  );
}

/** The final lead is the net plus today's lead, so only one of them is shown. @param {any[]} moves */
function columnsFor(moves) {
  const has = (/** @type {string} */ key) => moves.every((move) => typeof move[key] === "number");
  return has("final_lead")
    ? ["score", "win_chance", "final_lead"]
    : ["score", "value", "win_chance"].filter(has);
}

/** @param {any} move @param {number} index @param {string[]} columns @param {string} leading */
function candidateButton(move, index, columns, leading) {
  const { best_swap: swap } = state.advice;
  const remarks = [
    place(move),
    isMine(move) ? t.yours : swap && moveKey(swap) === moveKey(move) && t.bestSwap,
    move.unsure.length > 0 && make("span", { class: "unsure" }, advice.unsure),
  ].filter(Boolean);
  const cell = (/** @type {string} */ key) =>
    make(
      "span",
      { class: key === leading && "leading", "data-figure": key },
      make("span", { class: "unseen" }, ` ${t.columns[key]} `),
      FIGURES[key]?.(move),
    );
  const about = make(
    "small",
    {},
    remarks.map((remark, at) => [at > 0 && " · ", remark]),
  );
  return [
    button(
      [make("span", {}, make("b", {}, name(move)), about), columns.map(cell)],
      () => choose(move, true),
      {
        id: `candidate-${index}`,
        class: "candidate",
        "aria-pressed": String(move === chosenMove()),
      },
    ),
    state.parts && move.shown_parts && sum(move),
  ];
}

/** @param {{shown_parts: Record<string, number>, value: number}} move */
function sum({ shown_parts: parts, value }) {
  const terms = Object.entries({ ...parts, value }).map(([key, figure]) => {
    const shown = decimal(figure, { signed: key !== "points", digits: key === "points" ? 0 : 1 });
    return make(
      "span",
      {},
      make("small", {}, t.parts[key]),
      " ",
      key === "value" && "= ",
      make("data", {}, shown),
    );
  });
  return make("p", { class: "parts" }, terms);
}
