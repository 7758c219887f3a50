"""A position's parts, from JSON or from a program, checked so that nothing meets a bad one."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeGuard

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.board import (
    EMPTY,
    LARGEST_BOARD,
    STANDARD_BONUSES,
    Board,
    Rules,
    Square,
    square_name,
)
from feudbot.rules.tiles import BLANK, RACK_SIZE, TileSet
from feudbot.rules.variants import checked_variant, variant_rules, variant_tiles
from feudbot.rules.whole_numbers import as_whole, whole

HIGHEST_SCORE = 100_000_000


def position_fields(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments of `Position`, from its JSON form."""
    if not isinstance(data, Mapping):
        raise FeudbotError(Message("position_not_an_object"))
    for key in ("language", "board", "rack"):
        if data.get(key) is None:
            raise FeudbotError(Message("position_lacks_key", key=key))
    variant = checked_variant(data.get("rules"))
    tiles = variant_tiles(variant, data["language"])
    size = whole(variant.get("size", LARGEST_BOARD), "size", 2, LARGEST_BOARD)
    rows = _rows(data["board"], "board", size)
    rules = variant_rules(variant, tiles, _bonuses(data.get("bonuses"), size))
    board, rack = checked_board(rows, rules), list(parse_rack(data["rack"], tiles))
    for row, column in checked_squares(data.get("pending"), "pending", size):
        if (tile := board[row][column]) != EMPTY:
            rack.append(tile if tile.isupper() else BLANK)
            rows[row][column] = EMPTY
    last_move, passes = data.get("last_move"), data.get("passes")
    # Only a position that states its rules can be that of a finished game.
    if not variant and passes is not None and as_whole(passes, 0, rules.pass_limit - 1) is None:
        raise FeudbotError(Message("passes_not_below_three"))
    return {
        "rules": rules,
        "board": rows,
        "rack": rack,
        "scores": data.get("scores"),
        "last_move": last_move.get("squares") if isinstance(last_move, Mapping) else last_move,
        "passes": 0 if passes is None else passes,
    }


def split_tiles(text: str) -> list[str]:
    """Split text into tiles. `[CH]` is one, a space is none, and a decomposed Å is mended."""
    text = unicodedata.normalize("NFC", text)
    if "[" not in text:
        return list("".join(text.split()))
    found = re.findall(r"\[([^\[\]\s]{1,2})\]|(\S)", text)
    return [pair or single for pair, single in found]


def parse_rack(text: object, tiles: TileSet) -> tuple[str, ...]:
    """Parse a rack as people type it: in either case, with `?`, `*` or `_` for a blank."""
    if isinstance(text, list | tuple) and all(isinstance(tile, str) for tile in text):
        text = "".join(f"[{tile}]" if len(tile) == 2 else tile for tile in text)
    if not isinstance(text, str):
        raise FeudbotError(Message("rack_not_text"))
    rack = (BLANK if t in ("*", "_") else t.upper() for t in split_tiles(text) if t != ",")
    return checked_rack(rack, tiles)


def checked_rack(given: Iterable[str], tiles: TileSet) -> tuple[str, ...]:
    rack = tuple(given)
    for tile in rack:
        if tile not in tiles and tile != BLANK:
            raise FeudbotError(Message("rack_tile_unknown", tile=repr(tile), language=tiles.name))
    if len(rack) > RACK_SIZE:
        pair = next(iter(tiles.pairs), None)
        code = "rack_too_long_or_pair" if pair else "rack_too_long"
        raise FeudbotError(Message(code, count=len(rack), most=RACK_SIZE, pair=pair))
    return rack


def checked_board(rows: Iterable[Iterable[str]], rules: Rules) -> Board:
    board = tuple(map(tuple, rows))
    if not _fits(board, rules.size, rules.faces):
        _check_shape(board, "board", rules.size)
        squares = product(range(rules.size), repeat=2)
        row, column = next((r, c) for r, c in squares if board[r][c] not in rules.faces)
        tile, at = repr(board[row][column]), square_name((row, column))
        raise FeudbotError(
            Message("board_tile_unknown", tile=tile, at=at, language=rules.tiles.name)
        )
    return board


@lru_cache(maxsize=16)  # a search makes many positions on one board
def _fits(board: Board, size: int, faces: frozenset[str]) -> bool:
    return {len(board), *map(len, board)} == {size} and all(map(faces.issuperset, board))


def checked_squares(value: object, key: str, size: int) -> tuple[Square, ...]:
    """Return the squares in reading order, or refuse them."""
    if value is None:
        return ()
    squares = {_pair(v, 0, size - 1) for v in value} if _is_list(value) else {None}
    if None in squares:
        raise FeudbotError(Message("squares_malformed", key=key, last=size - 1))
    return tuple(sorted(filter(None, squares)))


def checked_scores(value: object) -> tuple[int, int] | None:
    if value is None:
        return None
    if (scores := _pair(value, -HIGHEST_SCORE, HIGHEST_SCORE)) is None:
        raise FeudbotError(Message("scores_malformed"))
    return scores


def _rows(value: object, key: str, size: int) -> list[list[str]]:
    if not isinstance(value, list | tuple) or not all(isinstance(row, str) for row in value):
        raise FeudbotError(Message("grid_not_lines", key=key, size=size))
    rows = [split_tiles(row) for row in value]
    _check_shape(rows, key, size)
    return rows


def _check_shape(rows: Sequence[Sequence[str]], key: str, size: int) -> None:
    if len(rows) != size:
        raise FeudbotError(Message("grid_row_count", key=key, count=len(rows), size=size))
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            fault = Message("grid_row_length", row=number, key=key, count=len(row), size=size)
            raise FeudbotError(fault)


def _bonuses(value: object, size: int) -> Any:
    """Rows of squares, which `Rules` checks and joins."""
    return (
        STANDARD_BONUSES
        if value is None and size == LARGEST_BOARD
        else _rows(value, "bonuses", size)
    )


def _is_list(value: object) -> TypeGuard[Collection[Any]]:
    """Or any other collection of values, such as numpy's."""
    return type(value) is tuple or (
        isinstance(value, Collection) and not isinstance(value, str | Mapping)
    )


def _pair(value: object, low: int, high: int) -> tuple[int, int] | None:
    if not _is_list(value) or len(value) != 2:
        return None
    first, second = value
    first, second = as_whole(first, low, high), as_whole(second, low, high)
    return None if first is None or second is None else (first, second)
