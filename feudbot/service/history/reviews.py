"""Judging my turns in a filed game. Each verdict is kept as soon as it is reached."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, TypedDict

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledGame
from feudbot.games.record import GameRecord
from feudbot.render.json.advice import NoteJson, note_json
from feudbot.render.json.analysis import AnalysisJson, analysis_json
from feudbot.render.sentences.analysis import last_move_note
from feudbot.review.analysis import BRIEF, Progress
from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Analysis, GameReport
from feudbot.review.my_moves import parse_move
from feudbot.review.verdicts import Verdicts, judged_turn_steps, known_verdict, review_steps
from feudbot.rules import Move
from feudbot.service import storage
from feudbot.service.games import MOST_POSITIONS, UnreadFile
from feudbot.service.history.context import Context, context_of
from feudbot.service.history.filing import Filing
from feudbot.service.history.positions import Key
from feudbot.service.history.shelf import Shelf, changing_from
from feudbot.service.owners import Whose
from feudbot.steps import Steps, mapped, unshown
from feudbot.strategy.thinking import Thinking


class Judging(Whose):
    common: Annotated[bool, Meta(description="Compare only with everyday words.")] = BRIEF.common
    sure: Annotated[bool, Meta(description="Compare only with sure words.")] = BRIEF.sure

    def thinking(self) -> Thinking:
        return replace(BRIEF, common=self.common, sure=self.sure)


class AdviceShown(Judging):
    id: Key
    move: Annotated[str | None, Meta(description="Written as `move` or `laid` of `best`.")] = None


class GamesToReview(Judging):
    positions: Annotated[
        tuple[Key, ...],
        Meta(min_length=1, max_length=MOST_POSITIONS, description="Any one of each game's."),
    ]
    unread: Annotated[tuple[UnreadFile, ...], Meta(max_length=MOST_POSITIONS)] = ()


class LastMoveJson(TypedDict):
    last_move: NoteJson | None


class FiledNames(TypedDict):
    """A reviewed game's id, and its positions' ids by the names that `files` gives them."""

    id: str
    positions: dict[str, str]


class ReviewJson(AnalysisJson):
    filed: list[FiledNames]


def advised(asked: AdviceShown) -> Steps[LastMoveJson]:
    """Note the move that was advised on a position, and say how my move before it was judged."""
    shelf = Shelf(asked.who)
    place = Filing(shelf.game_with(asked.id), asked.id)
    if asked.move:
        move = parse_move(asked.move, place.position.reading.position)
        note_advised(asked.who, asked.id, move, shelf)
    steps = last_move_steps(asked.who, context_of(place), WordChoice(), asked.thinking())
    return mapped(steps, lambda notes: {"last_move": next(map(note_json, notes), None)})


def review(asked: GamesToReview) -> Steps[ReviewJson]:
    """The games as `feudbot analyze --json` gives them, and the ids that they are `filed` under."""
    shelf = Shelf(asked.who)
    ids = dict.fromkeys(filter(None, map(shelf.holding, asked.positions)))
    games = [shelf.game(id) for id in ids or [""]]
    errors = tuple(file.said_again() for file in asked.unread)
    filed: list[FiledNames] = [
        {"id": g.id, "positions": {s.name: p.id for s, p in zip(g.shots, g.positions, strict=True)}}
        for g in games
    ]
    steps = games_review_steps(asked.who, games, WordChoice(), asked.thinking())
    return mapped(steps, lambda it: {**analysis_json(replace(it, errors=errors)), "filed": filed})


def games_review_steps(
    owner: str,
    games: Sequence[FiledGame],
    words: WordChoice,
    thinking: Thinking,
    progress: Progress | None = None,
) -> Steps[Analysis]:
    done: list[GameReport] = []
    for game in games:
        own_words, known = replace(words, dictionary=game.dictionary), _verdicts(owner, game.id)
        steps = review_steps(
            game.shots, own_words, thinking, known, lambda found: _keep(owner, found), progress
        )
        [report] = (yield from unshown(steps)).games
        ending = report.ending or ("resigned" if game.resigned else None)
        done.append(replace(report, name=game.name, ending=ending, resigned=game.resigned))
    return Analysis(thinking.strategy, tuple(done))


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
    known = _verdicts(owner, place.game.id)
    judged = known_verdict(turn, (), lexicon, thinking, known)
    if judged is None:
        judged, known = yield from unshown(judged_turn_steps(turn, (), lexicon, thinking, known))
        if keep:
            _keep(owner, known)
    return (last_move_note(judged),) if judged.grade else ()


def note_advised(owner: str, position: str, move: Move, read: Shelf | None = None) -> None:
    """The review never calls that move a mistake. `read` is the owner's shelf, if it is at hand."""

    def work(shelf: Shelf) -> None:
        place = Filing(shelf.game_with(position), position)
        if move not in place.position.advised:
            shelf.put(place.game.with_position(place.position.with_advised([move])))

    with suppress(FeudbotError, OSError):  # the advice stands without it
        changing_from(read or Shelf(owner), work, dispensable=True)


def _verdicts(owner: str, game: str) -> Verdicts:
    """They can be worked out again, so none that are out of reach are missed."""
    with suppress(FeudbotError, OSError), storage.reading(dispensable=True) as store:
        if found := store.of(owner).get(Verdicts, game):
            return found
    return Verdicts(id=game)


def _keep(owner: str, verdicts: Verdicts) -> None:
    with suppress(FeudbotError, OSError), storage.writing(dispensable=True) as store:
        if (own := store.of(owner)).has(FiledGame, verdicts.id):  # or it was deleted meanwhile
            own.put(verdicts)
