"""The stored form of a language's word forms, for bundled and imported lists alike.

It is gzipped UTF-8. The first line is JSON: {"format": 1, "readings": [...]}. A reading is how many
letters to cut from a word's end, what to add to get its lemma, its class, and its inflection.
Each further line holds the words that begin with the same three letters: those letters, a tab, and
for each word one letter (a = 0, b = 1, ...) for how much it shares with the word before, the rest
of the word, and the number of a reading. So a look-up unpacks one line alone.
"""

import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator

from feudbot.steps import Steps
from feudbot.words.grammar import Grammar, WordForm
from feudbot.words.packing import GZIP, MOST_SHARED, ZERO, shared_start

FORMAT = 1
_GROUP_LETTERS = 3
_ENTRY = re.compile(r"([a-z])(\D*)(\d+)")
_CHUNK = 2**16  # bytes to compress between two chances to pause


class FormCollector:
    """A collector gathers the forms of a list's words, in any order, and packs them.

    A form belongs to a dictionary entry, whose lemma may be named later or never. The forms wait
    as text, since a million tuples would not fit a phone's memory.
    """

    def __init__(self) -> None:
        self._groups: dict[str, bytearray] = defaultdict(bytearray)
        self._grammars: dict[Grammar, int] = {}
        self._lemmas: dict[str, str] = {}

    def add(self, word: str, entry: str, grammar: Grammar) -> None:
        """Add a form of a dictionary entry. `word` is as tiles spell it."""
        number = self._grammars.setdefault(grammar, len(self._grammars))
        self._groups[word[:_GROUP_LETTERS]] += f"{word}\t{number}\t{entry}\n".encode()

    def name(self, entry: str, lemma: str) -> None:
        self._lemmas.setdefault(entry, lemma)

    def __bool__(self) -> bool:
        return bool(self._groups)

    def pack_steps(self, level: int = 6) -> Steps[bytes]:
        readings: dict[tuple[int, str, Grammar], int] = {}
        body = bytearray()
        for group in sorted(self._groups):
            parts, last = [], group
            for word, lemma, grammar in self._forms(group):
                stem = shared_start(word.lower(), lemma)
                reading = (len(word) - stem, lemma[stem:], grammar)
                number = readings.setdefault(reading, len(readings))
                shared = min(shared_start(word, last), MOST_SHARED)
                parts.append(f"{chr(ZERO + shared)}{word[shared:]}{number}")
                last = word
            body += f"{group}\t{''.join(parts)}\n".encode()
            yield None
        table = [(cut, ending, *grammar) for cut, ending, grammar in readings]
        header = json.dumps({"format": FORMAT, "readings": table}, separators=(",", ":"))
        text, packer = f"{header}\n".encode() + body, zlib.compressobj(level, wbits=GZIP)
        packed = []
        for at in range(0, len(text), _CHUNK):
            packed.append(packer.compress(text[at : at + _CHUNK]))
            yield None
        return b"".join([*packed, packer.flush()])

    def _forms(self, group: str) -> Iterator[tuple[str, str, Grammar]]:
        """By word, each reading once. A word's readings keep the order in which they came."""
        grammars = list(self._grammars)
        rows = (line.split("\t", 2) for line in self._groups[group].decode().split("\n")[:-1])
        forms = dict.fromkeys(
            (word, self._lemmas[entry], grammars[int(number)])
            for word, number, entry in rows
            if entry in self._lemmas
        )
        return iter(sorted(forms, key=lambda form: form[0]))


class FormTable:
    """A form table looks words up in what `FormCollector` has packed."""

    def __init__(self, packed: bytes) -> None:
        self._text = gzip.decompress(packed)
        header = json.loads(self._text[: self._text.index(b"\n")])
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise ValueError("not word forms of a known format")
        self._readings = header["readings"]

    def forms(self, word: str) -> list[WordForm]:
        last = word[:_GROUP_LETTERS]
        if (start := self._text.find(f"\n{last}\t".encode())) < 0:
            return []
        line = self._text[start + 1 : self._text.index(b"\n", start + 1)].decode()
        found = []
        for shared, rest, number in _ENTRY.findall(line):
            last = last[: ord(shared) - ZERO] + rest
            if last == word:
                cut, ending, word_class, inflection = self._readings[int(number)]
                lemma = word.lower()[: len(word) - cut] + ending
                found.append(WordForm(lemma, word_class, tuple(inflection)))
        return found
