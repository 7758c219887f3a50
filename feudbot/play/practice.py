"""A practice game: how it began, and what has happened since. All else follows from those."""

import random
import secrets
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.bag import arranged, by_alphabet, draw
from feudbot.play.layouts import rules_for, with_double_centre
from feudbot.play.settings import ANY, BOARDS, COLOURS, Settings
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Game, Move, Position, TileSet
from feudbot.rules.game import LAST_PASS
from feudbot.rules.position import rack_tile

Kind = Literal["play", "swap", "pass", "resign", "misspelt", "overtime"]
_LAST_CLASSIC_PASS = 4


@dataclass(frozen=True)
class Hint:
    move: Move
    shows_word: bool  # or only the place
    cost: int  # in hints


@dataclass(frozen=True)
class Lesson:
    """How much better the best move was, in points. A part that is not known is 0."""

    best: Move
    gain: int  # in all
    leave: int  # by the tiles that it keeps
    reply: int  # by the opponent's weaker answer


@dataclass(frozen=True)
class Turn:
    """A line of the score sheet: a move, a penalty or giving up."""

    player: int
    kind: Kind
    points: int = 0
    move: Move | None = None
    drawn: tuple[str, ...] = ()
    misspelt: tuple[str, ...] = ()
    hint: Hint | None = None
    lesson: Lesson | None = None


@dataclass(frozen=True)
class Practice:
    id: str  # tells games with the same seed apart
    seed: int
    settings: Settings
    start: Game
    turns: tuple[Turn, ...] = ()
    allowed: tuple[str, ...] = ()  # words, for this game only
    struck: tuple[str, ...] = ()
    hint: Hint | None = None  # given in this turn
    seconds: float = 0.0  # used in this turn
    is_trial: bool = False  # it began from a given position, and counts in no statistics

    @cached_property
    def games(self) -> tuple[Game, ...]:
        """The game before each turn, and now."""
        return tuple(accumulate(self.turns, after, initial=self.start))

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def moves(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.move]

    @property
    def stage(self) -> str:
        """Changes with every move, so that a stale window cannot act on a later turn."""
        return f"{self.id}-{len(self.moves)}-{len(self.struck)}"

    def rng(self, purpose: str) -> random.Random:
        return random.Random(f"{self.seed} {purpose} {len(self.moves)}")

    @property
    def colours(self) -> str:
        if self.settings.colours != ANY:
            return self.settings.colours
        return random.Random(f"{self.seed} colours").choice(COLOURS)

    @property
    def last_pass(self) -> int:
        return _LAST_CLASSIC_PASS if self.settings.rules == "classic" else LAST_PASS

    @property
    def ending(self) -> Literal["resigned", "out", "passes"] | None:
        if self.turns and self.turns[-1].kind == "resign":
            return "resigned"
        if not all(self.game.racks):
            return "out"
        return "passes" if self.game.passes >= self.last_pass else None

    @property
    def leftovers(self) -> tuple[int, ...]:
        """What the tiles left on the racks add to each score at the end."""
        game = self.game
        if self.ending in (None, "resigned"):
            return 0, 0
        if self.settings.rules == "classic":
            return tuple(-game.rules.tiles.total(rack) for rack in game.racks)
        return tuple(game.final_scores[player] - game.scores[player] for player in (0, 1))

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.game.scores, self.leftovers, strict=True)))

    @property
    def winner(self) -> int | None:
        """None in a draw, and until the end."""
        if self.ending == "resigned":
            return 1 - self.turns[-1].player
        first, second = self.scores
        return None if self.ending is None or first == second else int(second > first)

    @property
    def is_computers_turn(self) -> bool:
        return not self.ending and self.settings.is_computer(self.game.player)

    @property
    def viewer(self) -> int:
        """The person whose rack is on show."""
        return 0 if self.settings.is_computer(1) else self.game.player

    def position_in(self, game: Game) -> Position:
        """For the strategies, to which the third pass is the last."""
        passes = game.passes + LAST_PASS - self.last_pass
        rack = tuple(by_alphabet(game.racks[game.player]))
        return replace(game.position, rack=rack, passes=min(max(passes, 0), LAST_PASS - 1))

    @property
    def position(self) -> Position:
        """As the viewer sees it, with the rack in the chosen order."""
        seen = replace(self.game, player=self.viewer, scores=self.scores)
        return replace(self.position_in(seen), rack=self.rack(self.viewer))

    def rack(self, player: int) -> tuple[str, ...]:
        tiles = self.game.racks[player]
        rng = random.Random(f"{self.seed} {sorted(tiles)}")  # so that a waiting rack lies still
        return arranged(tiles, self.settings.rack_order, rng)

    def hints_left(self, player: int) -> int | None:
        if self.settings.hints is None:
            return None
        hints = [turn.hint for turn in self.turns if turn.player == player]
        hints += [self.hint] * (player == self.game.player)
        return self.settings.hints - sum(hint.cost for hint in hints if hint)


def after(game: Game, turn: Turn) -> Game:
    if turn.move is None:
        scores = list(game.scores)
        scores[turn.player] += turn.points
        return replace(game, scores=tuple(scores))
    # The order of the bag means nothing here, as each draw is made when it is due.
    rest = Counter(game.bag) - Counter(turn.drawn)
    ready = replace(game, bag=(*turn.drawn, *rest.elements()))
    moved = ready.after(turn.move, random.Random(0))
    covers = any(game.board[row][column] != EMPTY for row, column, _ in turn.move.placements)
    return recounted(moved) if covers else moved


def recounted(game: Game) -> Game:
    """With a tile set of just the tiles in play, so that the unseen ones come out right."""
    count = Counter(game.bag + game.racks[0] + game.racks[1])
    count.update(rack_tile(tile) for _, _, tile in game.position.placed)
    counts = tuple(count[letter] for letter in game.rules.tiles.letters)
    tiles = replace(game.rules.tiles, counts=counts, blanks=count[BLANK])
    return replace(game, rules=replace(game.rules, tiles=tiles))


def new_game(
    settings: Settings, seed: int | None = None, given: Position | None = None
) -> Practice:
    """From an empty board with the first player drawn by lot, or from my turn in `given`."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    rng = random.Random(f"{seed} start")
    if given is None:
        board = rng.choice(BOARDS) if settings.board == ANY else settings.board
        rules = rules_for(board, TileSet.of(settings.language), rng)
        position, first = Position(rules, rules.empty_board(), ()), rng.randrange(2)
    else:
        _check_given(given)
        position, first, settings = given, 0, replace(settings, language=given.language)
    game = _dealt(position, first, settings.draw, rng)
    if settings.rules == "classic":
        game = replace(game, rules=with_double_centre(game.rules))
    return Practice(secrets.token_hex(4), seed, settings, game, is_trial=given is not None)


def _check_given(position: Position) -> None:
    if not position.rack or not position.unseen:
        raise FeudbotError(
            Message("start_without_their_tiles" if position.rack else "start_without_rack")
        )


def _dealt(position: Position, first: int, way: str, rng: random.Random) -> Game:
    bag, racks = Counter(position.unseen), [position.rack, ()]
    for player in (1, 0):
        drawn = draw(way, bag.elements(), RACK_SIZE - len(racks[player]), rng, racks[player])
        racks[player] += drawn
        bag -= Counter(drawn)
    table = position.rules, position.board, tuple(bag.elements()), tuple(racks)
    scores = position.scores or (0, 0)
    return recounted(Game(*table, scores, first, position.passes, position.last_move))
