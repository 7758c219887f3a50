// Correcting the position. What the player settles is no longer in doubt.

import { startingLanguage } from "../shared/game-language.js";
import { EMPTY, spell, splitTiles } from "../shared/tiles.js";
import { bonusDoubt, lookForBonus } from "./hidden-bonus.js";
import { current, remember } from "./history.js";
import { rules } from "./state.js";
import { openPosition } from "./thinking.js";
import { edit } from "./undo.js";

const SIZE = rules.bonuses.length;

export const usualLanguage = () => startingLanguage("advice", Object.keys(rules.languages));

export function startByHand() {
  const language = usualLanguage();
  const board = Array(SIZE).fill(EMPTY.repeat(SIZE));
  openPosition(remember({ position: { language, rack: "", board, bonuses: rules.bonuses } }));
}

/** placements are [row, column, tile], where EMPTY takes a tile away. */
export function setTiles(placements) {
  const { position } = current();
  const emptied = placements.filter(([, , tile]) => tile === EMPTY);
  const removed = emptied.filter(([row, column]) => splitTiles(position.board[row])[column] !== EMPTY);
  if (emptied.length === placements.length && !removed.length) return;
  const questions = removed.map(([row, column]) => bonusDoubt(position, [row, column])).filter(Boolean);
  settle(placements, { board: withPlacements(position.board, placements) }, questions);
  for (const { square } of questions) lookForBonus(square);
}

export function setBonus(row, column, bonus) {
  const { board, bonuses } = current().position;
  settle([[row, column]], {
    board: withPlacements(board, [[row, column, EMPTY]]),
    bonuses: withPlacements(bonuses, [[row, column, bonus]]),
  });
}

/** A null tile takes the slot's tile away, and those after it move up. */
export function setRackTile(slot, tile) {
  const { position, doubts } = current();
  const rack = splitTiles(position.rack);
  rack.splice(slot, 1, ...(tile ? [tile] : []));
  const isSettled = (doubt) => doubt.kind === "rack" && (doubt.rack_slot ?? slot) === slot;
  const moved = (doubt) =>
    !tile && doubt.rack_slot > slot ? { ...doubt, rack_slot: doubt.rack_slot - 1 } : doubt;
  const left = doubts.filter((doubt) => !isSettled(doubt)).map(moved);
  edit({ position: { ...position, rack: spell(rack) }, doubts: left });
}

export function setRack(tiles) {
  const { position, doubts } = current();
  const left = doubts.filter((doubt) => doubt.kind !== "rack");
  edit({ position: { ...position, rack: spell(tiles) }, doubts: left });
}

export function setPasses(passes) {
  edit({ position: { ...current().position, passes } });
}

/** Either may be null. One alone is kept beside the position, until the other is typed. */
export function setScores(scores) {
  const given = scores.filter((score) => score !== null).length;
  const position = { ...current().position, scores: given === 2 ? scores : undefined };
  edit({ position, one_score: given === 1 ? scores : undefined });
}

export function confirm(doubt) {
  const { doubts } = current();
  // Of what is impossible, only the count of the bag can be overruled.
  const changes = doubt.kind === "impossible" ? { tiles_left: null } : { doubts: doubts.filter((other) => other !== doubt) };
  edit(changes, { keepsAdvice: true });
}

function settle(squares, layers, questions = []) {
  const { position, doubts } = current();
  const changed = { ...position, ...layers };
  const holdsTile = ([row, column]) => splitTiles(changed.board[row])[column] !== EMPTY;
  if (changed.last_move) changed.last_move = { squares: changed.last_move.squares.filter(holdsTile) };
  const isSettled = ({ square }) =>
    squares.some(([row, column]) => square?.[0] === row && square[1] === column);
  edit({ position: changed, doubts: [...questions, ...doubts.filter((doubt) => !isSettled(doubt))] });
}

function withPlacements(lines, placements) {
  const rows = lines.map(splitTiles);
  for (const [row, column, shows] of placements) rows[row][column] = shows;
  return rows.map(spell);
}
