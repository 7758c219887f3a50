// One game in the list: whom it is against, its board and score, and what to do next.

import { chanceText, title } from "../advice/moves.js";
import { advice, games as t } from "../shared/labels.js";
import { pageLanguage } from "../shared/language.js";
import { action, h } from "../shared/render.js";
import { scorePair } from "../shared/scores.js";
import { EMPTY, splitTiles } from "../shared/tiles.js";
import { positionAddress, reviewAddress } from "../shell/addresses.js";
import { gameLabel, gameTitle, leadText } from "./label.js";

/** @typedef {import("./state.js").Row} Row */

const BONUSES = { d: "double-letter", t: "triple-letter", D: "double-word", T: "triple-word" };
const [HOUR, DAY] = [3600, 24 * 3600];

/**
 * @param {Row} game
 * @param {import("./state.js").Outlook | null | undefined} outlook Undefined while it is worked out.
 * @param {() => void} onMore
 */
export function gameRow(game, outlook, onMore) {
  const { id, turn, scores, latest } = game;
  const standing = turn === "over" ? t.results[game.result ?? "over"] : scores && leadText(scores);
  const about = [scores && scorePair(scores), standing, age(game.changed)].filter(Boolean);
  return h(
    "li",
    { key: id, class: "game", "data-turn": turn },
    h(
      "a",
      { href: turn === "over" ? reviewAddress(id) : positionAddress(latest) },
      smallBoard(game),
      h("span", { class: "who" }, gameLabel(game), " ", h("small", {}, about.join(" · "))),
      " ",
      h("span", { class: "next" }, next(game, outlook)),
    ),
    action("⋯", onMore, { class: "quiet", "aria-label": t.more(gameTitle(game)) }),
  );
}

/**
 * @param {Row} game
 * @param {import("./state.js").Outlook | null | undefined} outlook
 */
function next({ turn, old, coached }, outlook) {
  if (turn === "over") return h("b", { class: "review" }, advice.review);
  if (old || outlook === null) return null;
  if (coached && turn === "mine")
    return [
      h("b", { class: "review" }, t.findMove),
      " ",
      outlook?.isDoubted && h("small", { class: "caution" }, t.check),
    ];
  if (!outlook) return h("span", { class: "spinner", role: "img", "aria-label": advice.thinking });
  const { move, chance, isDoubted } = outlook;
  const caution = isDoubted ? t.check : move?.unsure.length && advice.unsure;
  const shownChance = chanceText(chance);
  return [
    move &&
      h("b", { class: "move" }, title(move), move.kind === "play" && [" ", h("i", {}, move.score)]),
    " ",
    caution
      ? h("small", { class: "caution" }, caution)
      : shownChance && h("small", {}, advice.chance(shownChance)),
  ];
}

/** @param {number} time The age of a screenshot, unless it is new. The game may have gone on. */
function age(time) {
  const seconds = Date.now() / 1000 - time;
  if (seconds < HOUR) return null;
  const format = new Intl.RelativeTimeFormat(pageLanguage, { style: "narrow" });
  if (seconds < DAY) return format.format(-Math.floor(seconds / HOUR), "hour");
  return format.format(-Math.floor(seconds / DAY), "day");
}

/** @param {Row} game */
function smallBoard({ board, bonuses }) {
  /** @type {Record<string, string>} Each kind of square, as one path. */
  const paths = {};
  for (const [row, line] of board.entries()) {
    for (const [column, tile] of splitTiles(line).entries()) {
      const bonus = BONUSES[/** @type {keyof typeof BONUSES} */ (bonuses[row][column])];
      const kind = tile === EMPTY ? bonus : "laid";
      if (kind) paths[kind] = `${paths[kind] ?? ""}M${column} ${row}h1v1h-1z`;
    }
  }
  const box = `0 0 ${board.length} ${board.length}`;
  return h(
    "svg",
    { class: "small-board", viewBox: box, "aria-hidden": "true" },
    Object.entries(paths).map(([kind, d]) => h("path", { class: kind, d })),
  );
}
