// Naming a game, and saying how it stands.

import { games as t } from "../shared/labels.js";
import { h } from "../shared/render.js";
import { scorePair } from "../shared/scores.js";

/** @typedef {{name: string | null, portrait?: string | null, longest_word?: string}} Named */

/** @param {Named} game Screenshots' names say nothing, so one with no name goes by its longest word. */
export const gameTitle = ({ name, longest_word: word }) => name || word || t.emptyBoard;

/** @param {Named & {scores: number[] | null}} game For text, where no portrait tells which it is. */
export const titleWithScore = (game) =>
  game.scores ? `${gameTitle(game)}, ${scorePair(game.scores)}` : gameTitle(game);

/** @param {Named} game The opponent as the screenshot showed them, until a name is typed. */
export function gameLabel(game) {
  if (game.name || !game.portrait) return h("span", { class: "opponent" }, gameTitle(game));
  return h("img", { class: "opponent", src: game.portrait, alt: game.longest_word || t.opponent });
}

/** @param {number[]} scores Mine first. */
export function leadText([mine, theirs]) {
  if (mine === theirs) return t.level;
  return mine > theirs ? t.ahead(mine - theirs) : t.behind(theirs - mine);
}
