"""Where one new shot goes among the games that are filed. A wrong join is worse than a split."""

from collections import Counter
from collections.abc import Container, Generator, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from itertools import pairwise, permutations
from math import prod
from typing import NamedTuple

from feudbot.games.comparing import (
    LONG_OPENING,
    MOST_SLIPS,
    TELLING,
    Sight,
    continues_rack,
    follows_advised_swap,
    in_one_language,
    is_ended_by_passes,
    is_one_word,
    is_opponents_opening,
    looks_swapped,
    scores_grow,
    shared_tiles,
    shares_random_layout,
)
from feudbot.games.move_search import (
    ONE_ROUND,
    Account,
    Limits,
    MoveSearch,
    holds,
    is_rack_continued,
    next_plays,
)
from feudbot.games.outline import Outline, outline_of, shortlist
from feudbot.games.record import Shot, Words
from feudbot.rules import RACK_SIZE, Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps

__all__ = [
    "Outline",
    "ShotPlace",
    "can_be_one_game",
    "in_order",
    "outline_of",
    "placing_steps",
    "shortlist",
]

# The likeliest moves are enough here, since the question is only whether my racks fit them.
_ANY_ROUNDS: Limits = ((2, 0), (4, 0), (4, 1), (6, 1))
_FAR_APART = 15  # new tiles: with so many, the moves are seldom found


class ShotPlace(NamedTuple):
    """This says where a shot belongs. Its numbers are indexes into the given games."""

    game: int | None  # None for a new game
    index: int  # type: ignore[assignment]  # where it is inserted, or the shot that it repeats
    is_twin: bool
    reading: Reading  # with a guessed language settled by the game
    joins: tuple[int, ...] = ()  # other games that have turned out to be the same game


class _Link(IntEnum):
    """This says how sure it is that two shots are of one game."""

    NONE = 0
    LIKELY = 1  # nothing speaks against it, but a game with the same opening could look so too
    RACK = 2  # moves were found that carry my rack from one to the other
    BOARD = 3  # they share more of the board than an opening
    TWIN = 4


class _GameFit:
    """This is where the new shot would stand in one game, and how well it fits."""

    def __init__(self, game: int, shots: Sequence[Shot], new: Shot) -> None:
        *settled, new = in_one_language([*shots, new])
        self.game, self.new, self.sights = game, Sight(new), [Sight(shot) for shot in settled]
        twins = [at for at, sight in enumerate(self.sights) if _is_twin(sight, self.new)]
        self.index = twins[-1] if twins else _index(self.sights, self.new)
        row = [*self.sights[: self.index][-1:], self.new, *self.sights[self.index :][:1]]
        self.pairs = [] if twins else list(pairwise(row))
        self.link = _Link.TWIN if twins else _Link.NONE
        self.is_possible = all(shot.position.language == new.position.language for shot in settled)
        self.is_possible &= all(_may_precede(a, b) and not _are_rivals(a, b) for a, b in self.pairs)
        if self.is_possible and any(not a.is_opening for a, _ in self.pairs):
            self.link = _Link.BOARD

    def weigh(self, words: Words, is_thorough: bool) -> Iterator[None]:
        """Search for the moves to each neighbour. None of them may speak against the place."""
        if self.link > _Link.LIKELY:
            return
        links = []
        for a, b in self.pairs:
            links.append((yield from _early_link(a, b, words, is_thorough)))
        self.link = max(links) if all(links) else _Link.NONE

    def adjoins(self, other: "_GameFit") -> bool:
        """Whether the new shot would come after the whole of one game, and before the other."""
        return any(a.index == len(a.sights) and not b.index for a, b in permutations((self, other)))

    @cached_property
    def rank(self) -> tuple[int, float, int, int]:
        """Of equal links, the best is the one whose rack is least likely to fit by chance."""
        positions = [(a.position, b.position) for a, b in self.pairs]
        bag = self.new.position.tiles.bag()
        fitting = [a.rack for a, b in positions if continues_rack(a, b)]
        chance = prod(bag[tile] / bag.total() for rack in fitting for tile in rack)
        distance = min((len(b.placed) - len(a.placed) for a, b in positions), default=0)
        shared = sum(shared_tiles(a, b).total() for a, b in positions)
        return self.link, -chance, -distance, shared


def placing_steps(new: Shot, games: Sequence[Sequence[Shot]], words: Words) -> Steps[ShotPlace]:
    """Find a shot's place among the shortlisted games, of which the most recent comes first."""
    fits = [_GameFit(at, shots, new) for at, shots in enumerate(games)]
    fits = [fit for fit in fits if fit.is_possible]
    for fit in fits:
        yield from fit.weigh(words, is_thorough=False)
    sure = [fit for fit in fits if fit.link > _Link.LIKELY]
    for fit in fits:
        if all(fit.adjoins(other) for other in sure):
            yield from fit.weigh(words, is_thorough=True)
    found = sorted((fit for fit in fits if fit.link), key=lambda fit: fit.rank, reverse=True)
    is_tied = len(found) > 1 and found[0].rank == found[1].rank
    if not found or (is_tied and found[0].link == _Link.LIKELY):
        return ShotPlace(None, 0, False, new.reading)
    best = found[0]
    is_twin = best.link == _Link.TWIN
    joins = () if is_twin else _joins(best, fits)
    return ShotPlace(best.game, best.index, is_twin, best.new.reading, joins)


def in_order(shots: Sequence[Shot]) -> list[int]:
    """Return the indexes of one game's shots in the order of play."""
    order: list[int] = []
    sights = [Sight(shot) for shot in shots]
    for at, sight in enumerate(sights):
        earlier = [sights[other] for other in order]
        order.insert(_slots(earlier, sight)[-1], at)
    return order


def can_be_one_game(a: Position, b: Position) -> bool:
    """Return False only where the boards differ by more than misreading could explain."""
    small, large = sorted((Sight(Shot("", Reading(p))) for p in (a, b)), key=lambda s: len(s.tiles))
    lost = small.tiles - large.tiles
    return a.rules.size == b.rules.size and 3 * len(lost) <= len(small.tiles)


def _joins(best: _GameFit, fits: Sequence[_GameFit]) -> tuple[int, ...]:
    """Return the other games that the new shot surely belongs to as well."""
    joins: list[int] = []
    sights = best.sights
    for fit in sorted(fits, key=lambda fit: fit.rank, reverse=True):
        is_sure = min(best.link, fit.link) > _Link.LIKELY or _is_opening_swap(fit, best)
        if fit is not best and is_sure and _interleave(sights, fit.sights):
            joins.append(fit.game)
            sights = [*sights, *fit.sights]
    return tuple(sorted(joins))


def _is_opening_swap(lone: _GameFit, game: _GameFit) -> bool:
    """Whether an empty board was filed just before the opponent's opening, and then left behind.

    Had I played from that rack, its own game would hardly have waited for two turns of another.
    One that is shortlisted for its own sake may be of any age, so its place proves nothing.
    """
    empty, opened = lone.sights[-1].position, game.sights[0].position
    return (
        (game.game, lone.game, game.index, len(game.sights)) == (0, 1, 1, 1)
        and not empty.placed
        and is_opponents_opening(opened)
        and looks_swapped(empty, opened)
        and not shortlist([outline_of([lone.sights[-1].shot])], game.new.reading)
    )


def _interleave(first: Sequence[Sight], second: Sequence[Sight]) -> bool:
    """Whether two games make one row of boards, with no opening that each has its own shot of."""
    openings = {len(sight.tiles) for sight in first if sight.is_opening}
    if any(len(sight.tiles) in openings for sight in second):
        return False
    row = sorted([*first, *second], key=lambda sight: len(sight.tiles))
    return all(_may_precede(a, b) for a, b in pairwise(row))


def _may_precede(a: Sight, b: Sight) -> bool:
    """A small board may have a misread tile too, if my rack bears it out."""
    if a.grows_into(b):
        return True
    slips = min(len(a.tiles) // TELLING, MOST_SLIPS)
    return a.grows_into(b, slips) and continues_rack(a.position, b.position)


def _are_rivals(a: Sight, b: Sight) -> bool:
    """Whether two shots have the same opening, but are of different games."""
    return len(a.tiles) == len(b.tiles) and a.is_opening and not _link_on_one_board(a, b)


def _is_twin(a: Sight, b: Sight) -> bool:
    if abs(len(a.tiles) - len(b.tiles)) > MOST_SLIPS + len(a.doubted | b.doubted):
        return False
    small, large = sorted((a, b), key=lambda sight: len(sight.tiles))
    if not (_has_same_rack(a, b) and _may_precede(small, large)):
        return False
    scores = a.position.scores, b.position.scores
    if len(small.tiles) < len(large.tiles):
        # The further tiles are a play, unless they scored nothing or were hard to read.
        further = {tile[:2] for tile in large.tiles} - {tile[:2] for tile in small.tiles}
        is_misread = scores[0] == scores[1] if all(scores) else further <= a.doubted | b.doubted
        if not (is_misread and small.tiles):
            return False
    is_other_turn = {a.reading.my_turn, b.reading.my_turn} == {True, False}
    return not (is_other_turn or a.is_later_than(b) or b.is_later_than(a))


def _has_same_rack(a: Sight, b: Sight) -> bool:
    """Whether the racks differ only in what was doubted."""
    racks = Counter(a.position.rack), Counter(b.position.rack)
    if racks[0] == racks[1]:
        return True
    doubts = [d for sight in (a, b) for d in sight.reading.doubts if d.kind == "rack"]
    if any(doubt.rack_slot is None for doubt in doubts) and not a.is_opening:
        return racks[0] <= racks[1] or racks[1] <= racks[0]
    differing = max((racks[0] - racks[1]).total(), (racks[1] - racks[0]).total())
    return differing <= min(len(doubts), RACK_SIZE // 2)


def _slots(sights: Sequence[Sight], new: Sight) -> range:
    """Return the indexes at which the boards and the signs of passes would be in order."""
    count = len(new.tiles)
    first = sum(len(sight.tiles) < count for sight in sights)
    last = sum(len(sight.tiles) <= count for sight in sights)
    same = range(first, last)
    last = next((at for at in same if sights[at].is_later_than(new)), last)
    first = max(
        (at + 1 for at in same if at < last and new.is_later_than(sights[at])), default=first
    )
    return range(first, last + 1)


def _index(sights: Sequence[Sight], new: Sight) -> int:
    """Of several places on one board, take the last where my racks follow each other best."""

    def continued(at: int) -> int:
        row = [*sights[:at], new, *sights[at:]]
        return sum(continues_rack(a.position, b.position) for a, b in pairwise(row))

    slots = _slots(sights, new)
    return slots[0] if len(slots) == 1 else max(reversed(slots), key=continued)


def _early_link(
    a: Sight, b: Sight, words: Words, is_thorough: bool
) -> Generator[None, None, _Link]:
    """Weigh an empty board or an opening, which other games may share, against a later shot."""
    before, after = a.position, b.position
    if len(a.tiles) == len(b.tiles):
        return _link_on_one_board(a, b)
    is_continued = bool(before.rack) and continues_rack(before, after)
    if not (is_continued or is_thorough):
        return _Link.NONE
    known = words(before.language)
    # An empty board fits every game in which the opponent began, so a swap takes more.
    may_swap = (
        bool(a.tiles)
        or shares_random_layout(before, after)
        or follows_advised_swap(a.shot, after)
        or shared_tiles(before, after).total() >= RACK_SIZE - 1
    )
    if not (is_continued or may_swap or _longest_play(before, after, known) >= LONG_OPENING):
        return _Link.NONE
    searches: list[tuple[Position, Limits]] = [(after, ONE_ROUND[:2])]
    if is_thorough and before.scores and after.scores:
        searches = [(after, _ANY_ROUNDS), (replace(after, scores=None), ONE_ROUND[:2])]
    for end, limits in searches:
        # With my rack in it, the search would bend the moves until they fitted.
        search = MoveSearch(replace(before, rack=()), end, known, my_turn=not is_thorough)
        accounts = yield from search.accounts(limits)
        if is_continued and any(_carries_rack(before, each, end) for each in accounts):
            return _Link.RACK
        if accounts and end.scores == after.scores:
            is_checked = bool(before.scores and after.scores)
            swaps = [
                (may_swap or _opens_with_long_play(each))
                and _may_have_swapped(before, each, b.reading)
                for each in accounts
            ]
            if any(swaps) if is_checked else all(swaps):
                return _Link.LIKELY
            if is_checked:
                return _Link.NONE
    return _Link.LIKELY if is_thorough and _is_likely(before, after, known) else _Link.NONE


def _link_on_one_board(a: Sight, b: Sight) -> _Link:
    before, after = a.position, b.position
    if before.rack and sorted(before.rack) == sorted(after.rack):
        return _Link.RACK
    if before.scores and after.scores and before.scores != after.scores:
        return _Link.LIKELY if a.tiles and is_ended_by_passes(before.scores, after) else _Link.NONE
    is_swap = follows_advised_swap(a.shot, after) or (bool(a.tiles) and b.is_later_than(a))
    # Until I have played, racks are alike also where two games go on with the same word of mine.
    if a.tiles and not is_opponents_opening(before):
        is_swap = is_swap or looks_swapped(before, after)
    return _Link.LIKELY if is_swap else _Link.NONE


def _carries_rack(before: Position, account: Account, after: Position) -> bool:
    """Whether my rack carries on. After a pass, a row of plays would fit too many racks."""
    players = [play.player for play in account]
    is_direct = players[0] == "me" or players.count("me") <= 1
    return is_direct and is_rack_continued(before, account, after)


def _may_have_swapped(before: Position, account: Account, after: Reading) -> bool:
    """Whether the plays leave me a turn without one, and my rack fits them until then."""
    first, players = account[0], [play.player for play in account]
    # With no highlight to show their order, the opponent's play may have come first.
    if before.placed and "opponent" in players and (after.unmarked or after.position.passes):
        return True
    if first.player == "me" and before.rack and not holds(before.rack, first.move.tiles):
        return False
    return ("opponent", "opponent") in pairwise(["opponent", *players])


def _opens_with_long_play(account: Account) -> bool:
    return account[0].player == "me" and len(account[0].move.tiles) >= LONG_OPENING


def _is_likely(before: Position, after: Position, words: Container[str]) -> bool:
    """Judge by the rack and the layout, where the moves cannot be found."""
    if not scores_grow(before, after):
        return False
    is_far = len(after.placed) - len(before.placed) >= _FAR_APART
    is_continued, longest = continues_rack(before, after), _longest_play(before, after, words)
    if shares_random_layout(before, after):
        return is_far or (is_continued and longest > 0)
    if not before.placed:
        return is_continued and longest > LONG_OPENING
    if is_one_word(before):
        return is_continued and longest > 2
    return (is_far or is_continued) and longest > 1


def _longest_play(before: Position, after: Position, words: Container[str]) -> int:
    """Return the most of the new tiles that I could have played at once from the earlier rack."""
    mine = (move for move in next_plays(before, after) if holds(before.rack, move.tiles))
    return max((len(move.tiles) for move in mine if move.word in words), default=0)
