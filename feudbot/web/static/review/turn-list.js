// The score sheet: my turns with their grades on the left, and the opponent's on the right.

import { common, review as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { scorePair } from "../shared/scores.js";
import { isMine } from "./game.js";
import { badge, markName, markOf } from "./grades.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * @param {Game} game
 * @param {number | undefined} open The index of the turn on the board.
 * @param {(turn: number) => void} onTurn
 */
export function turnList(game, open, onTurn) {
  const linesAfter = (/** @type {number} */ done) => [
    game.gaps.map((gap) => gap.after_turn === done && h("li", { class: "gap" }, gap.text)),
    game.incidents.map((incident) => incident.after_turn === done && incidentLine(incident)),
  ];
  const items = game.turns.map((turn, at) => {
    const props = { id: `review-turn-${at}`, class: "turn", "aria-current": at === open && "true" };
    const button = action(cells(game, at), () => onTurn(at), props);
    return [h("li", { key: at, class: turn.player }, button), linesAfter(at + 1)];
  });
  const titles = [common.you, common.opponent].map((title) => h("span", {}, title));
  return h(
    "section",
    { key: "turns", class: "card turns", "aria-label": t.turns },
    items.length > 0 && h("div", { class: "titles", "aria-hidden": "true" }, titles),
    h("ol", {}, linesAfter(0), items),
    leftoversLine(game),
  );
}

/**
 * @param {Game} game
 * @param {number} at
 */
function cells(game, at) {
  const turn = game.turns[at];
  const mark = isMine(turn) && markOf(game, at);
  const about = [
    mark && h("span", { class: "grade" }, markName(mark)),
    turn.cost_text && ` · ${t.loss(turn.cost_text)}`,
  ];
  return [
    h("span", { class: "unseen" }, `${t.turn(at + 1)}, ${mark ? common.you : common.opponent}`),
    h("small", { class: "number", "aria-hidden": "true" }, at + 1),
    mark && badge(mark),
    h("b", { class: "word" }, turn.word || turn.shown[0].text),
    h("span", { class: "points" }, turn.word && turn.score),
    mark && h("small", { class: "about" }, about),
  ];
}

/** @param {import("./game.js").Incident} incident */
function incidentLine({ player, caption, text, words, scores }) {
  const who = player === "me" ? common.you : common.opponent;
  const said = h("span", {}, `${[who, caption, ...words].join(" · ")} ${text}`);
  return h("li", { class: "incident" }, said, " ", h("b", {}, scorePair(scores)));
}

/** @param {Game} game */
function leftoversLine({ leftovers, scores }) {
  if (!leftovers || !scores) return null;
  const said = h("span", {}, `${leftovers.caption} ${leftovers.text}`);
  return h("p", { class: "leftovers" }, said, " ", h("b", {}, scorePair(scores)));
}
