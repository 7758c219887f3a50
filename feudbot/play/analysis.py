"""A practice game, in the same analysis as screenshots get."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from feudbot.errors import FeudbotError
from feudbot.games.record import Player
from feudbot.messages import Message
from feudbot.play.practice import Practice
from feudbot.play.teacher import verdict_on
from feudbot.play.turns import lexicon_of
from feudbot.review.analysis import BRIEF, turn_analysis_steps
from feudbot.review.game_report import Analysis, Assessment, Incident, ReviewedTurn
from feudbot.review.reviewer import Reviewer
from feudbot.steps import Steps, finish, mapped
from feudbot.words import Lexicon

_SIDES: tuple[Player, Player] = "me", "opponent"


@dataclass
class _Teacher(Reviewer):
    practice: Practice
    lines: list[int]  # where each move stands on the score sheet

    def verdict(self, at: int, turn: ReviewedTurn, lexicon: Lexicon) -> Steps[Assessment]:
        return verdict_on(self.practice, self.lines[at])


def analysis_of(practice: Practice, player: int = 0, *, is_replaced: bool = False) -> Analysis:
    return finish(practice_analysis_steps(practice, player, is_replaced))


def practice_analysis_steps(practice: Practice, player: int, is_replaced: bool) -> Steps[Analysis]:
    """Of a game that is over, or that a new one has replaced."""
    if not (practice.ending or is_replaced):
        raise FeudbotError(Message("game_not_over"))
    made = [(line, turn.move) for line, turn in enumerate(practice.turns) if turn.move]
    turns = [
        (_SIDES[game.player != player], practice.position_in(game), move)
        for line, move in made
        for game in [practice.games[line]]
    ]
    scores = practice.scores[player], practice.scores[1 - player]
    final = scores if practice.ending in ("out", "passes") else None
    stacking = practice.settings.stacking
    thinking = replace(BRIEF, strategy="equity") if stacking else BRIEF
    teacher = _Teacher(thinking, practice, [line for line, _ in made])
    steps = turn_analysis_steps(turns, lexicon_of(practice), teacher, final)
    notes = (Message("stacking_unsimulated"),) if stacking else ()
    incidents = tuple(_incidents(practice, player))

    def described(found: Analysis) -> Analysis:
        [game] = found.games
        game = replace(
            game,
            position=replace(game.position, scores=scores),  # penalties may follow the last move
            incidents=incidents,
            notes=notes,
            name=practice.name or None,
        )
        return replace(found, games=(game,))

    return mapped(steps, described)


def _incidents(practice: Practice, player: int) -> Iterator[Incident]:
    moves = 0
    for turn, after in zip(practice.turns, practice.games[1:], strict=True):
        match turn.kind:
            case "misspelt" | "overtime" | "resign":
                side = _SIDES[turn.player != player]
                scores = after.scores[player], after.scores[1 - player]
                yield Incident(moves, side, turn.kind, turn.points, scores, turn.misspelt)
            case _:
                moves += 1
