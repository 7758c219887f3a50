"""A practice game. What changes it answers as `feudbot play --show --json` does.

Each step is safe to repeat: asked again, it gives the game as it stands.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct

from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.games import names
from feudbot.messages import Message
from feudbot.play import computer, repeats, turns
from feudbot.play.analysis import practice_analysis_steps
from feudbot.play.practice import Practice, new_game
from feudbot.play.savegame import GameId
from feudbot.play.settings import CHOICES, LONGEST_NAME, Settings
from feudbot.play.statistics import PlayerRecord
from feudbot.render.json.advice import MoveJson, move_json
from feudbot.render.json.analysis import AnalysisJson, analysis_json
from feudbot.render.json.practice import PracticeJson, SquareJson, game_json, square_json
from feudbot.render.sentences.practice import attempt_line, replaced_line
from feudbot.rules import RACK_SIZE, Placement, Position, parse_square
from feudbot.service import settings
from feudbot.service.owners import Whose
from feudbot.service.practice import saving
from feudbot.steps import Steps, mapped
from feudbot.words import Lexicon

_Text = Annotated[str, Meta(max_length=40)]


class WhichGame(Whose):
    """Without an `owner` or a `game`, the terminal's current game is meant."""

    game: GameId | None = None

    @property
    def key(self) -> saving.GameKey:
        if self.owner and not self.game:
            raise FeudbotError(
                Message("field_refused", field="game", fault=Message("field_missing"))
            )
        return saving.GameKey(self.who, self.game)


class NewGame(WhichGame):
    name: str = ""
    settings: dict[str, Any] = {}  # noqa: RUF012 (a struct copies it)
    seed: int | None = None
    position: dict[str, Any] | None = None


class AtStage(WhichGame):
    stage: Annotated[_Text, Meta(description="Once the game has moved on, the answer is 409.")]
    seconds: Annotated[float, Meta(ge=0, description="Used on this turn so far.")] = 0


class NextHint(AtStage):
    seen: int | None = None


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


class CurrentPractice(Struct):
    game: PracticeJson | None


class NewGameChoices(Struct):
    choices: dict[str, tuple[str, ...]]
    defaults: Settings
    longest_name: int = LONGEST_NAME
    longest_game_name: int = names.LONGEST_NAME


class NewGameJson(PracticeJson):
    replaced: str | None
    note: str | None


class AttemptJson(TypedDict):
    move: MoveJson | None
    unknown: list[str]
    problem: str | None
    sentence: str


class Records(Struct):
    players: list[PlayerRecord]
    problems: list[str]


def saved(asked: WhichGame) -> CurrentPractice:
    """The saved `game`, or null."""
    practice = saving.load(asked.key)
    return CurrentPractice(game_json(practice) if practice else None)


def options() -> NewGameChoices:
    """The `choices` for a new game's settings, and their `defaults`."""
    return NewGameChoices(CHOICES, Settings(language=settings.last_language() or Settings.language))


def new(asked: NewGame) -> NewGameJson:
    """Add a game to an `owner`'s, under the id that `game` chooses, and with a `name` or a number.

    Without an owner it follows the terminal's game, which is then kept under the name `replaced`.
    `settings` that are left out get their defaults. A `position` is started from at your turn.
    """
    position = None if asked.position is None else Position.from_dict(asked.position)
    practice, old = new_game(Settings.from_dict(asked.settings), asked.seed, position), None
    Lexicon.load(practice.settings.language)  # a phone may not have it yet
    if asked.owner and (game := asked.key.game):
        name = asked.name.strip() and names.tidied(asked.name)
        practice = saving.start(asked.owner, replace(practice, id=game, name=name))
    else:
        old = saving.begin(practice)
    settings.remember_language(practice.settings.language)
    if old is None:
        return {**game_json(practice), "replaced": None, "note": None}
    return {**game_json(practice), "replaced": old.name, "note": replaced_line(old)}


def preview(asked: LaidTiles) -> AttemptJson:
    """The `move` that these tiles make and its `unknown` words, or the `problem` with them."""
    practice = saving.at_stage(saving.loaded(asked.key), asked.stage)
    try:
        tried = turns.preview(practice, asked.laid)
    except IllegalMoveError as error:
        return {"move": None, "unknown": [], "problem": error.message, "sentence": error.message}
    move, sentence = move_json(tried.move), attempt_line(tried)
    return {"move": move, "unknown": list(tried.unknown), "problem": None, "sentence": sentence}


def turn(asked: Action) -> PracticeJson:
    """Take a turn. `/reply` is due after it."""
    changes: dict[str, saving.Change] = {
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

    return mapped(saving.change_steps(asked.key, answer), game_json)


def hint(asked: NextHint) -> Steps[PracticeJson]:
    """The next hint of this turn. To repeat it safely, send the shown one's `cost` as `seen`."""

    def answer(practice: Practice) -> Steps[Practice]:
        practice = _timed(practice, asked)
        if repeats.has_hinted(practice, asked.seen):
            return practice
        return (yield from computer.hint_steps(practice))

    return mapped(saving.change_steps(asked.key, answer), game_json)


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
    practice = saving.loaded(asked.key)
    return square_json(practice, parse_square(asked.at, practice.game.rules.size))


def analysis(asked: WhichSide) -> Steps[AnalysisJson]:
    """A finished or replaced game from one player's side, as `feudbot analyze --json` gives it."""
    practice, is_replaced = saving.loaded(asked.key), saving.is_replaced(asked.key)
    return mapped(practice_analysis_steps(practice, asked.player, is_replaced), analysis_json)


def records(asked: Whose) -> Records:
    """Each player's statistics, over the owner's games. The terminal's cover the household."""
    return Records(*saving.records(asked.who))


def reset(asked: Whose) -> Records:
    """Forget the owner's results."""
    saving.reset_records(asked.who)
    return records(asked)


def _changed(
    asked: AtStage, change: saving.Change, is_done: Callable[[Practice], bool] = lambda _: False
) -> PracticeJson:
    def step(practice: Practice) -> Practice:
        return practice if is_done(practice) else change(_timed(practice, asked))

    return game_json(saving.change(asked.key, step))


def _timed(practice: Practice, asked: AtStage) -> Practice:
    return turns.clocked(saving.at_stage(practice, asked.stage), asked.seconds)
