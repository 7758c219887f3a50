// Why a move stands where it does, and what could go wrong, from the fields of the advice.

import { decimal, listed, percent } from "../shared/language.js";
import { common } from "../shared/strings.js";
import { describeMove, isPlayedBlank, splitTiles, squareName } from "../shared/tiles.js";
import { RACK_SIZE } from "./edits.js";
import { t } from "./strings.js";

const LAST_PASS = 3;

/** What is needed to lay it. */
export function directions(move) {
  const blanks = move.placements.filter(([, , tile]) => isPlayedBlank(tile));
  const uses = blanks.map(([row, column, tile]) => t.letterOn(tile.toUpperCase(), squareName(row, column)));
  const others = move.words.slice(1);
  return [
    blanks.length > 0 && t.useBlanks(blanks.length, listed(uses)),
    others.length > 0 && t.alsoMakes(listed(others)),
  ].filter(Boolean);
}

export function reasons(move, advice) {
  return [
    keeps(move),
    !advice.endgame && move.expected_reply !== null && t.reply(Math.round(move.expected_reply)),
    !advice.endgame && move.risk && t.it(risk(move.risk)),
    comparison(move, advice),
  ].filter(Boolean);
}

function keeps({ kept, leave_value: worth }) {
  if (!kept.length) return t.usesAll;
  return t.keeps(kept.join(" "), worth === null ? null : decimal(worth, { signed: true }));
}

function risk({ opened, bonus, at, share, points }) {
  const threat = share === 1 ? t.canScore(points) : t.racksScore(percent(share), points);
  return t.risk(opened, common.bonusNames[bonus], at, threat);
}

function comparison(move, { candidates, endgame }) {
  const [best] = candidates;
  if (move !== best) return behind(move, best, candidates[1]);
  const said = [!endgame && againstTopScorer(best, candidates), best.close_to_next && t.closeToNext];
  return said.filter(Boolean).join(" ");
}

function behind(move, best, second) {
  if (move === second && best.close_to_next) return t.closeToBest;
  const gap = best.value - move.value;
  if (gap >= 0.05) return t.behind(decimal(gap));
  // Near the end, moves are ranked by the chance to win, which may go against the points.
  return move.win_chance < best.win_chance ? t.winsLess : null;
}

function againstTopScorer(best, candidates) {
  const top = candidates.reduce((most, move) => (move.score > most.score ? move : most));
  const bolder = (top.expected_reply ?? 0) - (best.expected_reply ?? 0);
  const poorer = (best.leave_value ?? 0) - (top.leave_value ?? 0);
  if (top === best || Math.max(bolder, poorer) < 1) return null;
  let flaw = t.allowsMore(common.points(Math.round(bolder)));
  if (poorer > bolder) flaw = t.keepsLess(common.points(Math.round(poorer)));
  else if (top.risk?.opened) flaw = risk(top.risk);
  return t.scoresMore(top.word, top.at, top.score - best.score, flaw);
}

/** Unsure words aside, which come with a button. */
export function warnings(move, advice, doubts) {
  const { position, endgame, in_bag: inBag } = advice;
  const held = splitTiles(position.rack).length;
  const isShort = held < RACK_SIZE && inBag > 0 && doubts.every((doubt) => doubt.kind !== "rack");
  const passes = position.passes ?? 0;
  const isProof = endgame?.exact && move === advice.candidates[0];
  return [
    move.kind !== "play" && (passes === LAST_PASS - 1 ? t.lastPass : t.thirdPass(passes)),
    isShort && t.shortRack(common.tiles(held)),
    isProof && doubts.length > 0 && t.proofNeedsReading,
    isProof && endgame.unsure.length > 0 && t.proofNeedsWords(listed(endgame.unsure)),
  ].filter(Boolean);
}

export function endgameStory(endgame) {
  const { spread, final_scores: scores } = endgame;
  return {
    opening: `${t.opponentHolds(endgame.opponent_rack.join(" "))} ${endgame.exact ? t.proven : t.notProven}`,
    turns: endgame.line.map((move, turn) => `${turn % 2 ? common.opponent : common.you}: ${describeMove(move)}`),
    outcome: scores ? t.finalScore(...scores) : t.spread(spread),
  };
}
