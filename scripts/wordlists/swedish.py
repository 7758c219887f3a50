"""Swedish: SAOL's headwords, inflected by its own notes and by a spell-checker."""

import re
from collections.abc import Iterator

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence, sources
from scripts.wordlists.forms import swedish as saol
from scripts.wordlists.recipes import hunspell_of, if_confirmed

_FREQUENT = 2.0  # as a Zipf value: once in ten million words
_WHOLE_WORD = re.compile(r"(?<![+\w-])\w{3,}")


def swedish() -> Iterator[Entry]:
    """A word that SAOL does not account for must be frequent."""
    yield from headwords()
    heads = {word for word, _ in headwords()}
    named = {form.word for form in saol.named() if form.grammar.inflection != ("other",)}
    regular, seen = {form.word for form in saol.regular()}, evidence.frequencies("sv")
    # Also the words in a note that is not understood, such as a pronoun's.
    noted = {word for _, _, note in saol.entries() for word in _WHOLE_WORD.findall(note)}
    yield from ((word, Mark.SURE) for word in named)
    yield from ((word, Mark.UNSEEN) for word in regular | {form.word for form in saol.named()})
    yield from ((word, Mark.SURE) for word in regular & seen.keys() if len(word) > 3)
    hunspell = hunspell_of(sources.HUNSPELL_SV, "sv_SE")
    for head in hunspell.headwords:
        for form in hunspell.forms(head, prefixes=False):
            if head.word in heads or head.word in noted:
                yield form.word, if_confirmed(form.word, seen, regular, {head.word})
            elif seen.get(form.word, 0) >= _FREQUENT and len(form.word) > 3:
                yield form.word, Mark.ONE_SOURCE
    frequent = [word for word, zipf in seen.items() if zipf >= _FREQUENT and len(word) > 3]
    for word, lemmas in evidence.lemmas(frequent, "swe-nno", sources.APERTIUM_SV).items():
        if lemmas & heads:  # many of them irregular
            yield word, Mark.ONE_SOURCE


def headwords() -> Iterator[Entry]:
    return ((word, Mark.SURE) for word, _, _ in saol.entries())
