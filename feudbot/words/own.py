"""The words that the player has allowed and banned: two text files a language, a word a line."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.words import archives, list_files
from feudbot.words.lines import batches_of
from feudbot.words.spelling import Spelling, spelling_of

_ALLOWED, _BANNED = "allowed.txt", "banned.txt"
_MOST_NAMED = 10  # lines of one file


@dataclass(frozen=True)
class OwnWords:
    allowed: frozenset[str]
    banned: frozenset[str]
    folder: Path  # where the two files are, or will be
    notes: tuple[Message, ...] = ()  # on the lines that spell no word


def own_words(language: str) -> OwnWords:
    """A word that someone has typed into both files is banned."""
    folder, spelling = list_files.user_folder(language), spelling_of(language)
    files = {path: lines_of(path) for path in (folder / _ALLOWED, folder / _BANNED)}
    allowed, banned = (_words_in(lines, spelling) for lines in files.values())
    notes = (_note_on(path, lines, spelling) for path, lines in files.items())
    return OwnWords(allowed - banned, banned, folder, tuple(filter(None, notes)))


def words_in_file(path: Path, language: str) -> frozenset[str]:
    """Those of one of the two files, whatever state the other is in."""
    return _words_in(lines_of(path), spelling_of(language))


def allow(language: str, words: Iterable[str]) -> list[str]:
    """Play these words from now on, as sure ones. Returns them as tiles spell them."""
    return _move(language, words, into=_ALLOWED, out_of=_BANNED)


def ban(language: str, words: Iterable[str]) -> list[str]:
    """Never play these words. Returns them as tiles spell them."""
    return _move(language, words, into=_BANNED, out_of=_ALLOWED)


def forget(language: str, words: Iterable[str]) -> list[str]:
    """Undo `allow` and `ban`. Returns the words for which there was something to undo."""
    spelling = spelling_of(language)
    chosen = _checked(words, spelling)
    with list_files.changing(language) as folder:
        own = own_words(language)
        for name in (_ALLOWED, _BANNED):
            _remove(folder / name, chosen, spelling)
    return [word for word in chosen if word in own.allowed or word in own.banned]


def _move(language: str, words: Iterable[str], into: str, out_of: str) -> list[str]:
    spelling = spelling_of(language)
    chosen = _checked(words, spelling)
    with list_files.changing(language) as folder:
        _add(folder / into, chosen, spelling)
        _remove(folder / out_of, chosen, spelling)
    return chosen


def _checked(words: Iterable[str], spelling: Spelling) -> list[str]:
    texts = words.split() if isinstance(words, str) else words
    folded = list(dict.fromkeys(spelling.fold(text.strip()) for text in texts))
    for word in folded:
        if fault := spelling.fault(word):
            raise FeudbotError(
                Message(
                    "word_never_playable",
                    text=f"{word!r:.40}",
                    language=spelling.tiles.name,
                    fault=fault,
                )
            )
    return folded


def _add(path: Path, words: list[str], spelling: Spelling) -> None:
    lines = lines_of(path)
    present = _words_in(lines, spelling)
    if new := [word for word in words if word not in present]:
        paths.write_atomically(path, file_of(lines + new))


def _remove(path: Path, words: list[str], spelling: Spelling) -> None:
    """Comments and lines that are not understood stay as they are."""
    lines, unwanted = lines_of(path), set(words)
    kept = [line for line in lines if _word_on(line, spelling) not in unwanted]
    if kept != lines:
        paths.write_atomically(path, file_of(kept))


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _word_on(line: str, spelling: Spelling) -> str | None:
    return spelling.playable(_without_comment(line))


def _note_on(path: Path, lines: list[str], spelling: Spelling) -> Message | None:
    """Names the lines that spell no word, since each may be a ban that does not hold."""
    texts = enumerate(map(_without_comment, lines), 1)
    strange = [(number, text) for number, text in texts if text and not spelling.playable(text)]
    if not strange:
        return None
    named = [
        Message("numbered_line", line=number, text=f"{text!r:.40}")
        for number, text in strange[:_MOST_NAMED]
    ]
    if more := len(strange) - len(named):
        named.append(Message("places_more", count=more))
    return Message("own_lines_no_words", file=str(path), lines=named, language=spelling.tiles.name)


def _words_in(lines: list[str], spelling: Spelling) -> frozenset[str]:
    return frozenset(word for line in lines if (word := _word_on(line, spelling)))


def lines_of(path: Path) -> list[str]:
    if not list_files.exists(path):
        return []
    data = archives.read_file(path)
    # A crash leaves zeros where the words were. Even in UTF-32, text ends in at most three.
    if data.endswith(bytes(4)) or (data and not any(data)):
        raise FeudbotError(Message("own_words_damaged", file=str(path)))
    return [line for batch in batches_of(data, str(path)) for line in batch]


def file_of(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8")
