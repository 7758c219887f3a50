"""A practice game. What changes it answers as `feudbot play --show --json` does.

Each step is safe to repeat: asked again, it gives the game as it stands.
"""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, field

from feudbot.errors import IllegalMoveError
from feudbot.games import names
from feudbot.messages import Message as Message
from feudbot.play import computer, current, kept, repeats, statistics, turns
from feudbot.play.analysis import practice_analysis_steps
from feudbot.play.practice import Practice, new_game
from feudbot.play.settings import CHOICES, LONGEST_NAME, Settings
from feudbot.render.json.advice import Json, MoveJson, move_json
from feudbot.render.json.analysis import AnalysisJson, analysis_json
from feudbot.render.json.practice import PracticeJson, SquareJson, game_json, square_json
from feudbot.render.sentences.practice import attempt_line, replaced_lines
from feudbot.rules import RACK_SIZE, Placement, Position, parse_square
from feudbot.service import settings
from feudbot.service.practice.keys import WhichGame, Whose
from feudbot.service.request import Request as Request
from feudbot.steps import Steps, mapped
from feudbot.words import Lexicon

_Text = Annotated[str, Meta(max_length=40)]


class NewGame(WhichGame):
    name: Annotated[str, Meta(description="With an `owner`. Left out, the game gets a number.")] = (
        ""
    )
    settings: Annotated[Json, Meta(description="What is left out gets its default.")] = field(
        default_factory=dict
    )
    seed: int | None = None
    position: Annotated[dict[str, Any] | None, Meta(description="To start from, at your turn.")] = (
        None
    )


class AtStage(WhichGame):
    stage: Annotated[
        _Text, Meta(description="The game's `stage`. Once it has moved on, the answer is 409.")
    ]
    seconds: Annotated[float, Meta(ge=0, description="Used on this turn so far.")] = 0


class NextHint(AtStage):
    seen: Annotated[
        int | None,
        Meta(description="The `cost` of the hint on show, or 0. Makes it safe to repeat."),
    ] = None


class LaidTiles(AtStage):
    placements: Annotated[tuple[tuple[int, int, _Text], ...], Meta(max_length=RACK_SIZE)] = ()

    @property
    def laid(self) -> list[Placement]:
        # A mixed-case pair such as Ch would count as a blank without looking like one.
        return [(r, c, tile if tile.isupper() else tile.lower()) for r, c, tile in self.placements]


class Action(LaidTiles):
    kind: Literal["play", "swap", "pass", "resign"]
    tiles: Annotated[tuple[_Text, ...], Meta(max_length=RACK_SIZE, description="To swap.")] = ()


class WordsToAllow(AtStage):
    words: Annotated[tuple[_Text, ...], Meta(min_length=1, max_length=RACK_SIZE + 1)]


class WordToStrike(AtStage):
    word: _Text


class WhichSquare(WhichGame):
    at: str


class WhichSide(WhichGame):
    player: Annotated[int, Meta(ge=0, le=1)] = 0


class SavedJson(TypedDict):
    game: PracticeJson | None


class ChoicesJson(TypedDict):
    choices: dict[str, tuple[str, ...]]
    defaults: Json
    longest_name: int
    longest_game_name: int


class NewGameJson(PracticeJson):
    set_aside: str | None
    replaced: str | None
    note: str | None


class AttemptJson(TypedDict):
    move: MoveJson | None
    unknown: list[str]
    problem: str | None
    sentence: str


class RecordsJson(TypedDict):
    players: list[Json]


def saved(asked: WhichGame) -> SavedJson:
    """The saved `game`, or null."""
    practice = current.load(asked.key)
    return {"game": game_json(practice) if practice else None}


def options() -> ChoicesJson:
    """The `choices` for a new game's settings, and their `defaults`."""
    defaults = Settings(language=settings.last_language() or Settings.language)
    return {
        "choices": CHOICES,
        "defaults": defaults.to_dict(),
        "longest_name": LONGEST_NAME,
        "longest_game_name": names.LONGEST_NAME,
    }


def new(asked: NewGame) -> NewGameJson:
    """Add a game to an `owner`'s, under the id that `game` chooses, or else replace the stored one.

    That is then kept under the name `replaced` or, if it cannot be read, at the path `set_aside`.
    """
    position = None if asked.position is None else Position.from_dict(asked.position)
    practice = new_game(Settings.from_dict(asked.settings), asked.seed, position)
    Lexicon.load(practice.settings.language)  # a phone may not have it yet
    if key := asked.key:
        name = asked.name.strip() and names.tidied(asked.name)
        practice = kept.start(replace(practice, id=key.game, name=name), key.owner)
    old = current.Replaced() if key else current.begin(practice)
    settings.remember_language(practice.settings.language)
    return {
        **game_json(practice),
        "set_aside": str(old.aside) if old.aside else None,
        "replaced": old.kept.name if old.kept else None,
        "note": next(replaced_lines(old), None),
    }


def preview(asked: LaidTiles) -> AttemptJson:
    """The `move` that these tiles make and its `unknown` words, or the `problem` with them."""
    practice = current.loaded(asked.stage, asked.key)
    try:
        tried = turns.preview(practice, asked.laid)
    except IllegalMoveError as error:
        return {"move": None, "unknown": [], "problem": error.message, "sentence": error.message}
    move, sentence = move_json(tried.move), attempt_line(tried)
    return {"move": move, "unknown": list(tried.unknown), "problem": None, "sentence": sentence}


def turn(asked: Action) -> PracticeJson:
    """Take a turn. `/reply` is due after it."""
    changes: dict[str, current.Change] = {
        "play": partial(turns.play, placements=asked.laid),
        "swap": partial(turns.swap, tiles=asked.tiles),
        "pass": turns.pass_turn,
        "resign": turns.resign,
    }
    move = asked.stage, asked.kind, asked.laid, asked.tiles
    return _changed(asked, changes[asked.kind], lambda now: repeats.has_moved(now, *move))


def reply(asked: AtStage) -> Steps[PracticeJson]:
    """The teacher's lesson and the computer's move, where they are due."""

    def answer(practice: Practice) -> Steps[Practice]:
        if practice.stage == asked.stage or practice.since(asked.stage) is None:
            practice = _timed(practice, asked)
        taught = yield from computer.teach_steps(practice)
        return (yield from computer.reply_steps(taught))

    return mapped(current.change_steps(answer, asked.key), game_json)


def hint(asked: NextHint) -> Steps[PracticeJson]:
    """The next hint of this turn."""

    def answer(practice: Practice) -> Steps[Practice]:
        practice = _timed(practice, asked)
        if repeats.has_hinted(practice, asked.seen):
            return practice
        return (yield from computer.hint_steps(practice))

    return mapped(current.change_steps(answer, asked.key), game_json)


def clock(asked: AtStage) -> PracticeJson:
    """Report the time used. The timer stands still unless it is told."""
    return _changed(asked, lambda practice: practice)


def allow(asked: WordsToAllow) -> PracticeJson:
    """Count these words in this game."""
    return _changed(asked, partial(turns.allow, words=asked.words))


def strike(asked: WordToStrike) -> PracticeJson:
    """Take back the computer's move, and ban this word of it. `/reply` is due after it."""
    is_done = partial(repeats.has_struck, stage=asked.stage, word=asked.word)
    return _changed(asked, partial(turns.strike, word=asked.word), is_done)


def square(asked: WhichSquare) -> SquareJson:
    """A square's bonus and tiles, and what the words through it mean."""
    practice = current.loaded(key=asked.key)
    return square_json(practice, parse_square(asked.at, practice.game.rules.size))


def analysis(asked: WhichSide) -> Steps[AnalysisJson]:
    """A finished or replaced game from one player's side, as `feudbot analyze --json` gives it."""
    practice, owner = kept.loaded(asked.key.game) if asked.key else (current.loaded(), None)
    steps = practice_analysis_steps(practice, asked.player, is_replaced=owner == kept.NOBODY)
    return mapped(steps, analysis_json)


def records(asked: Whose) -> RecordsJson:
    """Each player's statistics."""
    return {"players": [asdict(record) for record in statistics.records(asked.owner)]}


def reset() -> RecordsJson:
    """Forget the statistics."""
    statistics.reset()
    return records(Whose())


def _changed(
    asked: AtStage, change: current.Change, is_done: Callable[[Practice], bool] = lambda _: False
) -> PracticeJson:
    def step(practice: Practice) -> Practice:
        return practice if is_done(practice) else change(_timed(practice, asked))

    return game_json(current.change(step, key=asked.key))


def _timed(practice: Practice, asked: AtStage) -> Practice:
    return turns.clocked(current.at_stage(practice, asked.stage), asked.seconds)
