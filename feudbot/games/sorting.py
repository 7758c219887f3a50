"""Sorting screenshots into games, and each game into order, by what they show."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import permutations

from feudbot.games.comparing import (
    TELLING,
    Sight,
    continues_rack,
    in_tiles,
    is_opponents_opening,
    looks_swapped,
    scores_grow,
    shares_random_layout,
    without_guess,
)
from feudbot.games.move_search import MORE_ROUNDS, ONE_ROUND, Limits, MoveSearch
from feudbot.games.record import Shot, Words
from feudbot.rules import EMPTY, Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, mapped


class _Node(Sight):
    """A shot with its neighbours in its game."""

    def __init__(self, shot: Shot) -> None:
        super().__init__(shot)
        self.earlier: _Node | None = None
        self.later: _Node | None = None

    def is_free_for(self, later: "_Node") -> bool:
        return self.later is None and later.earlier is None

    def link(self, later: "_Node") -> None:
        self.later, later.earlier = later, self

    def onwards(self) -> Iterator["_Node"]:
        node: _Node | None = self
        while node:
            yield node
            node = node.later


def without_duplicates(shots: Sequence[Shot]) -> tuple[list[Shot], list[tuple[str, str]]]:
    """Return the clearest shot of each position, and each other's name with its twin's."""
    alike: dict[object, list[Sight]] = {}
    clearest, duplicates = [], []
    for shot in sorted(_with_languages_settled(shots), key=_unclearness):
        new, kept = Sight(shot), alike.setdefault(_board_and_rack(shot.position), [])
        twins = [old for old in kept if not (old.is_later_than(new) or new.is_later_than(old))]
        if twins:
            duplicates.append((shot.name, twins[0].shot.name))
        else:
            kept.append(new)
            clearest.append(shot)
    return clearest, sorted(duplicates)


def sorting_steps(
    shots: Sequence[Shot], words: Words, *, quick: bool = False
) -> Steps[list[list[Shot]]]:
    """Sort shots into games, those with most shots first. Their given order does not matter.

    `quick` lets a telling board link across several rounds without searching for the moves.
    """
    nodes = [_Node(shot) for shot in sorted(shots, key=lambda shot: str(shot.position))]
    repeats = _repeats_after_passes(nodes)
    repeated = {node for later in repeats.values() for node in later}
    nodes = [node for node in nodes if node not in repeated]
    pairs = [
        (a, b)
        for a, b in permutations(nodes, 2)
        if a.position.language == b.position.language and a.grows_into(b)
    ]
    pairs.sort(key=lambda pair: len(pair[1].tiles) - len(pair[0].tiles))
    growing = [(a, b) for a, b in pairs if len(a.tiles) < len(b.tiles)]
    # The best evidence goes first, which is what keeps apart games that begin alike.
    yield from _link(growing, words, ONE_ROUND[:1])
    yield from _link(growing, words, ONE_ROUND[1:2])
    twins = [(a, b) for a, b in pairs if 0 < len(a.tiles) == len(b.tiles)]
    rivals = Counter(a for a, _ in twins)
    for a, b in twins:
        # Three racks on one board are not all from one game.
        if rivals[a] == 1 and not a.is_later_than(b):
            _link_after_swap(a, b)
    searched = [(a, b) for a, b in growing if not quick or len(a.tiles) < TELLING]
    yield from _link(searched, words, MORE_ROUNDS)
    for a, b in growing:
        if a.is_free_for(b) and (len(a.tiles) >= TELLING or _is_likely(a, b)):
            a.link(b)
    _link_opening_swaps(growing)
    games = [
        [each.shot for node in first.onwards() for each in (node, *repeats.get(node, ()))]
        for first in nodes
        if first.earlier is None
    ]
    return sorted(games, key=lambda game: (-len(game), game[0].name))


def games_with_twins(shots: Sequence[Shot], words: Words) -> Steps[list[list[Shot]]]:
    """Sort quickly and keep every shot. A duplicate comes after the one that it repeats."""
    clearest, duplicates = without_duplicates(shots)
    by_name = {shot.name: shot for shot in shots}

    def with_twins(shot: Shot) -> list[Shot]:
        return [shot, *(by_name[name] for name, twin in duplicates if twin == shot.name)]

    return mapped(
        sorting_steps(clearest, words, quick=True),
        lambda games: [[each for shot in game for each in with_twins(shot)] for game in games],
    )


def are_of_one_game(first: Position, second: Position) -> bool:
    """Judge by the two positions alone, with no search for the moves between them."""
    if first.language != second.language:
        return False
    nodes = (_Node(Shot("", Reading(position))) for position in (first, second))
    a, b = sorted(nodes, key=lambda node: len(node.tiles))
    return a.grows_into(b) and (len(a.tiles) >= TELLING or _is_likely(a, b))


def _repeats_after_passes(nodes: list[_Node]) -> dict[_Node, list[_Node]]:
    """Return the later shots of each board and rack that has several, under the earliest."""
    alike: dict[object, list[_Node]] = {}
    for node in nodes:
        alike.setdefault(_board_and_rack(node.position), []).append(node)
    rows = (
        sorted(same, key=lambda node: sum(map(node.is_later_than, same)))
        for same in alike.values()
        if len(same) > 1
    )
    return {first: later for first, *later in rows}


def _board_and_rack(position: Position) -> object:
    return position.language, position.board, _open_bonuses(position), *sorted(position.rack)


def _link(pairs: list[tuple[_Node, _Node]], words: Words, limits: Limits) -> Iterator[None]:
    for a, b in pairs:
        if a.is_free_for(b) and (yield from _is_explained(words, limits, a, b)):
            a.link(b)


def _is_explained(words: Words, limits: Limits, a: _Node, b: _Node) -> Generator[None, None, bool]:
    # An empty board fits any game, so its rack must be seen to carry on.
    if not a.tiles and not continues_rack(a.position, b.position):
        return False
    accounts = yield from MoveSearch(a.position, b.position, words(a.position.language)).accounts(
        limits
    )
    if len(a.tiles) >= TELLING or continues_rack(a.position, b.position):
        return bool(accounts)
    return bool(accounts and a.position.scores and b.position.scores)


def _is_likely(a: _Node, b: _Node) -> bool:
    """Judge a board of a word or two by its rack and scores, when the moves cannot be found."""
    before, after = a.position, b.position
    return bool(a.tiles) and continues_rack(before, after) and scores_grow(before, after)


def _link_opening_swaps(pairs: list[tuple[_Node, _Node]]) -> None:
    """Link an empty board that is left over to the one opening of the opponent's that fits it."""
    fitting = [
        (a, b)
        for a, b in pairs
        if not a.tiles
        and a.is_free_for(b)
        and is_opponents_opening(b.position)
        and (looks_swapped(a.position, b.position) or shares_random_layout(a.position, b.position))
    ]
    rivals = Counter(node for pair in fitting for node in pair)
    for a, b in fitting:
        if rivals[a] == rivals[b] == 1:
            a.link(b)


def _link_after_swap(a: _Node, b: _Node) -> None:
    """Order two racks on one board. The one from which the game goes on is the later."""
    if a.later is not None or b in _backwards(a):
        return
    if b.earlier is None:
        a.link(b)
    elif a.earlier is None and b.later is not None and len(a.tiles) >= TELLING:
        b.earlier.link(a)
        a.link(b)


def _backwards(node: _Node | None) -> Iterator[_Node]:
    while node:
        yield node
        node = node.earlier


def _open_bonuses(position: Position) -> str:
    """Return the bonuses on empty squares, since a screenshot hides those under tiles."""
    rows = zip(position.board, position.bonuses, strict=True)
    return "".join(b for row in rows for tile, b in zip(*row, strict=True) if tile == EMPTY)


def _unclearness(shot: Shot) -> tuple[int, bool, bool, str]:
    return (
        len(shot.reading.doubts),
        not shot.position.scores,
        not shot.position.last_move,
        shot.name,
    )


def _with_languages_settled(shots: Sequence[Shot]) -> Iterator[Shot]:
    """Give an early board that fits several languages that of the rest of its game."""
    settled = [_Node(shot) for shot in shots if not shot.reading.language_guessed]
    for shot in shots:
        yield _in_language_of_game(_Node(shot), settled) if shot.reading.language_guessed else shot


def _in_language_of_game(node: _Node, settled: list[_Node]) -> Shot:
    votes = Counter(
        other.position.tiles
        for other in settled
        if (node.grows_into(other) and continues_rack(node.position, other.position))
        or (min(len(node.tiles), len(other.tiles)) >= TELLING and node.overlaps(other))
    )
    for tiles, _ in votes.most_common():
        if shot := in_tiles(node.shot, tiles):
            return without_guess(shot)
    return node.shot
