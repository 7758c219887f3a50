"""A game's analysis in words, the same on the terminal and on the page."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from feudbot.render.batch import one_line
from feudbot.render.move_table import UNSURE
from feudbot.render.sentences.advice import as_laid, describe, percent
from feudbot.render.text import BONUS_NAMES, counted, listed
from feudbot.review.game_report import Analysis, GameReport, Gap, ReviewedTurn, Scores, Study
from feudbot.rules import Move, Position, spell, square_name

UNKNOWN = "?"
FOUND = "you found it"
_NO_MOVE = {"swap": "swap", "pass_or_swap": "pass or swap", "unknown": "unknown"}
_MOST_DOUBTS = 8


class TurnRow(NamedTuple):
    """A turn as the cells of a table."""

    number: str
    player: str
    rack: str
    played: str
    points: str
    score: str
    best: str
    missed: str
    cost: str


TITLES = TurnRow("#", "Who", "Rack", "Played", "Points", "Score", "Best move", "Missed", "Cost")
NUMBERS = {"number", "points", "score", "missed", "cost"}


def title(number: int, game: GameReport, games: int) -> str:
    """Game 1 of 2 · Danish · 18 screenshots"""
    parts = [f"Game {number} of {games}"] * (games > 1) + [game.position.tiles.name]
    if len(game.shots) == 1:
        return " · ".join([*parts, one_line(PurePath(game.shots[0].name).name)])
    length = counted(len(game.shots), "screenshot") if game.shots else None
    return " · ".join([*parts, length or counted(len(game.turns), "turn")])


def order(game: GameReport) -> str:
    return one_line(f"In order: {', '.join(PurePath(shot.name).name for shot in game.shots)}")


def timeline(game: GameReport) -> Iterator[tuple[int, ReviewedTurn] | Gap]:
    """The turns with their numbers, and the gaps where they fall."""
    for done in range(len(game.turns) + 1):
        yield from (gap for gap in game.gaps if gap.after_turn == done)
        if done < len(game.turns):
            yield done + 1, game.turns[done]


def row(number: int, turn: ReviewedTurn) -> TurnRow:
    position, verdict, is_mine = turn.position, turn.verdict, turn.player == "me"
    played = _short(position, turn.move) if turn.move else _NO_MOVE[turn.kind]
    unknown, best = UNKNOWN * is_mine, UNKNOWN * is_mine
    if verdict:
        move = verdict.best.move
        points = f" ({move.score})" if move.kind == "play" else ""
        best = _short(position, move, bool(verdict.best.unsure)) + points
        best = FOUND if turn.move and verdict.found_best and move == turn.move else best
    return TurnRow(
        str(number),
        "You" if is_mine else "Opponent",
        spell(position.rack) or unknown,
        played + "*" * bool(turn.unknown_words),
        UNKNOWN if turn.score is None else str(turn.score),
        score(turn.scores),
        best,
        unknown if turn.missed is None else str(turn.missed),
        unknown if turn.cost is None else f"{turn.cost:.1f}",
    )


def _short(position: Position, move: Move, is_unsure: bool = False) -> str:
    if move.start is None:
        return str(move)
    return f"{as_laid(position, move)}{UNSURE * is_unsure} {square_name(move.start)}"


def score(scores: Scores | None) -> str:
    return f"{scores[0]}-{scores[1]}" if scores else UNKNOWN


def gap_line(gap: Gap, game: GameReport) -> str:
    tiles = counted(len(gap.placements), "tile")
    is_first = game.shots and len(gap.placements) == len(game.shots[0].position.placed)
    if gap.after_turn == 0 and is_first and gap is game.gaps[0]:
        line = f"Not known: the moves before the first screenshot ({tiles})."
    else:
        line = f"Not known: who laid which of {tiles}, as the screenshots do not settle it."
    if move := gap.last_move:
        line += f" The last move was {move.word} for {counted(move.score, 'point')}."
    return line


def key(game: GameReport, strategy: str) -> Iterator[str]:
    """What the table's columns and marks mean."""
    verdicts = [turn.verdict for turn in game.turns if turn.verdict]
    if verdicts:
        yield "Missed: points short of the highest score that was to be had."
        yield f"Cost: points lost against the best move, as the strategy {strategy} counts them."
    if any(verdict.best.unsure for verdict in verdicts):
        yield f"A {UNSURE} marks a word that the app may reject."
    if words := [word for turn in game.turns for word in turn.unknown_words]:
        yield f"A * marks a move with a word that the list lacks: {listed(dict.fromkeys(words))}."
    if any(turn.player == "me" and turn.cost is None for turn in game.turns):
        yield f"A {UNKNOWN} is what the screenshots do not show."


def summary(game: GameReport) -> Iterator[str]:
    if scores := game.position.scores:
        yield f"Score: you {scores[0]}, opponent {scores[1]}."
    if judged := game.judged:
        yield (
            f"You found the best move on {sum(judged)} of {counted(len(judged), 'turn')} "
            f"({percent(sum(judged) / len(judged))}), and missed {counted(game.missed, 'point')}."
        )


def lesson(number: int, turn: ReviewedTurn) -> Iterator[str]:
    """A heading for one of my turns, and what to learn from it."""
    position, verdict = turn.position, turn.verdict
    cost = f" cost {turn.cost:.1f} points" if turn.cost else ""
    yield f"Turn {number}{': the best move' if verdict and verdict.found_best else cost}"
    yield f"You {_did(position, turn.move)}." if turn.move else f"Your move: {_NO_MOVE[turn.kind]}."
    if verdict and not verdict.found_best:
        best = verdict.best
        kept = f", keeping {spell(best.kept)}" if best.kept and best.move.tiles else ""
        yield f"Best was {'' if best.move.start else 'to '}{describe(position, best.move)}{kept}."
        if best.unsure:
            yield f"The app may reject {listed(best.unsure, 'or')}."
        if verdict.top and verdict.best_score > max(best.move.score, turn.score or 0):
            yield f"The highest score was {describe(position, verdict.top)}."


def _did(position: Position, move: Move) -> str:
    if move.kind == "pass":
        return "passed"
    kept = position.rack_without(move.tiles)
    did = f"played {describe(position, move)}" if move.start else f"swapped {spell(move.tiles)}"
    return did + (f", keeping {spell(kept)}" if kept else "")


def doubt_lines(game: GameReport) -> Iterator[str]:
    doubts = [f"- {s.name}: {doubt.message}" for s in game.shots for doubt in s.reading.doubts]
    if doubts:
        yield "CHECK THIS against your screenshots, as the analysis rests on it:"
        yield from map(one_line, doubts[:_MOST_DOUBTS])
    if more := len(doubts[_MOST_DOUBTS:]):
        yield f"- And {more} more."


def study_lines(study: Study) -> Iterator[str]:
    words = " ".join(word + "*" * (word in study.unknown_words) for word in study.words)
    lacks = " (* is not in the word list)" if study.unknown_words else ""
    yield f"Words on the board ({len(study.words)}): {words or 'none'}{lacks}"
    if study.dangers:
        yield "Dangerous squares, with how often the opponent would play there if you passed:"
    for square, bonus, share in study.dangers:
        yield f"- {square_name(square)}, {BONUS_NAMES[bonus]}: {percent(share)}"


def left_out(analysis: Analysis) -> Iterator[str]:
    for file, twin in analysis.duplicates:
        yield one_line(f"{file} is left out, as it shows the same position as {twin}.")
    for file, error in analysis.errors:
        yield one_line(f"{file} is left out: {error}")
