"""A practice game: how it began, and what has happened since. All else follows from those."""

import random
import re
import secrets
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.bag import arranged, draw
from feudbot.play.layouts import rules_for, under
from feudbot.play.settings import ANY, BOARDS, COLOURS, Settings
from feudbot.review.game_report import Assessment
from feudbot.rules import RACK_SIZE, Game, Move, Position, TileSet
from feudbot.rules.game import recounted
from feudbot.strategy.advice import Candidate
from feudbot.strategy.trade import gaps_between

Kind = Literal["play", "swap", "pass", "resign", "misspelt", "overtime"]


@dataclass(frozen=True)
class Hint:
    move: Move
    shows_word: bool  # or only the place
    cost: int  # in hints
    trade: tuple[Candidate, Candidate] | None = None  # this move, and one that scores more


@dataclass(frozen=True)
class Lesson:
    """The verdict on a move, which the analysis repeats."""

    verdict: Assessment
    is_relative: bool = False  # the first release stored only how the two moves differ

    @property
    def played(self) -> Candidate:
        return self.verdict.played or self.verdict.best

    @property
    def gaps(self) -> tuple[int, int, int]:
        """How much better the best move was: in all, by the tiles kept, and by the reply."""
        gaps = gaps_between(self.verdict.best, self.played)
        return round(sum(gaps)), round(gaps.kept), round(gaps.reply)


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
    hints_lost: int = 0  # those that were used on a move of the computer's that was then struck
    name: str = ""  # the terminal's game has none until another replaces it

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

    def since(self, stage: str) -> tuple[list[Turn], tuple[str, ...]] | None:
        """The moves made and the words struck since then. None for another game's stage."""
        found = re.fullmatch(rf"{re.escape(self.id)}-([0-9]+)-([0-9]+)", stage)
        return (self.moves[int(found[1]) :], self.struck[int(found[2]) :]) if found else None

    def follows(self, other: "Practice") -> bool:
        """Whether this game is the other, at the same stage or further on."""
        ours, theirs = (
            [(turn.move, turn.drawn) for turn in game.turns if turn.move or turn.kind == "resign"]
            for game in (self, other)
        )
        if set(other.struck) - {
            *self.struck,
            *self.allowed,
        }:  # it has taken one of these moves back
            return False
        return self.start == other.start and ours[: len(theirs)] == theirs

    def rng(self, purpose: str) -> random.Random:
        return random.Random(f"{self.seed} {purpose} {len(self.moves)}")

    @property
    def colours(self) -> str:
        if self.settings.colours != ANY:
            return self.settings.colours
        return random.Random(f"{self.seed} colours").choice(COLOURS)

    @property
    def ending(self) -> Literal["resigned", "out", "passes"] | None:
        if self.turns and self.turns[-1].kind == "resign":
            return "resigned"
        if not self.game.over:
            return None
        return "passes" if all(self.game.racks) else "out"

    @property
    def leftovers(self) -> tuple[int, ...]:
        """What the tiles left on the racks add to each score at the end."""
        return tuple(self.scores[player] - self.game.scores[player] for player in (0, 1))

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores if self.ending in (None, "resigned") else self.game.final_scores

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
        """For the strategies, which must not depend on the order of the draws."""
        rack = game.rules.tiles.alphabetical(game.racks[game.player])
        return replace(game.position, rack=tuple(rack))

    @property
    def position(self) -> Position:
        """As the viewer sees it, with the rack in the chosen order."""
        seen = replace(self.game, player=self.viewer, scores=self.scores)
        return replace(self.position_in(seen), rack=self.rack(self.viewer))

    def rack(self, player: int) -> tuple[str, ...]:
        tiles = self.game.racks[player]
        rng = random.Random(f"{self.seed} {sorted(tiles)}")  # so that a waiting rack lies still
        return arranged(tiles, self.game.rules.tiles, self.settings.rack_order, rng)

    def hints_left(self, player: int) -> int | None:
        if self.settings.hints is None:
            return None
        hints = [turn.hint for turn in self.turns if turn.player == player]
        if player == self.game.player:
            hints.append(self.hint)
        lost = self.hints_lost if player == 0 else 0
        return self.settings.hints - lost - sum(hint.cost for hint in hints if hint)


def after(game: Game, turn: Turn) -> Game:
    if turn.move is None:
        scores = list(game.scores)
        scores[turn.player] += turn.points
        return replace(game, scores=tuple(scores))
    # The order of the bag means nothing here, as each draw is made when it is due.
    rest = Counter(game.bag) - Counter(turn.drawn)
    ready = replace(game, bag=(*turn.drawn, *rest.elements()))
    return ready.after(turn.move, random.Random(0))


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
        position, first, stacking = given, 0, settings.stacking or given.rules.stacking
        settings = replace(settings, language=given.language, stacking=stacking)
    rules = under(settings, position.rules)
    position = replace(position, rules=rules, passes=min(position.passes, rules.pass_limit - 1))
    game = _dealt(position, first, settings.draw, rng)
    return Practice(secrets.token_hex(4), seed, settings, game, is_trial=given is not None)


def _check_given(position: Position) -> None:
    if not position.passes_left:
        raise FeudbotError(Message("start_after_last_pass"))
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
