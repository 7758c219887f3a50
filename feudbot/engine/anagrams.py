"""The anagram index, which MAGPIE calls a word map: which words do these letters make?

A set of letters has a key, the sum of its letters' keys, so the key of a rack's tiles and the
board's together costs one addition. Bits 0-3 of a key count the letters, bits 4-35 choose its
place in a table, and bits 36-53 choose its marks there. A set of single letters is a mask, with
bit N for the letter of code N.

The index is one array of integers, so that it maps straight from a file. Its header ends with
the gaps: for each place in a word of two or three letters, and the other letters, the mask of those
that fit there. Most cross-checks need no more. After the header:

- the word table, by open addressing, with each length together. A slot is a key and two integers
  of eight letters each.
- for each length, a Bloom filter of the keys. Most lookups end here, inside the CPU's cache.
- for each length, the completions: under the key of a word less one letter, the mask of such
  letters (bits 0-31) and a small Bloom filter (bits 32-63).

The filters may say yes wrongly, but never no. Only the word table and the gaps decide.
"""

import hashlib
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.kernel import Numbers, Records, inner, kernel

# The header. A table's start is at TABLE + length, and its size 16 further on.
CHECKSUM, WORDS, FILTERS, COMPLETIONS, GAPS = 0, 1, 33, 65, 97
HEADER = GAPS + 3 * 32 * 32
LONGEST_IN_GAPS = 3
SLOT = 3
FREE, BANNED = 0, -1  # in place of a slot's key
MORE = 1 << 62  # where a sixteenth letter would be: a later slot has an anagram of this word
SPARE_SLOTS = 4096  # room for the words that a user allows

# Code 0 is no letter, and adds nothing.
KEYS = np.array(
    [0] + [int(hashlib.sha256(bytes([n])).hexdigest(), 16) % 2**54 << 4 | 1 for n in range(1, 32)],
    dtype=np.int64,
)


def empty_index(rows: NDArray[np.uint8]) -> Numbers:
    """Return an index with room for these words."""
    of_length = -np.diff([len(rows), *(np.count_nonzero(column) for column in rows.T)])
    slots = of_length * 2 + 64
    filters = of_length // 3 + 64
    completions = np.roll(of_length * np.arange(16), -1) // 2 + 64
    ends = HEADER + SLOT * (slots.sum() + SPARE_SLOTS) + np.cumsum([0, *filters, *completions])
    index = np.zeros(ends[-1], np.int64)
    index[WORDS:FILTERS] = np.concatenate([np.cumsum(slots) - slots, slots])
    index[FILTERS:GAPS] = np.concatenate([ends[:16], filters, ends[16:32], completions])
    return index


@inner
def _place(index: Numbers, table: int, key: int) -> int:
    at = table + (key & 15)
    place: int = index[at] + ((key >> 4 & 0xFFFFFFFF) * index[at + 16] >> 32)
    return place


@inner
def _marks(key: int) -> int:
    return 1 << (key >> 36 & 63) | 1 << (key >> 42 & 63) | 1 << (key >> 48 & 63)


@inner
def _high_marks(key: int) -> int:
    return (1 << (key >> 36 & 31) | 1 << (key >> 42 & 31)) << 32


@inner
def may_be_word(index: Numbers, key: int) -> bool:
    found: bool = _marks(key) & ~index[_place(index, FILTERS, key)] == 0
    return found


@inner
def completions(index: Numbers, key: int) -> int:
    """Return a mask of the letters that may make a word together with those of the key."""
    entry: int = index[_place(index, COMPLETIONS, key)]
    return 0 if _high_marks(key) & ~entry else entry & 0xFFFFFFFF


@inner
def _home(index: Numbers, key: int) -> int:
    return HEADER + SLOT * _place(index, WORDS, key)


@inner
def _after(index: Numbers, slot: int) -> int:
    return HEADER if slot + SLOT == index[FILTERS] else slot + SLOT


@inner
def next_anagram(index: Numbers, key: int, slot: int) -> int:
    """Return the next slot that has this key, or 0 if there is none. Begin with slot 0."""
    if slot and not index[slot + 2] & MORE:
        return 0
    slot = _after(index, slot) if slot else _home(index, key)
    while index[slot] != key:
        if index[slot] == FREE:
            return 0
        slot = _after(index, slot)
    return slot


@inner
def letter_of(index: Numbers, slot: int, at: int) -> int:
    letter: int = index[slot + 1 + (at >> 3)] >> 8 * (at & 7) & 31
    return letter


@inner
def gap_at(word: int, at: int) -> int:
    """Return where the index holds the letters that fit at one place of a short word."""
    others = word & (1 << 8 * at) - 1 | word >> 8 * at + 8 << 8 * at
    return GAPS + (at << 10 | others >> 8 << 5 | others & 31)


@kernel
def enter_words(index: Numbers, words: Annotated[Records, np.int64, 2], banned: bool) -> None:
    """Add words, or ban them. Each is two integers, as in a slot."""
    for word in range(len(words)):
        key = 0
        for at in range(15):
            key += KEYS[words[word, at >> 3] >> 8 * (at & 7) & 31]
        for at in range(key & 15 if key & 15 <= LONGEST_IN_GAPS else 0):
            gap, bit = gap_at(words[word, 0], at), 1 << (words[word, 0] >> 8 * at & 31)
            index[gap] = index[gap] & ~bit if banned else index[gap] | bit
        slot = _home(index, key)
        while index[slot] != FREE:
            if index[slot + 1] == words[word, 0] and index[slot + 2] & ~MORE == words[word, 1]:
                break
            index[slot + 2] |= MORE if index[slot] == key else 0
            slot = _after(index, slot)
        if banned:
            index[slot] = FREE if index[slot] == FREE else BANNED
            continue
        index[slot], index[slot + 1] = key, words[word, 0]
        index[slot + 2] |= words[word, 1]
        index[_place(index, FILTERS, key)] |= _marks(key)
        for at in range(key & 15):
            letter = letter_of(index, slot, at)
            rest = key - KEYS[letter]
            index[_place(index, COMPLETIONS, rest)] |= _high_marks(rest) | 1 << letter
