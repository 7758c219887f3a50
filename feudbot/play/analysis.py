"""A finished practice game, in the same analysis as screenshots get."""

from dataclasses import replace
from threading import Event

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.practice import Practice
from feudbot.play.turns import lexicon_of
from feudbot.review.analysis import analyze_turns
from feudbot.review.game_report import Analysis, Player

_SIDES: tuple[Player, Player] = "me", "opponent"


def analysis_of(practice: Practice, player: int = 0, stop: Event | None = None) -> Analysis:
    if not practice.ending:
        raise FeudbotError(Message("game_not_over"))
    turns = [
        (_SIDES[turn.player != player], practice.position_in(game), turn.move)
        for turn, game in zip(practice.turns, practice.games, strict=False)
        if turn.move
    ]
    scores = practice.scores[player], practice.scores[1 - player]
    analysis = analyze_turns(turns, lexicon_of(practice), final_scores=scores, stop=stop)
    if not practice.settings.stacking:
        return analysis
    note = Message("no_stacked_suggestions")
    return replace(analysis, games=(replace(analysis.games[0], notes=(note,)),))
