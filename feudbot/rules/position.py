"""What a player sees when it is their turn."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.rules.board import EMPTY, Board, Rules, Square
from feudbot.rules.move import Move, Placement
from feudbot.rules.parsing import (
    checked_board,
    checked_rack,
    checked_scores,
    checked_squares,
    position_fields,
)
from feudbot.rules.tiles import BLANK, RACK_SIZE, TileSet, spell
from feudbot.rules.variants import variant_of
from feudbot.rules.whole_numbers import whole


@dataclass(frozen=True)
class Position:
    """A position is a board and the rack of the player to move."""

    rules: Rules
    board: Board
    rack: tuple[str, ...]
    scores: tuple[int, int] | None = None  # mine, theirs
    last_move: tuple[Square, ...] = ()  # the highlighted tiles
    passes: int = 0  # turns in a row without a play

    def __post_init__(self) -> None:
        """Too many of a tile is not refused: that is a doubt, which the player can correct."""
        vars(self).update(
            board=checked_board(self.board, self.rules),
            rack=checked_rack(self.rack, self.rules.tiles),
            scores=checked_scores(self.scores),
            last_move=checked_squares(self.last_move, "last_move", self.rules.size),
            passes=whole(self.passes, "passes", 0, self.rules.pass_limit),
        )

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Position":
        """Make a position from its JSON form. Unknown keys are ignored."""
        return Position(**position_fields(data))

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form, which `from_dict` reads."""
        data: dict[str, Any] = {
            "language": self.language,
            "rack": spell(self.rack),
            "board": [spell(row) for row in self.board],
            "bonuses": list(self.bonuses),
        }
        if self.scores is not None:
            data["scores"] = list(self.scores)
        if self.last_move:
            data["last_move"] = {"squares": [list(square) for square in self.last_move]}
        if self.passes:
            data["passes"] = self.passes
        # A finished game states its limit, since without `rules` its count would be refused.
        finished = {} if self.passes_left else {"pass_limit": self.passes}
        if variant := variant_of(self.rules) | finished:
            data["rules"] = variant
        return data

    @property
    def tiles(self) -> TileSet:
        return self.rules.tiles

    @property
    def language(self) -> str:
        return self.rules.tiles.language

    @property
    def bonuses(self) -> tuple[str, ...]:
        return self.rules.bonuses

    @cached_property
    def placed(self) -> tuple[Placement, ...]:
        """These are the tiles on the board, in reading order."""
        return tuple(
            (row, column, tile)
            for row, line in enumerate(self.board)
            for column, tile in enumerate(line)
            if tile != EMPTY
        )

    @cached_property
    def unseen(self) -> tuple[str, ...]:
        """These are the bag and the opponent's rack together, in code point order."""
        unseen = self.tiles.bag()
        for tile, count in Counter(chain(self.rack, *self.board)).items():
            if tile != EMPTY:
                unseen[rack_tile(tile)] -= count
        return tuple(sorted(unseen.elements()))

    @property
    def in_bag(self) -> int:
        return max(0, len(self.unseen) - RACK_SIZE)

    @property
    def can_swap(self) -> bool:
        return self.in_bag >= RACK_SIZE and bool(self.rack)

    @property
    def passes_left(self) -> int:
        """So many turns without a play end the game. At 1, a pass or a swap ends it."""
        return self.rules.pass_limit - self.passes

    def goes_out(self, move: Move) -> bool:
        return move.kind == "play" and len(move.tiles) == len(self.rack) and not self.in_bag

    def ends_game(self, move: Move) -> bool:
        return self.goes_out(move) or (move.kind != "play" and self.passes_left <= 1)

    def board_with(self, placements: Iterable[Placement]) -> Board:
        rows = [list(row) for row in self.board]
        for row, column, tile in placements:
            rows[row][column] = tile
        return tuple(map(tuple, rows))

    def word_squares(self, play: Move) -> list[Square]:
        """Return the main word's squares. A tile of two letters, as the Spanish CH, takes one."""
        assert play.start
        laid = {(row, column): tile for row, column, tile in play.placements}
        (row, column), squares, letters = play.start, [], 0
        while letters < len(play.word):
            squares.append((row, column))
            letters += len(laid.get((row, column)) or self.board[row][column])
            row, column = (row, column + 1) if play.direction == "across" else (row + 1, column)
        return squares

    def without_stacking(self) -> "Position":
        """Return the position as the engine plays it, since that lays no tile on another."""
        return replace(self, rules=replace(self.rules, stacking=False))

    def check_rack_holds(self, tiles: Iterable[str]) -> None:
        """Raise `IllegalMoveError` unless all these tiles are on the rack."""
        if missing := Counter(tiles) - Counter(self.rack):
            raise IllegalMoveError(Message("rack_lacks", tiles=spell(missing.elements())))

    def rack_without(self, tiles: Iterable[str]) -> tuple[str, ...]:
        """Return the tiles that are kept, in code point order."""
        kept = sorted(self.rack)
        for tile in tiles:
            if tile in kept:
                kept.remove(tile)
        return tuple(kept)

    def leave_of(self, move: Move) -> tuple[str, ...]:
        """Return the tiles that a move keeps, in the alphabet's order for showing.

        Blanks come first, since one at the end of a sentence would read as a question mark.
        """
        kept = self.tiles.alphabetical(self.rack_without(move.tiles))
        return tuple(sorted(kept, key=lambda tile: tile != BLANK))

    def __str__(self) -> str:
        return "\n".join([*map(spell, self.board), spell(self.rack)])

    def __repr__(self) -> str:
        return f"<Position {self.language}, {len(self.placed)} tiles down, rack {spell(self.rack)}>"


def rack_tile(letter: str) -> str:
    """Return the tile behind a letter on the board: a blank, if it is in lower case."""
    return letter if letter.isupper() else BLANK
