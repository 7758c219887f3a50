"""A position in another language, with the tiles back that an earlier change took away.

A screenshot that is read in a language without Æ gets another letter there.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from feudbot.rules.position import Position
from feudbot.rules.tiles import TileSet, spell


class Rereading(NamedTuple):
    """This is a screenshot's position just before and after it was read in another language."""

    before: Position
    after: Position


def way_back(trail: Sequence[Rereading], language: str) -> int | None:
    """Return the index of the latest rereading that left this language."""
    left = [at for at, step in enumerate(trail) if step.before.language == language]
    return left[-1] if left else None


def in_language(position: Position, language: str, trail: Sequence[Rereading] = ()) -> Position:
    """Change the language, and keep any corrections. A tile that it lacks is refused."""
    tiles = TileSet.of(language)
    start = way_back(trail, tiles.language)
    lines = [list(line) for line in _lines(position)]
    for before, after in reversed(trail[start or 0 :]):
        # A third language gets back only its own letters, since the points decide the others.
        lost = {tile for tile in tiles.letters if tile not in after.tiles}
        for line, old, new in zip(lines, _lines(before), _lines(after), strict=False):
            for then, now in _untouched(new, line) if len(old) == len(new) else ():
                if start is not None or old[then].upper() in lost:
                    line[now] = old[then]
    rack, *board = map(spell, lines)
    fields = {"language": tiles.language, "rack": rack, "board": board}
    return Position.from_dict(position.to_dict() | fields)


def _lines(position: Position) -> list[tuple[str, ...]]:
    return [position.rack, *position.board]


def _untouched(then: Sequence[str], now: Sequence[str]) -> list[tuple[int, int]]:
    """Where each tile that was not corrected stood, and stands. Those of a rack can move."""
    if len(then) == len(now):
        return [(at, at) for at, tile in enumerate(then) if tile == now[at]]
    blocks = SequenceMatcher(None, then, now).get_matching_blocks()
    return [(first + at, second + at) for first, second, size in blocks for at in range(size)]
