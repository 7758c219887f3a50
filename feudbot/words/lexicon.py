"""The words that may be played."""

import heapq
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.words import archives, list_files
from feudbot.words.cache import cached
from feudbot.words.dictionaries import check_dictionary
from feudbot.words.importing import read_list
from feudbot.words.own import own_words
from feudbot.words.spelling import Spelling, spelling_of
from feudbot.words.table import WIDTH, Mark, WordTable

_MOST_EVERYDAY = 15_000  # words: so few are indexed at once, beside the whole list


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """A lexicon is a word list with the user's changes. Make one with `load` or `from_file`."""

    _spelling: Spelling
    _table: WordTable
    source: str  # the list's name for people, such as "the bundled list"
    allowed: frozenset[str] = frozenset()  # the words added to `rows`
    banned: frozenset[str] = frozenset()  # the words taken out of `rows`
    confirmed: frozenset[str] = frozenset()  # all that the user allowed, in `rows` or not

    @staticmethod
    def load(language: str, dictionary: str | None = None) -> "Lexicon":
        """Open the bundled or imported list, with the words that the user allowed and banned.

        `dictionary`, such as `us`, takes the place of the one that the user has chosen.
        """
        if dictionary is not None:
            check_dictionary(language, dictionary)
        own = own_words(language)
        listed = Lexicon(spelling_of(language), *list_files.list_in_use(language, dictionary))
        return listed.changed(own.allowed, own.banned)

    @staticmethod
    def bundled(language: str) -> "Lexicon":
        """Open the list that comes with feudbot, whatever the user has imported or changed."""
        return Lexicon(
            spelling_of(language), list_files.bundled_list(language), Message("source_bundled")
        )

    @staticmethod
    def from_file(path: str | os.PathLike[str], language: str) -> "Lexicon":
        """Open that file alone, in any format that `import_list` reads."""
        spelling, name = spelling_of(language), os.fspath(path)
        data = archives.read_file(Path(path))
        table = cached(
            data + b"as a file",  # the same bytes as a stored list would make another table
            spelling.tiles,
            "word_list",
            lambda: read_list(data, language, name).table,
        )
        return Lexicon(spelling, table, Path(path).name)

    @staticmethod
    def from_words(words: Iterable[str], language: str) -> "Lexicon":
        """Make a list of these words, without those that the language's tiles cannot spell."""
        spelling = spelling_of(language)
        table = WordTable.of(((word, Mark.SURE) for word in _playable(words, spelling)), spelling)
        return Lexicon(spelling, table, Message("source_given"))

    def changed(self, allow: Iterable[str] = (), ban: Iterable[str] = ()) -> "Lexicon":
        """Return a copy with further changes, which are not stored. A ban wins over an allow."""
        bans = _playable(ban, self._spelling)
        confirmed = (self.confirmed | _playable(allow, self._spelling)) - bans
        return replace(
            self,
            allowed=frozenset(word for word in confirmed if self._listed(word) is None),
            banned=(self.banned - confirmed) | {w for w in bans if self._listed(w) is not None},
            confirmed=confirmed,
        )

    @property
    def tiles(self) -> TileSet:
        return self._spelling.tiles

    @property
    def language(self) -> str:
        return self.tiles.language

    @property
    def rows(self) -> NDArray[np.uint8]:
        """This is the list without the user's changes, as sorted rows of padded tile codes."""
        return self._table.keys.view(np.uint8).reshape(-1, WIDTH)

    @property
    def marks(self) -> NDArray[np.uint8]:
        """These are the `Mark` of each of `rows`."""
        return self._table.marks

    @property
    def sure_rows(self) -> NDArray[np.uint8]:
        """These are the `rows` that are sure and not banned."""
        bans = np.array([*map(self._spelling.codes, self.banned)], self._table.keys.dtype)
        is_sure = self._table.marks == Mark.SURE
        is_sure[self._table.keys.searchsorted(bans)] = False
        return self.rows.compress(is_sure, axis=0)

    @property
    def fingerprint(self) -> str:
        """The fingerprint changes when `rows` does."""
        return self._table.fingerprint

    def mark(self, word: str) -> Mark | None:
        """Return how far the word is to be trusted, or None if it may not be played."""
        playable = self._spelling.playable(word)
        if playable is None or playable in self.banned:
            return None
        return Mark.SURE if playable in self.confirmed else self._listed(playable)

    def is_sure(self, word: str) -> bool:
        """Return whether the word may be played, and the app is not expected to reject it."""
        return self.mark(word) is Mark.SURE

    def is_common(self, word: str) -> bool:
        """Return whether the word may be played and is an everyday word."""
        if word not in self:
            return False
        return self._everyday.mark(self._spelling.codes(self._spelling.fold(word))) is not None

    @cached_property
    def everyday(self) -> "Lexicon":
        """These are its everyday words, without the longest, which are seldom played."""
        table = self._table.shared_with(self._everyday, _MOST_EVERYDAY, self._spelling)
        return Lexicon(self._spelling, table, self.source).changed(ban=self.banned)

    @cached_property
    def _everyday(self) -> WordTable:
        return list_files.everyday_words(self.language)

    def _listed(self, word: str) -> Mark | None:
        mark = self._table.mark(self._spelling.codes(word))
        return None if mark is None else Mark(mark)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.mark(word) is not None

    def __len__(self) -> int:
        return len(self._table) + len(self.allowed) - len(self.banned)

    def __iter__(self) -> Iterator[str]:
        """The words in upper case, in the order of their tiles."""
        added = sorted(map(self._spelling.codes, self.allowed))
        words = map(self._spelling.word, heapq.merge(self._table.keys, added))
        return (word for word in words if word not in self.banned)

    def __repr__(self) -> str:
        return f"<Lexicon {self.language}, {len(self):,} words>"


def _playable(words: Iterable[str], spelling: Spelling) -> frozenset[str]:
    texts = words.split() if isinstance(words, str) else words
    return frozenset(filter(None, map(spelling.playable, texts)))
