"""Which language a `words` command means, when `--language` does not say.

A script gets the last game's. A person may have several games going, and is told about each.
"""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, TypeVar

from feudbot.cli import output
from feudbot.errors import FeudbotError
from feudbot.messages import Message, translate
from feudbot.rules import LANGUAGES, TileSet
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.words import Lexicon

Change = Literal["allow", "ban", "undo"]
Answer = TypeVar("Answer")

_FIRST_LANGUAGE = "da"


def meant(language: str | None, only_one: bool = False) -> list[TileSet]:
    """Return the languages that the player may mean, the latest first."""
    first = language or settings.last_language() or _FIRST_LANGUAGE
    others = [] if language or only_one or not is_at_terminal() else settings.used_languages()
    return [*map(TileSet.of, dict.fromkeys([first, *others]))]


def answers(languages: list[TileSet], ask: Callable[["Lexicon"], Answer]) -> dict[TileSet, Answer]:
    """Ask each language's list. A damaged one is reported and does not silence the others."""
    from feudbot.words import Lexicon

    found, unopened, refused = dict[TileSet, Answer](), [], []
    for tiles in languages:
        try:
            lexicon = Lexicon.load(tiles.language)
        except FeudbotError as error:
            unopened.append(error)
            continue
        try:
            found[tiles] = ask(lexicon)
        except FeudbotError as error:  # such as a letter that this language lacks
            refused.append(error)
    if not found:
        raise (unopened + refused)[0]
    for failure in unopened:
        output.warn(failure.message)
    return found


def to_change(change: Change, texts: Sequence[str], language: str | None) -> TileSet:
    """Return the language whose own words are to change. If several may be meant, ask."""
    languages = meant(language)
    if len(languages) > 1:
        languages = _candidates(change, texts, languages)
    return languages[0] if len(languages) == 1 else _asked(change, texts, languages)


def _candidates(change: Change, texts: Sequence[str], languages: list[TileSet]) -> list[TileSet]:
    from feudbot.words import Lexicon, own_words
    from feudbot.words.spelling import spelling_of

    spelled = {
        tiles: words
        for tiles in languages
        if None not in (words := {spelling_of(tiles.language).playable(t.strip()) for t in texts})
    }

    def concerns(tiles: TileSet) -> bool:
        """A word that is banned already counts, or saying it twice would ban it elsewhere."""
        try:
            own, words = own_words(tiles.language), spelled[tiles]
            if words & (own.allowed | own.banned):
                return True
            return change == "ban" and any(map(Lexicon.load(tiles.language).__contains__, words))
        except FeudbotError:
            return True

    # Any word may be one that a list lacks, so only its letters rule a language out for `allow`.
    likely = [tiles for tiles in spelled if change == "allow" or concerns(tiles)]
    return likely or [*spelled][: 1 if change == "undo" else None] or languages[:1]


def _asked(change: Change, texts: Sequence[str], languages: list[TileSet]) -> TileSet:
    from feudbot.cli.keyboard import read_line

    output.say(Message(f"which_to_{change}", words=[text.upper() for text in texts]))
    replies = {code: TileSet.of(code) for code in LANGUAGES}
    for number, tiles in enumerate(languages, 1):
        output.say(Message("which_choice", number=number, name=tiles.name, code=tiles.language))
        replies |= dict.fromkeys((str(number), translate(tiles.name).lower()), tiles)
    while reply := read_line(Message("which_prompt")):
        if reply.lower() in replies:
            return replies[reply.lower()]
    raise FeudbotError(Message("which_unanswered"))


def is_at_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
