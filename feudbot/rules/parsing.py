"""Checking the JSON form of a position, so that nothing after it meets a bad one."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from feudbot.errors import FeudbotError
from feudbot.rules.board import (
    EMPTY,
    LARGEST_BOARD,
    LETTER_BONUS,
    STANDARD_BONUSES,
    WORD_BONUS,
    Rules,
    Square,
    square_name,
)
from feudbot.rules.tiles import BLANK, RACK_SIZE, TileSet

_HIGHEST_SCORE = 100_000


def position_fields(data: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `Position`."""
    if not isinstance(data, Mapping):
        raise FeudbotError('A position must be an object with "language", "board" and "rack".')
    for key in ("language", "board", "rack"):
        if data.get(key) is None:
            raise FeudbotError(f'The position has no "{key}": add it.')
    tiles = TileSet.of(data["language"])
    board, rack = _board(data["board"], tiles), list(parse_rack(data["rack"], tiles))
    for row, column in _squares(data.get("pending"), "pending"):
        if (tile := board[row][column]) != EMPTY:
            rack.append(tile if tile.isupper() else BLANK)
            board[row][column] = EMPTY
    _check_rack_size(len(rack), tiles)
    last_move = data.get("last_move")
    if isinstance(last_move, Mapping):
        last_move = last_move.get("squares")
    return {
        "rules": Rules(tiles, _bonuses(data.get("bonuses"))),
        "board": tuple(map(tuple, board)),
        "rack": tuple(rack),
        "scores": _scores(data.get("scores")),
        "last_move": _squares(last_move, "last_move"),
        "passes": _passes(data.get("passes")),
    }


def split_tiles(text: str) -> list[str]:
    """One entry a tile: `[CH]` is one, spaces are none, and a decomposed Å is put together."""
    text = unicodedata.normalize("NFC", text)
    if "[" not in text:
        return list("".join(text.split()))
    found = re.findall(r"\[([^\[\]\s]{1,2})\]|(\S)", text)
    return [pair or single for pair, single in found]


def parse_rack(text: object, tiles: TileSet) -> tuple[str, ...]:
    """A rack as people type it: in either case, with `?`, `*` or `_` for a blank."""
    if isinstance(text, list | tuple) and all(isinstance(tile, str) for tile in text):
        text = "".join(f"[{tile}]" if len(tile) == 2 else tile for tile in text)
    if not isinstance(text, str):
        raise FeudbotError('The rack must be text, such as "AEHKRS?".')
    rack = tuple(BLANK if t in ("*", "_") else t.upper() for t in split_tiles(text) if t != ",")
    for tile in rack:
        if tile != BLANK and tile not in tiles:
            raise FeudbotError(_no_such_tile(tile, "in the rack", tiles))
    _check_rack_size(len(rack), tiles)
    return rack


def _check_rack_size(size: int, tiles: TileSet) -> None:
    if size > RACK_SIZE:
        pair = next((letter for letter in tiles.letters if len(letter) > 1), None)
        how = f": write a tile of two letters in brackets, as [{pair}]" if pair else ""
        raise FeudbotError(f"The rack has {size} tiles, but it holds at most {RACK_SIZE}{how}.")


def _no_such_tile(tile: str, where: str, tiles: TileSet) -> str:
    return f"{tile!r} {where} is not a tile in {tiles.name}: correct it, or the language."


def _rows(value: object, name: str) -> list[list[str]]:
    size = LARGEST_BOARD
    if not isinstance(value, list | tuple) or not all(isinstance(row, str) for row in value):
        raise FeudbotError(f'"{name}" must be a list of {size} lines of text.')
    if len(value) != size:
        raise FeudbotError(f'"{name}" has {len(value)} rows, but it needs {size}.')
    rows = [split_tiles(row) for row in value]
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise FeudbotError(
                f'Row {number} of "{name}" has {len(row)} squares, but it needs {size}.'
            )
    return rows


def _board(value: object, tiles: TileSet) -> list[list[str]]:
    rows = _rows(value, "board")
    known = {EMPTY, *tiles.letters, *(letter.lower() for letter in tiles.letters)}
    for row, line in enumerate(rows):
        for column, tile in enumerate(line):
            if tile not in known:
                raise FeudbotError(_no_such_tile(tile, f"on {square_name((row, column))}", tiles))
    return rows


def _bonuses(value: object) -> tuple[str, ...]:
    if value is None:
        return STANDARD_BONUSES
    rows = _rows(value, "bonuses")
    for row, line in enumerate(rows):
        for column, bonus in enumerate(line):
            if bonus != EMPTY and bonus not in LETTER_BONUS and bonus not in WORD_BONUS:
                where = square_name((row, column))
                raise FeudbotError(f"{bonus!r} on {where} is not a bonus: use d, t, D, T or a dot.")
    return tuple("".join(row) for row in rows)


def _whole(value: object, low: int, high: int) -> int | None:
    """A whole number in the range, also where another program wrote it as 212.0 or "212"."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        return None
    return int(value) if value == int(value) else None


def _pair(value: object, low: int, high: int) -> tuple[int, int] | None:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return None
    first, second = (_whole(number, low, high) for number in value)
    return None if first is None or second is None else (first, second)


def _squares(value: object, name: str) -> tuple[Square, ...]:
    if value is None:
        return ()
    last = LARGEST_BOARD - 1
    squares = {_pair(v, 0, last) for v in value} if isinstance(value, list | tuple) else {None}
    if None in squares:
        raise FeudbotError(f'"{name}" must list squares as [row, column], each from 0 to {last}.')
    return tuple(sorted(filter(None, squares)))


def _scores(value: object) -> tuple[int, int] | None:
    if value is None:
        return None
    if (scores := _pair(value, -_HIGHEST_SCORE, _HIGHEST_SCORE)) is None:
        raise FeudbotError('"scores" must be two whole numbers, yours and then the opponent\'s.')
    return scores


def _passes(value: object) -> int:
    if value is None:
        return 0
    if (passes := _whole(value, 0, 2)) is None:
        raise FeudbotError('"passes" must be 0, 1 or 2: the third pass in a row ends the game.')
    return passes
