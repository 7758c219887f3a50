// Correcting the position. What the player settles is no longer in doubt.

import { pageLanguage } from "../shared/language.js";
import { EMPTY, spell, splitTiles } from "../shared/tiles.js";
import { change, current, history, remember } from "./history.js";
import { rules } from "./state.js";
import { correct, openPosition, think } from "./thinking.js";

const SIZE = rules.bonuses.length;

export function startByHand() {
  const language = history()[0]?.position.language ?? rules.last_language ?? pageLanguage;
  const board = Array(SIZE).fill(EMPTY.repeat(SIZE));
  openPosition(remember({ position: { language, rack: "", board, bonuses: rules.bonuses } }));
}

/** placements are [row, column, tile], where EMPTY takes a tile away. */
export function setTiles(placements) {
  settle(placements, { board: withPlacements(current().position.board, placements) });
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
  correct({ position: { ...position, rack: spell(rack) }, doubts: left });
}

export function setRack(tiles) {
  const { position, doubts } = current();
  const left = doubts.filter((doubt) => doubt.kind !== "rack");
  correct({ position: { ...position, rack: spell(tiles) }, doubts: left });
}

/** For the scores and the passes. */
export function setFields(fields) {
  correct({ position: { ...current().position, ...fields } });
}

export function confirm(doubt) {
  const { id, doubts } = current();
  // Of what is impossible, only the count of the bag can be overruled.
  change(id, doubt.kind === "impossible" ? { tiles_left: null } : { doubts: doubts.filter((other) => other !== doubt) });
  think();
}

function settle(squares, layers) {
  const { position, doubts } = current();
  const changed = { ...position, ...layers };
  const holdsTile = ([row, column]) => splitTiles(changed.board[row])[column] !== EMPTY;
  if (changed.last_move) changed.last_move = { squares: changed.last_move.squares.filter(holdsTile) };
  const isSettled = ({ square }) =>
    squares.some(([row, column]) => square?.[0] === row && square[1] === column);
  correct({ position: changed, doubts: doubts.filter((doubt) => !isSettled(doubt)) });
}

function withPlacements(lines, placements) {
  const rows = lines.map(splitTiles);
  for (const [row, column, shows] of placements) rows[row][column] = shows;
  return rows.map(spell);
}
