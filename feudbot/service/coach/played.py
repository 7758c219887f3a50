"""My turns in a filed game or a practice game, in the one form that the coach studies."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from feudbot.games.filed import FiledGame, Result
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.play.practice import Practice
from feudbot.play.savegame import SavedGame
from feudbot.play.teacher import verdict_on
from feudbot.play.turns import lexicon_of
from feudbot.review.analysis import BRIEF, known_turn, with_verdict
from feudbot.review.assessment import assessment_steps
from feudbot.review.game_report import GameReport, ReviewedTurn, is_same_move
from feudbot.review.verdicts import judged_turn_steps
from feudbot.service.history.reviews import keep_verdicts, stored_verdicts
from feudbot.steps import unshown
from feudbot.words import Lexicon

Judging = Generator[None, None, ReviewedTurn]


class MyTurn(NamedTuple):
    turn: ReviewedTurn  # with the move that shows what I can do, which may be my first try
    time: int
    is_unaided: bool
    judge: Callable[[], Judging] | None  # None where I only copied the answer


@dataclass(frozen=True)
class PlayedGame:
    turns: list[MyTurn]
    lexicon: Lexicon
    dictionary: str | None = None
    name: str | None = None
    result: Result | None = None
    is_corrected: bool = False


def filed_steps(owner: str, game: FiledGame) -> Generator[None, None, PlayedGame]:
    lexicon = Lexicon.load(game.latest.language, game.dictionary)
    report = GameReport.unjudged((yield from unshown(reconstruction_steps(game.shots, lexicon))))
    times = {shot.name: each.time for shot, each in zip(game.shots, game.positions, strict=True)}
    turns = []
    for turn in report.turns:
        if turn.player != "me" or not turn.position.rack or turn.kind == "unknown":
            continue
        is_unaided = bool(turn.first_try) or not (turn.saw_answer or turn.hinted)
        if tried := turn.first_try:
            is_advised = turn.is_advised and turn.may_be(tried)
            turn = replace(turn, kind=tried.kind, move=tried, swapped=(), is_advised=is_advised)
        judge = partial(_judged_filed, owner, game.id, turn, lexicon)
        time = int(times.get(turn.file or "", game.positions[-1].time))
        turns.append(
            MyTurn(turn, time, is_unaided, judge if is_unaided or not turn.is_advised else None)
        )
    is_corrected = any(position.corrections for position in game.positions)
    return PlayedGame(turns, lexicon, game.dictionary, game.name, game.result, is_corrected)


def _judged_filed(owner: str, game: str, turn: ReviewedTurn, lexicon: Lexicon) -> Judging:
    """The review and the coach share their verdicts, so neither judges a turn again."""
    known = stored_verdicts(owner, game)
    judged, verdicts = yield from unshown(judged_turn_steps(turn, (), lexicon, BRIEF, known))
    if verdicts != known:
        keep_verdicts(owner, verdicts)
    return judged


def is_like_wordfeud(saved: SavedGame) -> bool:
    """Two people share a practice game, and a given position may be one whose answer was seen."""
    return saved.settings.is_like_wordfeud and not saved.trial


def practised(saved: SavedGame) -> PlayedGame:
    practice, turns = saved.practice, []
    for line, turn in enumerate(practice.turns):
        if turn.player == 0 and turn.move:
            mine = known_turn("me", practice.position_in(practice.games[line]), turn.move)
            is_copied = turn.hint and is_same_move(turn.hint.move, turn.move)
            judge = None if is_copied else partial(_judged_practice, practice, line, mine)
            turns.append(MyTurn(mine, int(saved.standing.saved), not turn.hint, judge))
    return PlayedGame(turns, Lexicon.load(practice.settings.language), name=practice.name or None)


def _judged_practice(practice: Practice, line: int, turn: ReviewedTurn) -> Judging:
    """The teacher's verdict stands, unless it kept to everyday words or used one since banned."""
    lexicon = lexicon_of(practice)
    if not practice.settings.everyday:
        verdict = yield from unshown(verdict_on(practice, line))
        if verdict.found_best or all(word in lexicon for word in verdict.best.move.words):
            return with_verdict(turn, verdict, lexicon)
    return with_verdict(turn, (yield from unshown(assessment_steps(turn, lexicon, BRIEF))), lexicon)
