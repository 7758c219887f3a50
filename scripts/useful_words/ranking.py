"""From what self-play shows to the words to teach, in their order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import cycle
from math import comb, prod

import numpy as np

from feudbot.rules import RACK_SIZE, TileSet
from feudbot.words import Lexicon, UsefulWord
from scripts.useful_words.gains import Letters, Tally, Use

_HARD = 7  # the points from which a letter is hard to place
_LONGEST_SHORT = 4  # tiles
_LEAST_TURNS = 4  # with fewer, a word's gain is mostly the luck of one play
_REGULAR = 0.15  # the share of all words that a letter must extend to be a regular ending
_PRIOR_TURNS = 10  # how often a rack must be expected before self-play outweighs its chance
_PATTERN = "SSHS7SSH" + "SS7SHSS7"  # S for a short word, H for a hook and 7 for a seven


def short_words(tally: Tally, tiles: TileSet) -> list[UsefulWord]:
    """Rank the words of two letters, and the other short ones that have a hard letter."""
    words = [
        UsefulWord(letters, (_gap(letters, use, tiles),), _per_100_games(use.gain, tally))
        for letters, use in tally.words.items()
        if use.turns >= _LEAST_TURNS and _is_short(letters, tiles)
    ]
    return _best_first(words)


def hooks(tally: Tally, tiles: TileSet, endings: Collection[str]) -> list[UsefulWord]:
    """Rank the other words by what they gain as a hook, each at its better end.

    A regular ending needs no card, unless it follows a word of two letters, where few do.
    """
    words = []
    for letters, use in tally.words.items():
        gains: defaultdict[int, list[float]] = defaultdict(list)
        for end, gain in use.as_hook:
            if end < 3 or letters[end] not in endings:
                gains[end].append(gain)
        if gains and not _is_short(letters, tiles):
            total, end = max((sum(each), end) for end, each in gains.items())
            if len(gains[end]) >= _LEAST_TURNS:
                words.append(UsefulWord(letters, (end,), _per_100_games(total, tally)))
    return _best_first(words)


def sevens(tally: Tally, lexicon: Lexicon, endings: Collection[str]) -> list[UsefulWord]:
    """Rank the racks that make a word of seven, each under its best-known word.

    Few racks come up twice in self-play. So the sevens' whole gain is shared out by the chance of
    drawing each rack, and a share then moves towards how often that rack was really played.
    """
    anagrams, bag = _anagrams(lexicon), lexicon.tiles.bag()
    ways = {rack: prod(comb(bag[t], n) for t, n in Counter(rack).items()) for rack in anagrams}
    played = Counter({rack: use.turns for rack, use in tally.sevens.items()})
    if not (all_turns := played.total()):
        return []
    turns_per_way = all_turns / sum(ways.values())
    mean_gain = sum(use.gain for use in tally.sevens.values()) / all_turns
    words = []
    for rack, made in anagrams.items():
        expected = ways[rack] * turns_per_way
        turns = expected * (_PRIOR_TURNS + played[rack]) / (_PRIOR_TURNS + expected)
        if gain := _per_100_games(turns * mean_gain, tally):
            letters = max(made, key=lambda w: (lexicon.is_common("".join(w)), w[-1] not in endings))
            words.append(UsefulWord(letters, tuple(range(RACK_SIZE)), gain))
    return _best_first(words)


def teaching_order(
    tally: Tally, lexicon: Lexicon, is_known: Callable[[Letters], bool], count: int
) -> list[UsefulWord]:
    """Mix the groups. A known word of seven stays, since finding it in a rack is the hard part."""
    tiles, endings = lexicon.tiles, regular_endings(lexicon)
    short = [word for word in short_words(tally, tiles) if not is_known(word.letters)]
    hooked = [word for word in hooks(tally, tiles, endings) if not is_known(word.letters)]
    taken = {word.letters for word in hooked}
    long = [word for word in sevens(tally, lexicon, endings) if word.letters not in taken]
    return list(_interleaved(short, hooked, long))[:count]


def regular_endings(lexicon: Lexicon) -> set[str]:
    """Return the letters that fit after a great many words, such as the S of a plural."""
    words = {row.tobytes().rstrip(b"\0") for row in lexicon.sure_rows}
    fits = Counter(word[-1] for word in words if word[:-1] in words)
    return {lexicon.tiles.tile(code) for code, n in fits.items() if n > _REGULAR * len(words)}


def has_hard_letter(letters: Letters, tiles: TileSet) -> bool:
    return max(map(tiles.value, letters)) >= _HARD


def _interleaved(*groups: Sequence[UsefulWord]) -> Iterator[UsefulWord]:
    """Follow the pattern. A group that has run out leaves its places to the others."""
    left = dict(zip("SH7", map(iter, groups), strict=True))
    for kind in cycle(_PATTERN):
        if not left:
            return
        if kind in left and (word := next(left[kind], None)):
            yield word
        else:
            left.pop(kind, None)


def _is_short(letters: Letters, tiles: TileSet) -> bool:
    return len(letters) == 2 or (len(letters) <= _LONGEST_SHORT and has_hard_letter(letters, tiles))


def _gap(letters: Letters, use: Use, tiles: TileSet) -> int:
    """Choose the letter that was laid most often, among the hard ones if there are any."""

    def preference(at: int) -> tuple[bool, int, int]:
        points = tiles.value(letters[at])
        return points >= _HARD, use.laid[at], points

    return max(range(len(letters)), key=preference)


def _anagrams(lexicon: Lexicon) -> dict[Letters, list[Letters]]:
    rows, anagrams = lexicon.sure_rows, defaultdict(list)
    for codes in rows[np.count_nonzero(rows, axis=1) == RACK_SIZE, :RACK_SIZE].tolist():
        letters = tuple(map(lexicon.tiles.tile, codes))
        anagrams[tuple(sorted(letters))].append(letters)
    return anagrams


def _per_100_games(gain: float, tally: Tally) -> float:
    """The tally has the gains of both players, and the figure is for one."""
    return round(100 * gain / (2 * tally.games), 2)


def _best_first(words: list[UsefulWord]) -> list[UsefulWord]:
    return sorted((w for w in words if w.gain > 0), key=lambda word: (-word.gain, word.letters))
