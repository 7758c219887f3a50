"""The practice game. What changes it answers as `feudbot play --show --json` does."""

from dataclasses import asdict, field
from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play import computer, current, statistics, turns
from feudbot.play.analysis import practice_analysis_steps
from feudbot.play.practice import Practice, new_game
from feudbot.play.settings import CHOICES, LONGEST_NAME, Settings
from feudbot.render.json.advice import Json, MoveJson, move_json
from feudbot.render.json.analysis import AnalysisJson, analysis_json
from feudbot.render.json.practice import PracticeJson, SquareJson, game_json, square_json
from feudbot.render.sentences.practice import attempt_line
from feudbot.rules import RACK_SIZE, Placement, Position, parse_square
from feudbot.service import settings
from feudbot.service.request import Bounds, Request
from feudbot.steps import Steps, mapped
from feudbot.words import Lexicon

_Text = Annotated[str, Bounds(most=40)]


class NewGame(Request):
    settings: Annotated[Json, "What is left out gets its default."] = field(default_factory=dict)
    seed: int | None = None
    position: Annotated[dict[str, Any] | None, "To start from, at your turn."] = None


class AtStage(Request):
    stage: Annotated[_Text, "The game's `stage`. Once it has moved on, the answer is 409."]
    seconds: Annotated[float, Bounds(0), "Used on this turn so far."] = 0


class LaidTiles(AtStage):
    placements: Annotated[tuple[tuple[int, int, _Text], ...], Bounds(most=RACK_SIZE)] = ()

    @property
    def laid(self) -> list[Placement]:
        # A mixed-case pair such as Ch would count as a blank without looking like one.
        return [(r, c, tile if tile.isupper() else tile.lower()) for r, c, tile in self.placements]


class Action(LaidTiles):
    kind: Literal["play", "swap", "pass", "resign"]
    tiles: Annotated[tuple[_Text, ...], Bounds(most=RACK_SIZE), "To swap."] = ()


class WordsToAllow(AtStage):
    words: Annotated[tuple[_Text, ...], Bounds(1, RACK_SIZE + 1)]


class WordToStrike(AtStage):
    word: _Text


class WhichSquare(Request):
    at: str


class WhichSide(Request):
    player: Annotated[int, Bounds(0, 1)] = 0


class SavedJson(TypedDict):
    game: PracticeJson | None


class ChoicesJson(TypedDict):
    choices: dict[str, tuple[str, ...]]
    defaults: Json
    longest_name: int


class NewGameJson(PracticeJson):
    set_aside: str | None
    note: str | None


class AttemptJson(TypedDict):
    move: MoveJson | None
    unknown: list[str]
    problem: str | None
    sentence: str


class RecordsJson(TypedDict):
    players: list[Json]


def saved() -> SavedJson:
    """The saved `game`, or null."""
    practice = current.load()
    return {"game": game_json(practice) if practice else None}


def options() -> ChoicesJson:
    """The `choices` for a new game's settings, and their `defaults`."""
    defaults = Settings(language=settings.last_language() or Settings.language)
    return {"choices": CHOICES, "defaults": defaults.to_dict(), "longest_name": LONGEST_NAME}


def new(asked: NewGame) -> NewGameJson:
    """Replace the saved game. One that cannot be read is kept, at the path `set_aside`."""
    position = None if asked.position is None else Position.from_dict(asked.position)
    practice = new_game(Settings.from_dict(asked.settings), asked.seed, position)
    Lexicon.load(practice.settings.language)  # a phone may not have it yet
    aside = str(path) if (path := current.begin(practice)) else None
    settings.remember_language(practice.settings.language)
    note = aside and Message("game_set_aside", file=aside)
    return {**game_json(practice), "set_aside": aside, "note": note}


def preview(asked: LaidTiles) -> AttemptJson:
    """The `move` that these tiles make and its `unknown` words, or the `problem` with them."""
    practice = current.loaded(asked.stage)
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
    return _changed(asked, changes[asked.kind])


def reply(asked: AtStage) -> Steps[PracticeJson]:
    """The teacher's lesson and the computer's move, where they are due."""

    def answer(practice: Practice) -> Steps[Practice]:
        taught = yield from computer.teach_steps(turns.clocked(practice, asked.seconds))
        return (yield from computer.reply_steps(taught))

    return mapped(current.change_steps(answer, asked.stage), game_json)


def hint(asked: AtStage) -> Steps[PracticeJson]:
    """The next hint of this turn."""

    def answer(practice: Practice) -> Steps[Practice]:
        return computer.hint_steps(turns.clocked(practice, asked.seconds))

    return mapped(current.change_steps(answer, asked.stage), game_json)


def clock(asked: AtStage) -> PracticeJson:
    """Report the time used. The timer stands still unless it is told."""
    return _changed(asked, lambda practice: practice)


def allow(asked: WordsToAllow) -> PracticeJson:
    """Count these words in this game."""
    return _changed(asked, partial(turns.allow, words=asked.words))


def strike(asked: WordToStrike) -> PracticeJson:
    """Take back the computer's move, and ban this word of it. `/reply` is due after it."""
    return _changed(asked, partial(turns.strike, word=asked.word))


def square(asked: WhichSquare) -> SquareJson:
    """A square's bonus and tiles, and what the words through it mean."""
    practice = current.loaded()
    return square_json(practice, parse_square(asked.at, practice.game.rules.size))


def analysis(asked: WhichSide) -> Steps[AnalysisJson]:
    """The finished game from one player's side, as `feudbot analyze --json` gives it."""
    return mapped(practice_analysis_steps(current.loaded(), asked.player), analysis_json)


def records() -> RecordsJson:
    """Each player's statistics."""
    return {"players": [asdict(record) for record in statistics.records()]}


def reset() -> RecordsJson:
    """Forget the statistics."""
    statistics.reset()
    return records()


def _changed(asked: AtStage, change: current.Change) -> PracticeJson:
    timed = partial(turns.clocked, seconds=asked.seconds)
    return game_json(current.change(lambda practice: change(timed(practice)), asked.stage))
