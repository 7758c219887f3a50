"""What decides between two candidates: which of their parts, the chance to win, or a sure word."""

from typing import Literal, NamedTuple

from feudbot.strategy.advice import Candidate, Parts

_TRIFLE = 1.0  # points: a smaller gap is none, whatever the noise
_WORTH_NAMING = 0.3  # of the parts that are named already
_CLEARLY_LIKELIER = 0.03
_POINTS_A_WIN = 100  # a smaller gap in points, for each whole chance, does not explain that chance


class Trade(NamedTuple):
    decided_by: Literal["parts", "chance", "sure", "nothing"]
    gaps: Parts  # the better move's parts less the worse one's, as they are shown
    named: tuple[str, ...] = ()  # the parts that decide, the largest first


def gaps_between(better: Candidate, worse: Candidate) -> Parts:
    """Return the one's parts less the other's, rounded. They add up to the gap in value."""
    return Parts(*(a - b for a, b in zip(better.parts, worse.parts, strict=True))).rounded()


def trade_between(better: Candidate, worse: Candidate) -> Trade:
    """Find what decides. The parts that are named make up for the points that are given up."""
    pairs = zip(better.parts.rounded(), worse.parts.rounded(), strict=True)
    gaps = Parts(*(round(first - second, 1) for first, second in pairs))
    ahead = better.value - worse.value
    likelier = (better.win_chance or 0) - (worse.win_chance or 0)
    is_sampled = better.win_chance not in (0, 0.5, 1)  # a proof follows from the points
    if ahead <= 0 and worse.unsure and not better.unsure and (better.instead_of or likelier <= 0):
        return Trade("sure", gaps)
    if ahead < 0:
        return Trade("chance" if likelier > 0 else "nothing", gaps)
    if is_sampled and likelier >= _CLEARLY_LIKELIER and ahead < likelier * _POINTS_A_WIN:
        return Trade("chance", gaps)
    named, total = list[str](), 0.0
    for name, gap in sorted(gaps._asdict().items(), key=lambda part: -part[1]):
        is_enough = named and total > -gaps.points + _TRIFLE / 2
        if gap <= 0 or (is_enough and gap < max(2 * _TRIFLE, _WORTH_NAMING * total)):
            break
        named.append(name)
        total += gap
    return Trade("parts" if named else "nothing", gaps, tuple(named))


def is_as_good(best: Candidate, other: Candidate) -> bool:
    """Return whether the gap between them is a trifle, or could be the luck of the sample."""
    likelier = (best.win_chance or 0) - (other.win_chance or 0)
    gap = best.value - other.value
    noise = other.noise or 0
    # In an even game, a point of noise moves the chance by less than a hundredth.
    return (gap < _TRIFLE or gap <= noise) and likelier < max(_CLEARLY_LIKELIER, noise / 200)
