"""Checking the JSON form of a position, so that nothing after it meets a bad one."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from feudbot.errors import FeudbotError
from feudbot.messages import Message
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
        raise FeudbotError(Message("position_not_an_object"))
    for key in ("language", "board", "rack"):
        if data.get(key) is None:
            raise FeudbotError(Message("position_lacks_key", key=key))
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
        raise FeudbotError(Message("rack_not_text"))
    rack = tuple(BLANK if t in ("*", "_") else t.upper() for t in split_tiles(text) if t != ",")
    for tile in rack:
        if tile != BLANK and tile not in tiles:
            raise FeudbotError(Message("rack_tile_unknown", tile=repr(tile), language=tiles.name))
    _check_rack_size(len(rack), tiles)
    return rack


def _check_rack_size(size: int, tiles: TileSet) -> None:
    if size > RACK_SIZE:
        pair = next((letter for letter in tiles.letters if len(letter) > 1), None)
        code = "rack_too_long_or_pair" if pair else "rack_too_long"
        raise FeudbotError(Message(code, count=size, most=RACK_SIZE, pair=pair))


def _rows(value: object, name: str) -> list[list[str]]:
    size = LARGEST_BOARD
    if not isinstance(value, list | tuple) or not all(isinstance(row, str) for row in value):
        raise FeudbotError(Message("grid_not_lines", key=name, size=size))
    if len(value) != size:
        raise FeudbotError(Message("grid_row_count", key=name, count=len(value), size=size))
    rows = [split_tiles(row) for row in value]
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise FeudbotError(
                Message("grid_row_length", row=number, key=name, count=len(row), size=size)
            )
    return rows


def _board(value: object, tiles: TileSet) -> list[list[str]]:
    rows = _rows(value, "board")
    known = {EMPTY, *tiles.letters, *(letter.lower() for letter in tiles.letters)}
    for row, line in enumerate(rows):
        for column, tile in enumerate(line):
            if tile not in known:
                at = square_name((row, column))
                raise FeudbotError(
                    Message("board_tile_unknown", tile=repr(tile), at=at, language=tiles.name)
                )
    return rows


def _bonuses(value: object) -> tuple[str, ...]:
    if value is None:
        return STANDARD_BONUSES
    rows = _rows(value, "bonuses")
    for row, line in enumerate(rows):
        for column, bonus in enumerate(line):
            if bonus != EMPTY and bonus not in LETTER_BONUS and bonus not in WORD_BONUS:
                where = square_name((row, column))
                raise FeudbotError(Message("not_a_bonus", text=f"{bonus!r}", at=where))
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
        raise FeudbotError(Message("squares_malformed", key=name, last=last))
    return tuple(sorted(filter(None, squares)))


def _scores(value: object) -> tuple[int, int] | None:
    if value is None:
        return None
    if (scores := _pair(value, -_HIGHEST_SCORE, _HIGHEST_SCORE)) is None:
        raise FeudbotError(Message("scores_malformed"))
    return scores


def _passes(value: object) -> int:
    if value is None:
        return 0
    if (passes := _whole(value, 0, 2)) is None:
        raise FeudbotError(Message("passes_not_below_three"))
    return passes
