"""The game's language: from the letters and their points, and then from the words."""

from typing import NamedTuple

import numpy as np

from feudbot.messages import Message
from feudbot.rules import LANGUAGES, TileSet
from feudbot.rules.reading import Doubt, any_of
from feudbot.vision import evidence
from feudbot.vision.evidence import Tiles

_MOST_FOR_A_TILE = 20.0  # no smudged tile decides alone
_WORTH_ASKING = 15.0  # languages this close by their tiles are compared by their words
_UNKNOWN_WORD = 6.0
_TIE = 2.0
_CLEAR = 7.0


class Language(NamedTuple):
    tiles: TileSet
    guessed: bool = False
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()


def given(seen: Tiles, tiles: TileSet) -> Language:
    """Accept the caller's language, with a doubt if the tiles say otherwise."""
    misfits = _misfits(seen)
    likeliest = min(misfits, key=misfits.__getitem__)
    if misfits[tiles.language] - misfits[likeliest] < _MOST_FOR_A_TILE + 0.2 * seen.played:
        return Language(tiles)
    message = Message(
        "language_looks_other", likeliest=TileSet.of(likeliest).name, language=tiles.name
    )
    doubt = Doubt("language", message, read=tiles.language, alternatives=(likeliest,))
    return Language(tiles, doubts=(doubt,))


def detected(seen: Tiles, prefer: str | None) -> Language:
    # Blur misleads in the same way on every tile of a kind, so more tiles need a wider margin.
    costs = _within(_misfits(seen), _WORTH_ASKING + 0.3 * seen.played)
    is_close = len(costs) > 1 and seen.played > 0
    lists = {code: knows for code in costs if is_close and (knows := evidence.word_list(code))}
    # If a list is missing, as on a phone that is still downloading, words cannot be compared.
    lacks_list = is_close and len(lists) < len(costs)
    if is_close and not lacks_list:
        costs = {code: cost + _word_cost(seen, code, lists[code]) for code, cost in costs.items()}
    tied = _within(costs, _TIE)
    tiles = TileSet.of(prefer if prefer in tied else next(iter(tied)))
    close = costs if lacks_list else _within(costs, _CLEAR)
    rivals = [TileSet.of(code) for code in close if code != tiles.language]
    if not rivals:
        return Language(tiles)
    names = any_of(rival.name for rival in rivals[:3])
    if not lacks_list and all(_as_read(seen, rival) == _as_read(seen, tiles) for rival in rivals):
        code = "language_tied_as_last" if tiles.language == prefer else "language_tied"
        note = Message(code, language=tiles.name, others=names)
        return Language(tiles, guessed=True, notes=(note,))
    code = "language_lacks_list" if lacks_list else "language_unsure"
    message = Message(code, others=names, language=tiles.name)
    codes = tuple(rival.language for rival in rivals)
    return Language(tiles, True, (Doubt("language", message, None, None, tiles.language, codes),))


def _misfits(seen: Tiles) -> dict[str, float]:
    return {
        code: float(
            np.minimum(evidence.costs(seen, TileSet.of(code)).min(1), _MOST_FOR_A_TILE).sum()
        )
        for code in LANGUAGES  # Bokmål comes before Nynorsk
    }


def _within(costs: dict[str, float], margin: float) -> dict[str, float]:
    return {code: cost for code, cost in costs.items() if cost <= min(costs.values()) + margin}


def _as_read(seen: Tiles, tiles: TileSet) -> list[tuple[str, int]]:
    read = map(evidence.best, evidence.by_looks(seen, tiles))
    return [(tile, tiles.value(tile)) for tile in read]


def _word_cost(seen: Tiles, language: str, knows: evidence.Knows) -> float:
    read = [tile for tile, _ in _as_read(seen, TileSet.of(language))]
    return _UNKNOWN_WORD * evidence.unknown_words(read, evidence.runs(seen), knows)
