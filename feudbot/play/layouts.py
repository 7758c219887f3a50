"""The boards and rules that a practice game can have."""

import random
from dataclasses import replace

from feudbot.play.settings import Settings
from feudbot.rules import STANDARD_BONUSES, Rules, TileSet

_SMALL_QUARTER = ("T..d..", ".D...t", "..t.d.", "d..D..", "..d...", ".t....")
_SMALL = tuple(row + row[-2::-1] for row in _SMALL_QUARTER + _SMALL_QUARTER[-2::-1])


def rules_for(board: str, tiles: TileSet, rng: random.Random) -> Rules:
    if board == "small":
        counts = tuple(max(1, count // 2) for count in tiles.counts)  # every letter stays
        return Rules(replace(tiles, counts=counts, blanks=1), _SMALL)
    return Rules(tiles, _scattered(rng) if board == "random" else STANDARD_BONUSES)


def under(settings: Settings, rules: Rules) -> Rules:
    """The rules, with what the settings change in them."""
    rules = replace(rules, stacking=rules.stacking or settings.stacking)
    if settings.rules != "classic":
        return rules
    rows, middle = list(rules.bonuses), rules.size // 2
    rows[middle] = f"{rows[middle][:middle]}D{rows[middle][middle + 1 :]}"
    return replace(rules, bonuses=tuple(rows), pass_limit=4, leftovers="deducted")


def _scattered(rng: random.Random) -> tuple[str, ...]:
    """The standard board's bonuses, anywhere but on the centre."""
    squares, size = list("".join(STANDARD_BONUSES)), len(STANDARD_BONUSES)
    centre = squares.pop(len(squares) // 2)
    rng.shuffle(squares)
    squares.insert(len(squares) // 2, centre)
    return tuple("".join(squares[at : at + size]) for at in range(0, len(squares), size))
