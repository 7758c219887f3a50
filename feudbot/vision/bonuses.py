"""Which bonus each coloured square is. The picture's own colours are grouped, and then named.

No look's colours are known here. What names a group is what all looks have in common: how many
squares a bonus has, the order of the hues, the halves that captions share, and the standard layout.
"""

from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from feudbot.rules import EMPTY, STANDARD_BONUSES
from feudbot.vision.box import Array
from feudbot.vision.imaging import luma, tint

STANDARD = np.array([list(row) for row in STANDARD_BONUSES])

_KINDS = "TDdt"  # in their order round the hue circle
_COUNTS = {kind: "".join(STANDARD_BONUSES).count(kind) for kind in _KINDS}  # on a random layout too
# Distances between colours, as shares of that from an empty square to a bonus.
_ALIKE, _DISTINCT, _STRAY = 0.2, 0.27, 0.33
_CHARACTER = 9  # pixels at each end of a caption
_CLEAR_LEAD = 3.0  # a naming this far ahead of the next is not doubted
_LAYOUT_OUTWEIGHS = 9.0


class Bonuses(NamedTuple):
    kinds: Array  # for each coloured square
    odd: Array  # which of them fit their kind badly
    is_clear: bool  # whether the groups have their right names


class _Group(NamedTuple):
    colour: Array
    caption: Array
    size: int


def apart(colours: Array, other: Array) -> Array:
    """Return the distance between colours. Compression spares lightness, so tint counts half."""
    step = colours - other
    return np.asarray(np.sqrt(luma(step) ** 2 + abs(tint(step)) ** 2 / 4))


def name_bonuses(
    coloured: Array, bare: Array, colours: Array, captions: Array, empty: Array
) -> Bonuses:
    """Name the bonus of each `coloured` square, from its colour and its grey caption."""
    if not len(colours):
        return Bonuses(np.zeros(0, str), np.zeros(0, bool), is_clear=False)
    reach = float(np.median(apart(colours, empty)))
    distances = apart(colours[:, None], _centres(colours, reach))
    member = np.unique(distances.argmin(1), return_inverse=True)[1]
    groups = [
        _Group(np.median(colours[own], axis=0), captions[own].mean(0), int(own.sum()))
        for own in member == np.arange(member.max() + 1)[:, None]
    ]
    unlike = 1 - _correlation(captions, np.array([group.caption for group in groups])[member])
    odd = (distances.min(1) > _STRAY * reach) | (unlike > 0.15 + 3 * np.median(unlike))
    costs = _naming_costs(groups, float(bare.mean()))
    best, second = sorted(costs, key=costs.__getitem__)[:2]
    expected, usual = STANDARD[coloured], STANDARD != EMPTY
    # Chance does not put a random layout's bonuses where the standard ones are.
    if (expected != EMPTY).mean() > 0.8 and coloured[bare & usual].mean() > 0.5:
        misses = {names: int((np.array(names)[member] != expected).sum()) for names in costs}
        names = min(costs, key=lambda names: (misses[names], costs[names]))
        kinds = np.array(names)[member]
        lost = [k for k in _KINDS if k not in names and (STANDARD[bare] == k).sum() > 1]
        kinds = np.where(np.isin(expected, lost), expected, kinds)  # two bonuses look alike
        return Bonuses(kinds, odd, not lost and costs[names] < costs[best] + _LAYOUT_OUTWEIGHS)
    sizes = np.array([group.size for group in groups])
    merged = len(groups) < len(_KINDS) and (sizes > [_COUNTS[kind] for kind in best]).any()
    is_clear = not merged and costs[second] > costs[best] + _CLEAR_LEAD
    return Bonuses(np.array(best)[member], odd | _strays(groups)[member], is_clear)


def _centres(colours: Array, reach: float) -> Array:
    """Up to four colours that many squares share."""
    alike = apart(colours[:, None], colours) < _ALIKE * reach
    left, centres = np.ones(len(colours), bool), np.zeros((0, 3))
    while left.any() and len(centres) < len(_KINDS):
        near = alike & left & left[:, None]
        group = near[near.sum(1).argmax()]
        centre = np.median(colours[group], axis=0)
        if (apart(centres, centre) > _DISTINCT * reach).all():
            centres = np.vstack([centres, centre])
        left &= ~group
    return centres


def _strays(groups: list[_Group]) -> Array:
    """Which groups may be no more than a few squares under something translucent."""
    twins = (_shared(groups).min(2) > 0.8).sum(1) > 1
    sizes = np.array([group.size for group in groups])
    return np.asarray((sizes == 1) | (twins & (sizes <= 4)))


def _naming_costs(groups: list[_Group], showing: float) -> dict[tuple[str, ...], float]:
    """Roughly the log of the odds against each way to name the groups."""
    colours = np.array([group.colour for group in groups])
    round_the_circle = np.angle(tint(colours)).argsort()
    lightness, warmth = luma(colours).tolist(), (colours[:, 0] - colours[:, 2]).tolist()
    shared = _shared(groups).tolist()
    costs = {}
    for names in permutations(_KINDS, len(groups)):
        cost = sum(
            _count_cost(g.size, name, showing) for g, name in zip(groups, names, strict=True)
        )
        cost += sum(_count_cost(0, kind, showing) for kind in _KINDS if kind not in names)
        order = [_KINDS.index(names[i]) for i in round_the_circle]
        cost += 6 * (sum(order[i - 1] > order[i] for i in range(len(order))) > 1)
        by_side = [0.0, 0.0]  # the multiple is the first character, or in French the last
        for i, j in combinations(range(len(groups)), 2):
            one, other = names[i], names[j]
            multiple, scope = one.lower() == other.lower(), one.isupper() == other.isupper()
            if scope:  # a double is lighter than its triple
                cost += 3 * ((lightness[i] > lightness[j]) != (one.lower() == "d"))
            else:  # and a word is warmer than a letter
                cost += 1.5 * ((warmth[i] > warmth[j]) != one.isupper())
            for side in (0, 1):
                by_side[side] += abs(shared[i][j][side] - multiple)
                by_side[side] += abs(shared[i][j][1 - side] - scope)
        costs[names] = cost + 4 * min(by_side)
    return costs


def _count_cost(seen: int, kind: str, showing: float) -> float:
    """Players aim for the word bonuses, so a shortfall says less than a surplus."""
    total = _COUNTS[kind]
    shortfall = max(total * showing - seen, 0) / total
    return min(1.5 * max(seen - total, 0), 5) + 3 * shortfall**2


def _shared(groups: list[_Group]) -> Array:
    """From 0 to 1 for each two groups: whether their first characters agree, and their last."""
    ends = np.array([_ends(group.caption) for group in groups])
    return np.asarray(np.clip((_correlation(ends[:, None], ends) - 0.65) / 0.27, 0, 1))


def _ends(caption: Array) -> Array:
    """The first and the last character, each lined up by its outer edge."""
    columns = caption.max(0)
    inked = np.flatnonzero(columns >= (columns.min() + columns.max()) / 2)
    first = min(inked[0], len(columns) - _CHARACTER)
    last = max(inked[-1] + 1, _CHARACTER)
    return np.stack([caption[:, first : first + _CHARACTER], caption[:, last - _CHARACTER : last]])


def _correlation(one: Array, other: Array) -> Array:
    one, other = (shape - shape.mean((-2, -1), keepdims=True) for shape in (one, other))
    energy = (one**2).sum((-2, -1)) * (other**2).sum((-2, -1))
    return np.asarray((one * other).sum((-2, -1)) / np.sqrt(energy + 1e-6))
