"""A practice game as a document. It holds the start and the turns, and is checked by a replay."""

import time
from collections import Counter
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from feudbot.games.names import tidied
from feudbot.play.layouts import under
from feudbot.play.practice import Kind, Practice, Turn, after
from feudbot.play.savegame.moves import Part, Points, SavedHint, SavedLesson, SavedMove
from feudbot.play.settings import Settings
from feudbot.play.turns import LONGEST_TURN
from feudbot.rules import Game, Square, spell
from feudbot.rules.game import recounted
from feudbot.rules.parsing import parse_rack, split_tiles
from feudbot.rules.variants import checked_variant, variant_of, variant_rules, variant_tiles
from feudbot.store import Document, require

GameId = Annotated[str, Meta(pattern=r"^[0-9a-f]{8,24}(~[0-9]{1,9})?$")]
Moment = Annotated[float, Meta(ge=0, lt=2**32)]  # seconds since 1970


class SavedStart(Part, frozen=True):
    bonuses: tuple[str, ...]
    board: tuple[str, ...]
    bag: str
    racks: tuple[str, str]
    scores: tuple[int, int]
    player: Literal[0, 1]
    passes: int
    last_move: tuple[Square, ...]
    rules: dict[str, Any] | None = None  # only a given position can bring rules of its own

    @staticmethod
    def of(game: Game, *, with_rules: bool) -> "SavedStart":
        return SavedStart(
            game.rules.bonuses,
            tuple(map(spell, game.board)),
            spell(game.bag),
            (spell(game.racks[0]), spell(game.racks[1])),
            (game.scores[0], game.scores[1]),
            1 if game.player else 0,
            game.passes,
            game.last_move,
            (variant_of(game.rules) or None) if with_rules else None,
        )

    def opened(self, settings: Settings) -> Game:
        variant = checked_variant(self.rules)
        tiles = variant_tiles(variant, settings.language)
        rules = under(settings, variant_rules(variant, tiles, self.bonuses))
        board = tuple(tuple(split_tiles(row)) for row in self.board)
        bag, racks = tuple(split_tiles(self.bag)), tuple(parse_rack(r, tiles) for r in self.racks)
        require(set(bag) <= set(tiles.bag()))
        game = Game(rules, board, bag, racks, self.scores, self.player, self.passes, self.last_move)
        return recounted(game)  # by its position, which checks the board


class SavedTurn(Part, frozen=True):
    player: Annotated[int, Meta(ge=0, le=1)]
    kind: Kind
    points: Points
    move: SavedMove | None = None
    drawn: str = ""
    misspelt: tuple[str, ...] = ()
    hint: SavedHint | None = None
    lesson: SavedLesson | None = None

    @staticmethod
    def of(turn: Turn) -> "SavedTurn":
        return SavedTurn(
            turn.player,
            turn.kind,
            turn.points,
            SavedMove.of(turn.move) if turn.move else None,
            spell(turn.drawn),
            turn.misspelt,
            SavedHint.of(turn.hint) if turn.hint else None,
            SavedLesson.of(turn.lesson) if turn.lesson else None,
        )

    def opened(self, game: Game) -> Turn:
        if self.move is None:
            require(self.kind in ("resign", "misspelt", "overtime"))
            return Turn(self.player, self.kind, self.points, misspelt=self.misspelt)
        move, drawn = self.move.opened(game), parse_rack(self.drawn, game.rules.tiles)
        require((self.player, self.kind, self.points) == (game.player, move.kind, move.score))
        require(len(drawn) == min(len(move.tiles), len(game.bag)))
        require(Counter(drawn) <= Counter(game.bag))
        hint = self.hint.opened(game) if self.hint else None
        lesson = self.lesson.opened(game, move) if self.lesson else None
        return Turn(self.player, self.kind, self.points, move, drawn, hint=hint, lesson=lesson)


class Standing(Part, frozen=True):
    """What a list of games shows. It is saved, so that no game has to be replayed for the list."""

    saved: Moment = 0
    scores: tuple[int, int] = (0, 0)
    moves: int = 0
    over: bool = False


class SavedGame(Document, frozen=True, kw_only=True):
    KIND = "practice_game"

    id: GameId
    seed: int
    name: str = ""
    settings: Settings
    trial: bool
    start: SavedStart
    turns: tuple[SavedTurn, ...]
    allowed: tuple[str, ...]
    struck: tuple[str, ...]
    hint: SavedHint | None
    seconds: Annotated[float, Meta(ge=0, le=LONGEST_TURN)]
    hints_lost: Points = 0
    standing: Standing = Standing()

    @staticmethod
    def of(practice: Practice, saved: float | None = None) -> "SavedGame":
        saved, (first, second) = time.time() if saved is None else saved, practice.scores
        return SavedGame(
            id=practice.id,
            seed=practice.seed,
            name=practice.name,
            settings=practice.settings,
            trial=practice.is_trial,
            start=SavedStart.of(practice.start, with_rules=practice.is_trial),
            turns=tuple(map(SavedTurn.of, practice.turns)),
            allowed=practice.allowed,
            struck=practice.struck,
            hint=SavedHint.of(practice.hint) if practice.hint else None,
            seconds=practice.seconds,
            hints_lost=practice.hints_lost,
            standing=Standing(saved, (first, second), len(practice.moves), bool(practice.ending)),
        )

    @cached_property
    def practice(self) -> Practice:
        game = start = self.start.opened(self.settings)
        turns = []
        for saved in self.turns:
            turns.append(saved.opened(game))
            game = after(game, turns[-1])
        return Practice(
            self.id,
            self.seed,
            self.settings,
            start,
            tuple(turns),
            self.allowed,
            self.struck,
            self.hint.opened(game) if self.hint else None,
            self.seconds,
            self.trial,
            self.hints_lost,
            self.name and tidied(self.name),
        )

    def check(self) -> None:
        require(self.practice.position)

    def merged(self, theirs: Self) -> Self | None:
        """Of two stages of one game the further is kept. Two that have parted ways both stay."""
        if self.practice.follows(theirs.practice):
            return self
        if theirs.practice.follows(self.practice):
            return replace(theirs, id=self.id, name=self.name or theirs.name)
        return None
