"""Positions for tests, written as the words that lie on the board."""

from feudbot.messages import Voice, speaking, translated
from feudbot.rules import Position, parse_square
from feudbot.rules.parsing import split_tiles


def at_terminal(messages):
    with speaking(Voice("en", "terminal")):
        return translated(messages)


def in_danish(messages):
    with speaking(Voice("da")):
        return translated(messages)


def laid(where, word):
    """The placements of a word at "H8" (across) or "H8 down"."""
    name, _, down = where.partition(" ")
    row, column = parse_square(name)
    return [
        (row + at, column, tile) if down else (row, column + at, tile)
        for at, tile in enumerate(split_tiles(word))
        if tile != "."
    ]


def position(rack, words=None, language="da", **more):
    rows = [["."] * 15 for _ in range(15)]
    for where, word in (words or {}).items():
        for row, column, tile in laid(where, word):
            rows[row][column] = tile if len(tile) == 1 else f"[{tile}]"
    board = ["".join(row) for row in rows]
    return Position.from_dict({"language": language, "rack": rack, "board": board, **more})
