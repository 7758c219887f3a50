"""Judging my turns in a filed game. Each verdict is kept as soon as it is reached."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, TypedDict

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledGame
from feudbot.games.record import GameRecord
from feudbot.render.json.advice import NoteJson, note_json
from feudbot.render.json.analysis import GameReportJson, game_report_json
from feudbot.render.sentences.analysis import last_move_note
from feudbot.review.analysis import BRIEF, Progress
from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Analysis, GameReport
from feudbot.review.verdicts import Verdicts, judged_turn_steps, known_verdict, review_steps
from feudbot.service import storage
from feudbot.service.history.context import Context, context_of
from feudbot.service.history.filing import Filing
from feudbot.service.history.positions import Key
from feudbot.service.history.shelf import Shelf
from feudbot.service.owners import Whose
from feudbot.steps import Steps, mapped, unshown
from feudbot.strategy.thinking import Thinking


class Judging(Whose):
    common: Annotated[bool, Meta(description="Compare only with everyday words.")] = BRIEF.common
    sure: Annotated[bool, Meta(description="Compare only with sure words.")] = BRIEF.sure

    def thinking(self) -> Thinking:
        return replace(BRIEF, common=self.common, sure=self.sure)


class PositionAfterMyMove(Judging):
    id: Key


class GameToReview(Judging):
    game: Annotated[str, Meta(max_length=60, description="Its id, or its name.")]
    judge: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        Meta(description="Judge at most this many of my turns, counted from the first."),
    ] = None


class LastMoveJson(TypedDict):
    last_move: NoteJson | None


class ReviewJson(GameReportJson):
    id: str
    longest_word: str
    coached: bool
    portrait: str | None
    positions: dict[str, str]  # each one's id, by the name that `files` gives it
    waiting: int
    waiting_turns: list[int]  # as `GameReport.waiting`
    newly_judged: int  # more than was asked for anew shows that the store keeps no verdicts


def last_move(asked: PositionAfterMyMove) -> Steps[LastMoveJson]:
    """Say how my move before a position was judged."""
    place = Filing(Shelf(asked.who).game_with(asked.id), asked.id)
    steps = last_move_steps(asked.who, context_of(place), WordChoice(), asked.thinking())
    return mapped(steps, lambda notes: {"last_move": next(map(note_json, notes), None)})


def review(asked: GameToReview) -> Steps[ReviewJson]:
    """A game as in `feudbot analyze --json`. Turns beyond `judge` are `waiting`, unless stored."""
    shelf, kept = Shelf(asked.who), list[Verdicts]()
    game = shelf.game(shelf.named(asked.game))
    known = stored_verdicts(asked.who, game.id)

    def keep(verdicts: Verdicts) -> None:
        kept.append(verdicts)
        keep_verdicts(asked.who, verdicts)

    def answer(analysis: Analysis) -> ReviewJson:
        [report] = analysis.games
        return {
            **game_report_json(_as_filed(report, game), analysis.strategy),
            "id": game.id,
            "longest_word": game.heading().longest_word,
            "coached": game.coached,
            "portrait": game.portrait_address,
            "positions": {s.name: p.id for s, p in zip(game.shots, game.positions, strict=True)},
            "waiting": len(report.waiting),
            "waiting_turns": list(report.waiting),
            "newly_judged": len(kept[-1].turns.keys() - known.turns.keys()) if kept else 0,
        }

    words = WordChoice(dictionary=game.dictionary)
    steps = review_steps(game.shots, words, asked.thinking(), known, keep, judge=asked.judge)
    return mapped(unshown(steps), answer)


def game_review_steps(
    owner: str,
    game: FiledGame,
    words: WordChoice,
    thinking: Thinking,
    progress: Progress | None = None,
) -> Steps[Analysis]:
    own_words, known = replace(words, dictionary=game.dictionary), stored_verdicts(owner, game.id)
    steps = review_steps(
        game.shots, own_words, thinking, known, partial(keep_verdicts, owner), progress
    )
    [report] = (yield from unshown(steps)).games
    return Analysis(thinking.strategy, (_as_filed(report, game),))


def _as_filed(report: GameReport, game: FiledGame) -> GameReport:
    """Add what the player has said of the game."""
    ending = report.ending or ("resigned" if game.resigned else None)
    return replace(report, name=game.name, ending=ending, resigned=game.resigned)


def last_move_steps(
    owner: str, context: Context, words: WordChoice, thinking: Thinking, *, keep: bool = True
) -> Steps[tuple[str, ...]]:
    """Say how my last move was judged, if the game shows it with my rack."""
    place, mine = context.place, context.latest.mine
    if mine is None or not mine.position.rack or mine.kind == "unknown":
        return ()
    shots = tuple(place.game.shots[: place.index + 1])
    [turn] = GameReport.unjudged(GameRecord(shots[-1].position, (mine,), (), shots)).turns
    lexicon = replace(words, dictionary=place.game.dictionary).lexicon(mine.position.language)
    known = stored_verdicts(owner, place.game.id)
    judged = known_verdict(turn, (), lexicon, thinking, known)
    if judged is None:
        judged, known = yield from unshown(judged_turn_steps(turn, (), lexicon, thinking, known))
        if keep:
            keep_verdicts(owner, known)
    return (last_move_note(judged),) if judged.grade else ()


def stored_verdicts(owner: str, game: str) -> Verdicts:
    """They can be worked out again, so none that are out of reach are missed."""
    with suppress(FeudbotError, OSError), storage.reading(dispensable=True) as store:
        if found := store.of(owner).get(Verdicts, game):
            return found
    return Verdicts(id=game)


def keep_verdicts(owner: str, verdicts: Verdicts) -> None:
    with suppress(FeudbotError, OSError), storage.writing(dispensable=True) as store:
        if (own := store.of(owner)).has(FiledGame, verdicts.id):  # or it was deleted meanwhile
            own.put(verdicts)
