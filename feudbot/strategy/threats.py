"""What the opponent can do through one empty square, and which of my moves would stop it."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from feudbot.engine import replies_steps, valued_moves
from feudbot.rules import EMPTY, Board, Move, Position, Square
from feudbot.strategy.exposure import (
    BLOCKED,
    RARE,
    STANDING,
    Exposure,
    exposure_steps,
    good_score,
    likeliest,
)
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options, accepted_words
from feudbot.strategy.simulation.deals import sample_racks
from feudbot.strategy.simulation.inference import infer
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

_WORDS = 3
_MOVES_AT_ONCE = 30
_MOVES_A_STEP = 300


@dataclass(frozen=True)
class Threat:
    """A threat sums up the opponent's plays whose main word runs over a square."""

    square: Square
    points: int  # what counts as scoring well. With an empty bag, going out does too
    share: float  # of the sampled racks can score well there
    words: tuple[Move, ...]  # likely plays, or without a threat the likely lesser ones
    after: Move | None = None  # my move that changes it; without one, as the board stands
    is_my_doing: bool = False  # that move opens the square, or makes it far more dangerous

    @property
    def is_real(self) -> bool:
        return self.share >= RARE


class Lookout:
    """A lookout measures the threat through a square, before and after my moves."""

    def __init__(
        self, position: Position, square: Square, lexicon: Lexicon, thinking: Thinking
    ) -> None:
        accepts = accepted_words(lexicon, common=thinking.common, sure=thinking.sure)
        options = Options(**vars(thinking), accepts=accepts)
        self._position, self._square = position, square
        self._lexicon, self._options = lexicon, options
        inference = infer(position, lexicon, options) if thinking.strategy == "strong" else None
        self._racks = sample_racks(position, options.n, options.rng(), inference)
        self._points = 0  # what counts as scoring well
        self._standing: list[Move] = []  # each rack's good play there, as the board stands
        self._most_left = 0  # racks, after a block

    def threat(self, mine: Move | None = None) -> Generator[None, None, Threat]:
        """Return the threat after `mine` if that changes it and it remains, or else as it stands.

        Call this first.
        """
        position, threads = self._position, self._options.thread_count
        anywhere = yield from replies_steps(
            position, [Move.passing()], self._racks, self._lexicon, threads
        )
        self._points = good_score(anywhere.scores[0])
        tried = [mine] if mine and not position.ends_game(mine) else []
        exposure = yield from self._exposure(tried)
        is_my_doing = exposure.is_opened(0) or exposure.is_worsened(0)
        is_changed = is_my_doing or exposure.share(0) != exposure.share(STANDING)
        remains = exposure.is_threat(0) and not exposure.is_blocked(0)
        row, after = (0, mine) if is_changed and remains else (STANDING, None)
        self._standing = exposure.plays(STANDING, exposure.good(STANDING))
        self._most_left = int(BLOCKED * max(exposure.good(row).sum(), len(self._standing)))
        racks = exposure.good(row) if exposure.is_threat(row) else exposure.best.found[row]
        likely = self._typical(exposure.plays(row, racks))
        return Threat(self._square, self._points, exposure.share(row), likely, after, is_my_doing)

    def shares_after(self, moves: Sequence[Move]) -> Generator[None, None, list[float]]:
        """Return the share of the racks that can still score well there, after each move."""
        exposure = yield from self._exposure(moves)
        return [
            0.0 if self._position.ends_game(move) else exposure.share(row)
            for row, move in enumerate(moves)
        ]

    def is_blocked(self, share: float) -> bool:
        return round(share * len(self._racks)) <= self._most_left

    def blocks(self, count: int) -> Generator[None, None, list[Move]]:
        """Return the `count` blocking plays with most equity, or all if there are fewer."""
        position, options = self._position, self._options
        ranked = valued_moves(position, self._lexicon, leaves_for(position.language))
        moves, found = (move for move, _ in ranked.with_values()), list[Move]()
        spoilers = self._spoilers()
        while len(found) < count and (some := list(islice(moves, _MOVES_A_STEP))):
            hopeful = ((move, 0.0) for move in some if self._may_block(move, spoilers))
            choices = (move for move, _ in options.choices(hopeful))
            while len(found) < count and (group := list(islice(choices, _MOVES_AT_ONCE))):
                shares = yield from self.shares_after(group)
                found += (m for m, left in zip(group, shares, strict=True) if self.is_blocked(left))
            yield None
        return found[:count]

    def _typical(self, plays: list[Move]) -> tuple[Move, ...]:
        """The likeliest of the dear plays, of the middling ones and of the cheap ones."""
        plays, words = sorted(plays, key=lambda play: -play.score), dict[str, Move]()
        size = -(-len(plays) // _WORDS)
        for at in range(0, len(plays), size or 1):
            others = (play for play in plays[at : at + size] if play.word not in words)
            for play in islice(likeliest(self._position, others, self._lexicon), 1):
                words[play.word] = play
        return tuple(words.values())

    def _spoilers(self) -> dict[Square, int]:
        """For each square, a mask of the plays that a tile there could spoil."""
        spoilers: dict[Square, int] = {}
        for at, play in enumerate(self._standing):
            for square in _needed_empty(self._position.board, play):
                spoilers[square] = spoilers.get(square, 0) | 1 << at
        return spoilers

    def _may_block(self, move: Move, spoilers: dict[Square, int]) -> bool:
        """A play that my move stays away from still stands, so most moves need no search."""
        spoiled = 0
        for row, column, _ in move.placements:
            spoiled |= spoilers.get((row, column), 0)
        standing = len(self._standing) - spoiled.bit_count()
        position = self._position
        # An opening stays away from nothing: it takes away the other openings.
        is_decisive = position.goes_out(move) or not position.placed
        return is_decisive or standing <= self._most_left

    def _exposure(self, moves: Sequence[Move]) -> Generator[None, None, Exposure]:
        about = self._square, self._points, self._racks, self._lexicon
        return exposure_steps(self._position, moves, *about, self._options)


def _needed_empty(board: Board, play: Move) -> Iterator[Square]:
    """A play's squares, and the first empty square from each of them in each direction."""
    inside = range(len(board))
    for row, column, _ in play.placements:
        yield row, column
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            r, c = row + down, column + right
            while r in inside and c in inside and board[r][c] != EMPTY:
                r, c = r + down, c + right
            yield r, c
