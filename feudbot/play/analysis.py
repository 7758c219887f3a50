"""A finished practice game, in the same analysis as screenshots get."""

from dataclasses import replace

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.practice import Practice
from feudbot.play.turns import lexicon_of
from feudbot.review.analysis import BRIEF, turn_analysis_steps
from feudbot.review.game_report import Analysis, Player
from feudbot.steps import Steps, finish, mapped

_SIDES: tuple[Player, Player] = "me", "opponent"


def analysis_of(practice: Practice, player: int = 0) -> Analysis:
    return finish(practice_analysis_steps(practice, player))


def practice_analysis_steps(practice: Practice, player: int) -> Steps[Analysis]:
    if not practice.ending:
        raise FeudbotError(Message("game_not_over"))
    turns = [
        (_SIDES[turn.player != player], practice.position_in(game), turn.move)
        for turn, game in zip(practice.turns, practice.games, strict=False)
        if turn.move
    ]
    scores = practice.scores[player], practice.scores[1 - player]
    final = None if practice.ending == "resigned" else scores
    steps = turn_analysis_steps(turns, lexicon_of(practice), BRIEF, final)
    notes = (Message("no_stacked_suggestions"),) * practice.settings.stacking
    return mapped(
        steps, lambda found: replace(found, games=(replace(found.games[0], notes=notes),))
    )
