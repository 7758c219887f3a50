"""The advice in words, the same on the terminal and in pictures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from feudbot.render.text import BONUS_NAMES, counted, listed
from feudbot.review.report import Report
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Move, Position, spell, square_name
from feudbot.rules.fixes import BONUS_LABELS
from feudbot.rules.game import LAST_PASS

if TYPE_CHECKING:
    from feudbot.rules.reading import Reading
    from feudbot.strategy.advice import Advice, Endgame, Risk

_MOST_DOUBTS = 12
_LAST_LETTERS = "ÆØÅÄÖ"  # as the Nordic alphabets have them
_CORRECTIONS = {"rack": "--rack TILES", "language": "--language CODE"}


def overview(position: Position) -> str:
    """Danish · you 212, opponent 187 · 41 tiles in the bag"""
    parts = [position.tiles.name]
    if position.scores is not None:
        parts.append(f"you {position.scores[0]}, opponent {position.scores[1]}")
    bag = position.in_bag
    parts.append(f"{counted(bag, 'tile')} in the bag" if bag else "the bag is empty")
    return " · ".join(parts)


def as_laid(position: Position, move: Move) -> str:
    """The main word, with the blanks that the move lays in lower case."""
    if move.start is None:
        return str(move)
    new = {(row, column): tile for row, column, tile in move.placements}
    (row, column), word = move.start, ""
    while len(word) < len(move.word):
        word += new.get((row, column)) or position.board[row][column].upper()
        row, column = (row, column + 1) if move.direction == "across" else (row + 1, column)
    return word


def describe(position: Position, move: Move) -> str:
    """HUSe at H8 across for 24 points"""
    if move.start is None:
        return str(move)
    where = f"{square_name(move.start)} {move.direction}"
    return f"{as_laid(position, move)} at {where} for {counted(move.score, 'point')}"


def headline(position: Position, move: Move) -> str:
    if move.kind == "play":
        return f"Play {describe(position, move)}"
    if move.kind == "swap":
        kept = position.rack_without(move.tiles)
        return f"Swap {spell(move.tiles)}" + (f" and keep {spell(kept)}" if kept else "")
    return "Pass"


def reasons(report: Report) -> Iterator[str]:
    """How to lay the best move, why it leads, and what it risks."""
    position, best = report.reading.position, report.advice.candidates[0]
    if blanks := [p for p in best.move.placements if p[2].islower()]:
        uses = listed(f"{tile.upper()} on {square_name((r, c))}" for r, c, tile in blanks)
        yield f"Use {'the blank' if len(blanks) == 1 else 'blanks'} as {uses}."
    if others := best.move.words[1:]:
        yield f"It also makes {listed(others)}."
    ends_game = best.move.kind != "play" and position.passes == LAST_PASS - 1
    if best.risk is not None and not ends_game:
        yield f"It {_risk(position, best.risk)}."
    if report.advice.endgame is None:
        yield from _against_top_scorer(position, report.advice)


def _risk(position: Position, risk: "Risk") -> str:
    place = f"the {BONUS_NAMES[risk.bonus]} at {square_name(risk.square)}"
    does = f"opens {place}" if risk.opened else f"leaves {place} open"
    if not position.in_bag:  # so there is just one rack
        return f"{does}: the opponent can score {risk.points} there"
    return f"{does}: {percent(risk.share)} of racks score {risk.points} or more there"


def _against_top_scorer(position: Position, advice: "Advice") -> Iterator[str]:
    best, top = advice.candidates[0], max(advice.candidates, key=lambda c: c.move.score)
    if (more := top.move.score - best.move.score) == 0 or top.move.start is None:
        return
    name = f"{as_laid(position, top.move)} at {square_name(top.move.start)}"
    bolder = (top.expected_reply or 0) - (best.expected_reply or 0)
    poorer = (best.leave_value or 0) - (top.leave_value or 0)
    if max(bolder, poorer) < 1:
        return
    if poorer > bolder:
        flaw = f"keeps tiles worth {counted(round(poorer), 'point')} less"
    elif top.risk is not None and top.risk.opened:
        flaw = _risk(position, top.risk)
    else:
        flaw = f"allows a reply of {counted(round(bolder), 'point')} more on average"
    yield f"{name} scores {more} more, but it {flaw}."


def warnings(report: Report) -> Iterator[str]:
    """What could go wrong with the best move, doubts about the reading aside."""
    position, advice = report.reading.position, report.advice
    best = advice.candidates[0]
    if not position.unseen:
        yield "The opponent has no tiles left, so the game is over, unless a tile is misread."
    if best.unsure:
        warning = f"The app may reject {listed(best.unsure, 'or')}."
        if advice.best_sure is not None:
            warning += f" The best sure move is {describe(position, advice.best_sure.move)}."
        yield warning
    if best.move.kind != "play":
        yield _third_pass(position.passes)
    is_short = len(position.rack) < RACK_SIZE and position.in_bag > 0
    if is_short and all(doubt.kind != "rack" for doubt in report.reading.doubts):
        yield f"The rack has only {counted(len(position.rack), 'tile')}, but the bag is not empty."
    if advice.endgame is not None and advice.endgame.exact:
        if report.reading.doubts:
            yield "The proof holds only if the board and the rack were read right."
        if unsure := advice.endgame.unsure:
            yield f"The proof holds only if the app accepts {listed(unsure)}."


def _third_pass(passes: int) -> str:
    if passes == LAST_PASS - 1:
        return "This is the third pass in a row, so it ends the game."
    return (
        "A third pass or swap in a row ends the game. "
        f"This counts as the {'second' if passes else 'first'}: --passes corrects that."
    )


def endgame_lines(position: Position, endgame: "Endgame") -> Iterator[str]:
    """The opponent's rack, both players' moves, and how it ends."""
    how = "proven best for this word list" if endgame.exact else "the best found, not proven"
    yield f"The opponent holds {spell(endgame.opponent_rack)}."
    yield f"The endgame, {how}:"
    for turn, move in enumerate(endgame.line):
        yield f"  {'Opponent' if turn % 2 else 'You':9} {describe(position, move)}"
        position = replace(position, board=position.board_with(move.placements))
    yield _outcome(endgame)


def _outcome(endgame: "Endgame") -> str:
    if endgame.final_scores is None:
        change = f"{'gain' if endgame.spread >= 0 else 'lose'} {abs(endgame.spread)}"
        return f"From here you {change} against the opponent, leftover tiles included."
    mine, theirs = endgame.final_scores
    result = f"you {'win' if mine > theirs else 'lose'} by {abs(mine - theirs)}"
    return (
        f"Final score: you {mine}, opponent {theirs}, so {'a draw' if mine == theirs else result}."
    )


def unseen_line(position: Position) -> str:
    """Unseen tiles (6): AA E NN ?"""
    counts = Counter(position.unseen)
    order = sorted(counts, key=lambda tile: (tile == BLANK, _LAST_LETTERS.find(tile), tile))
    groups = " ".join(spell([tile] * counts[tile]) for tile in order)
    return f"Unseen tiles ({len(position.unseen)}): {groups or 'none'}"


def percent(share: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def doubt_lines(reading: "Reading") -> Iterator[str]:
    """Each doubt, and then how to settle them."""
    if not reading.doubts:
        return
    yield "CHECK THIS against your screen, as the advice rests on it:"
    yield from (f"- {doubt.message}" for doubt in reading.doubts[:_MOST_DOUBTS])
    if more := len(reading.doubts[_MOST_DOUBTS:]):
        yield f"- And {more} more: a sharper screenshot would help."
    ways = {}
    for doubt in reading.doubts:
        if doubt.kind in _CORRECTIONS:
            ways[doubt.kind] = _CORRECTIONS[doubt.kind]
        elif doubt.kind != "last move" and "square" not in ways:
            shows = next(iter(doubt.alternatives), EMPTY)
            is_tile = doubt.kind == "letter" or shows not in BONUS_LABELS
            shows = "empty" if shows == EMPTY else shows if is_tile else BONUS_LABELS[shows]
            fix = f"{square_name(doubt.square)}={shows}" if doubt.square else "SQUARE=LETTER"
            ways["square"] = f"--fix {fix}"
    if ways:
        yield f"If it is wrong, run again with, say, {listed(ways.values(), 'or')}."


def unknown_words(report: Report, can_learn: bool) -> Iterator[str]:
    if words := report.unknown_words:
        them = "it" if len(words) == 1 else "them"
        offer = f" If that is read right, this adds {them}:" if can_learn else ""
        yield f"The word list lacks {listed(words)}, on the board.{offer}"
