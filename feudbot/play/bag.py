"""Which tiles come out of the bag, and their order on the rack."""

import random
from collections.abc import Collection, Iterable, Sequence

from feudbot.rules import BLANK, RACK_SIZE, TileSet
from feudbot.rules.alphabets import VOWELS

# How much less likely a helpful draw makes a tile.
_FOR_EACH_COPY = 0.1
_FOR_ONE_TOO_MANY = 0.05
_FOR_A_SWAPPED_LETTER = 0.05
_MOST_VOWELS = 3


def draw(
    way: str,
    bag: Iterable[str],
    count: int,
    rng: random.Random,
    kept: Sequence[str] = (),
    swapped: Collection[str] = (),
) -> tuple[str, ...]:
    """Up to `count` tiles. Only a helpful draw looks at what is kept, and was swapped away."""
    tiles = sorted(bag)
    if count >= len(tiles):
        return tuple(tiles)
    if way == "balanced":
        return _balanced(tiles, count, rng)
    if way == "helpful":
        return _helpful(tiles, count, rng, kept, swapped)
    return tuple(rng.sample(tiles, count))


def _balanced(bag: list[str], count: int, rng: random.Random) -> tuple[str, ...]:
    """The bag's own share of vowels, rounded up or down by lot, so that the bag stays fair too."""
    vowels = [tile for tile in bag if tile in VOWELS]
    others = [tile for tile in bag if tile not in VOWELS]
    wanted = (count * len(vowels) + rng.randrange(len(bag))) // len(bag)
    return (*rng.sample(vowels, wanted), *rng.sample(others, count - wanted))


def _helpful(
    bag: list[str], count: int, rng: random.Random, kept: Sequence[str], swapped: Collection[str]
) -> tuple[str, ...]:
    rack = list(kept)
    for _ in range(count):
        (tile,) = rng.choices(bag, [_welcome(tile, rack, swapped) for tile in bag])
        bag.remove(tile)
        rack.append(tile)
    return tuple(rack[len(kept) :])


def _welcome(tile: str, rack: list[str], swapped: Collection[str]) -> float:
    weight = _FOR_EACH_COPY ** rack.count(tile) * (_FOR_A_SWAPPED_LETTER if tile in swapped else 1)
    alike = sum(other != BLANK and (other in VOWELS) == (tile in VOWELS) for other in rack)
    most = _MOST_VOWELS if tile in VOWELS else RACK_SIZE - _MOST_VOWELS
    return weight * (_FOR_ONE_TOO_MANY if tile != BLANK and alike >= most else 1)


def arranged(
    held: Iterable[str], tiles: TileSet, order: str, rng: random.Random
) -> tuple[str, ...]:
    """By alphabet, vowels first, or shuffled."""
    rack = tiles.alphabetical(held)
    if order == "vowels":
        rack.sort(key=lambda tile: tile not in VOWELS)
    elif order == "shuffled":
        rng.shuffle(rack)
    return tuple(rack)
