"""The household's word files in a backup, each under its path in the data folder."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import LANGUAGES
from feudbot.service.backup import lists
from feudbot.words import dictionaries, list_files, own
from feudbot.words.spelling import spelling_of

_NAME = re.compile(
    rf"words/({'|'.join(LANGUAGES)})/(banned\.txt|allowed\.txt|dictionary\.json|hint-dismissed"
    r"|forms\.gz|imported(-aside-[0-9a-f]{12})?\.gz)"
)
_MOST_NAMED = 10  # words in a warning


class WordFile(NamedTuple):
    path: Path
    language: str
    kind: str  # its name without the ending

    @property
    def name(self) -> str:
        return self.path.relative_to(paths.home()).as_posix()

    def content(self) -> Any:
        """As a backup holds it, or None if the file is damaged."""
        if self.kind in ("banned", "allowed"):
            with suppress(FeudbotError):
                return sorted(own.words_in_file(self.path, self.language))
        elif self.kind == "dictionary":
            with suppress(FeudbotError):
                name = dictionaries.dictionary_in_use(self.language)
                return {"format": dictionaries.FORMAT, "dictionary": name}
        elif self.kind == "hint-dismissed":
            return True
        elif self.is_sound(text := base64.b64encode(self.path.read_bytes()).decode()):
            return text
        return None

    def is_sound(self, content: Any) -> bool:
        if self.kind in ("banned", "allowed"):
            playable = spelling_of(self.language).playable
            return type(content) is list and all(
                type(w) is str and playable(w) == w for w in content
            )
        if self.kind == "dictionary":
            names = dictionaries.dictionaries_of(self.language)
            return content in [{"format": dictionaries.FORMAT, "dictionary": n} for n in names]
        if self.kind == "hint-dismissed":
            return content is True
        try:
            packed = msgspec.convert(content, bytes)
        except msgspec.ValidationError:
            return False
        if self.kind == "forms":
            return lists.is_within_limits(packed)
        return lists.is_sound(packed, self.language)


def named(name: str) -> WordFile | None:
    """None for any other path, so that a backup can have nothing else written."""
    if found := _NAME.fullmatch(name):
        path = paths.home() / name
        return WordFile(path, found[1], path.stem.partition("-aside")[0])
    return None


def files_here() -> Iterator[WordFile]:
    names = (path.relative_to(paths.home()).as_posix() for path in paths.home().glob("words/*/*"))
    return filter(None, map(named, sorted(names)))


class WordChanges:
    """What to write so that the files here include a backup's. Nothing is written meanwhile.

    A file that is damaged here gets a copy under another name, before it is replaced.
    """

    def __init__(self, theirs: dict[WordFile, Any]) -> None:
        self.writes: dict[Path, bytes] = {}  # in the order in which they must take effect
        self.warnings: list[str] = []
        self._added = Counter[str]()
        # Bans go before allowed words, as they win, and the list in use before those set aside.
        for file in sorted(theirs, key=lambda file: file.path.name, reverse=True):
            if file.kind in ("banned", "allowed"):
                self._join_words(file, theirs)
            elif file.kind == "imported":
                self._join_list(file, base64.b64decode(theirs[file]))
            elif self._here(file) is None:
                self._add_setting(file, theirs[file])

    @property
    def added(self) -> list[str]:
        return [Message(f"restored_{what}", count=count) for what, count in self._added.items()]

    def _here(self, file: WordFile) -> Any:
        if not list_files.exists(file.path):
            return None
        if (content := file.content()) is None:
            copy = paths.unused_name(file.path, "damaged")
            self.writes[copy] = file.path.read_bytes()
            self.warnings.append(Message("restore_over_unreadable", file=str(copy)))
        return content

    def _join_words(self, file: WordFile, theirs: dict[WordFile, Any]) -> None:
        """Where the two disagree on a word, the verdict here stands."""
        other_kind = "allowed" if file.kind == "banned" else "banned"
        other = file._replace(path=file.path.with_stem(other_kind), kind=other_kind)
        here, opposed, wanted = self._here(file), set(other.content() or ()), set(theirs[file])
        if file.kind == "allowed":
            wanted -= set(theirs.get(other, ()))
        wanted -= set(here or ())
        if disputed := sorted(wanted & opposed):
            words = disputed if len(disputed) <= _MOST_NAMED else [*disputed[:_MOST_NAMED], "…"]
            self.warnings.append(Message(f"restore_not_{file.kind}", words=words))
        if new := sorted(wanted - opposed):
            self._added[file.kind] += len(new)
        if new or (here is None and file.path.exists()):
            lines = [] if here is None else own.lines_of(file.path)
            self.writes[file.path] = own.file_of([*lines, *new])

    def _join_list(self, file: WordFile, packed: bytes) -> None:
        """The list in use here stays in use, and a different one is set aside."""
        in_use = file._replace(path=list_files.imported_path(file.language))
        aside = list_files.aside_path(file.language, packed)
        if file == in_use and self._here(in_use) is None:
            self.writes[in_use.path] = packed
            self._added["lists"] += 1
            return
        is_known = list_files.exists(in_use.path) and aside == list_files.aside_path(
            file.language, self.writes.get(in_use.path) or in_use.path.read_bytes()
        )
        if not is_known and self._here(file._replace(path=aside)) is None:
            self.writes[aside] = packed
            what = lists.describe(packed, file.language)
            self.warnings.append(Message("restore_theirs_aside", what=what))

    def _add_setting(self, file: WordFile, content: Any) -> None:
        if file.kind == "forms":
            self.writes[file.path] = base64.b64decode(content)
            return
        is_choice = file.kind == "dictionary"
        self.writes[file.path] = (
            dictionaries.file_of_choice(content["dictionary"]) if is_choice else b""
        )
        self._added["preferences"] += 1
