"""What makes a leave good or bad: the terms of its learned value that a player would notice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from feudbot.rules import BLANK, RACK_SIZE, Position

Kind = Literal["blank", "strong", "awkward", "copies", "many_vowels", "few_vowels", "balanced"]

NOTABLE = 3.0  # points
_OUTSTANDING = 5.0  # points, for one tile or for a whole leave
_ALIKE = 1.0  # points
_FEWEST_MIXED = 3  # letters: fewer are no mix, good or bad


class Trait(NamedTuple):
    kind: Kind
    worth: float  # what it adds to the leave, in points; negative for a fault
    tile: str = ""
    number: int = 0  # of that tile


class _Values:
    """These are the learned leave values that hold at a position's stage of the game."""

    def __init__(self, position: Position) -> None:
        from feudbot.strategy.learned import leaves_for  # which is slow to load

        self._table: Any = leaves_for(position.language).table[0]
        self._stage, self._code = self._table["stage"][position.in_bag], position.tiles.code

    def single(self, tile: str) -> float:
        return float(self._table["single"][self._stage, self._code(tile)])

    def copies(self, tile: str, count: int) -> float:
        """Return what the copies after the first add."""
        each = float(self._table["duplicate"][self._stage, self._code(tile)])
        return (count - 1) * self.single(tile) + count * (count - 1) / 2 * each

    def pairs(self, tile: str, kept: Sequence[str]) -> float:
        """Return what the other tiles add to this one, as a U does to a Q."""
        pairs = self._table["pair"][self._code(tile)]
        return sum(float(pairs[self._code(other)]) for other in kept if other != tile)

    def mix(self, kept: Sequence[str]) -> tuple[int, int]:
        """Count the vowels and the consonants. A blank is neither."""
        codes = [self._code(tile) for tile in kept if tile != BLANK]
        vowels = sum(int(self._table["vowels"]) >> code & 1 for code in codes)
        return vowels, len(codes) - vowels

    def balance(self, vowels: int, consonants: int) -> float:
        return float(self._table["balance"][self._stage, vowels, consonants])


def worth_of(position: Position, kept: Sequence[str]) -> float:
    """Return a leave's worth while there are tiles to draw, apart from how many the move draws."""
    values = _Values(position)
    worth = values.balance(*values.mix(kept))
    for tile, count in Counter(kept).items():
        pairs = count * values.pairs(tile, kept) / 2  # each pair is met from both of its tiles
        worth += values.single(tile) + values.copies(tile, count) + pairs
    return worth


def traits(position: Position, kept: Sequence[str]) -> list[Trait]:
    """Return what stands out in a leave, the weightiest first.

    Nothing does with an empty bag, or in a whole rack, which self-play all but never keeps.
    """
    if not position.in_bag or len(kept) >= RACK_SIZE:
        return []
    values = _Values(position)
    found = [*_of_tiles(values, kept), *_of_mix(values, kept)]
    if any(trait.worth < 0 for trait in found):
        found = [trait for trait in found if trait.kind != "balanced"]
    return sorted(found, key=lambda trait: -abs(trait.worth))


def _of_tiles(values: _Values, kept: Sequence[str]) -> Iterator[Trait]:
    for tile, count in Counter(kept).items():
        alone, here = values.single(tile), values.single(tile) + values.pairs(tile, kept)
        if min(alone, here) >= _OUTSTANDING:
            yield Trait("blank" if tile == BLANK else "strong", here, tile, count)
        elif max(alone, here) <= -_OUTSTANDING and count == 1:
            yield Trait("awkward", here, tile, count)
        elif (extra := values.copies(tile, count)) <= -NOTABLE:
            yield Trait("copies", extra, tile, count)


def _of_mix(values: _Values, kept: Sequence[str]) -> Iterator[Trait]:
    vowels, consonants = values.mix(kept)
    if (letters := vowels + consonants) < _FEWEST_MIXED:
        return
    best = max(values.balance(count, letters - count) for count in range(letters + 1))
    worth = values.balance(vowels, consonants) - best
    if worth <= -NOTABLE and vowels > consonants + 1:
        yield Trait("many_vowels", worth)
    elif worth <= -NOTABLE and consonants > vowels + 2:
        yield Trait("few_vowels", worth)
    elif worth >= -_ALIKE and vowels and consonants:
        yield Trait("balanced", 0.0)
