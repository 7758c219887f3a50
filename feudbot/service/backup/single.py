"""What there can be only one of in use: the practice game, and a language's imported list.

The other is set aside beside it, under a name made from its content, until the player chooses.
"""

import base64
import gzip
import hashlib
import io
import json
from abc import abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, ClassVar

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import savegame, storage
from feudbot.play.practice import Practice
from feudbot.rules import TileSet
from feudbot.rules.reading import score_pair
from feudbot.service.backup.checking import DAMAGE, LANGUAGE, Outcome, require
from feudbot.service.backup.files import HomeFile, check_json, moved_away
from feudbot.words import archives, lines, list_files, packing
from feudbot.words.spelling import spelling_of
from feudbot.words.table import WIDTH, Mark

_DIGITS = 12
_ASIDE = f"(?P<aside>-aside-[0-9a-f]{{{_DIGITS}}})?"


class Single(HomeFile):
    WHAT: ClassVar[str]  # for `Outcome.added`

    @property
    def in_use(self) -> Path:
        return self.path.with_name(self.path.name.replace(self.fields["aside"] or "", ""))

    def join(self, content: Any, outcome: Outcome) -> None:
        theirs = self.as_bytes(content)
        with self.locked():
            if self._aside(theirs).exists():
                return
            ours = self._ours(outcome.warnings)
            if ours and self.includes(ours, theirs):
                return
            if self.is_aside or (ours and not self.gives_way(ours, theirs)):
                paths.write_atomically(self._aside(theirs), theirs)
                outcome.warnings.append(Message("restore_theirs_aside", what=self.describe(theirs)))
                return
            if ours and not self.includes(theirs, ours):
                paths.write_atomically(self._aside(ours), ours)
                outcome.warnings.append(Message("restore_ours_aside", what=self.describe(ours)))
            paths.write_atomically(self.in_use, theirs)
            outcome.added[self.WHAT] += 1

    def bring_back(self) -> None:
        """Change places with the one in use."""
        with self.locked():
            if (wanted := self._readable(self.path)) is None:
                raise FeudbotError(Message("aside_unreadable", name=self.name))
            if ours := self._ours([]):
                paths.write_atomically(self._aside(ours), ours)
            paths.write_atomically(self.in_use, wanted)
            self.path.unlink()

    def about(self) -> str:
        data = self._readable(self.path)
        return self.describe(data) if data else Message("aside_unreadable", name=self.name)

    def _ours(self, warnings: list[str]) -> bytes | None:
        data = self._readable(self.in_use)
        if data is None and self.in_use.exists():
            warnings.append(moved_away(self.in_use))
        return data

    def _readable(self, path: Path) -> bytes | None:
        try:
            self.digest(data := path.read_bytes())
        except DAMAGE:
            return None
        return data

    def _aside(self, data: bytes) -> Path:
        return self.in_use.with_stem(f"{self.in_use.stem}-aside-{self.digest(data)[:_DIGITS]}")

    def includes(self, one: bytes, other: bytes) -> bool:
        """Whether nothing is lost when `other` goes."""
        return self.digest(one) == self.digest(other)

    def gives_way(self, ours: bytes, theirs: bytes) -> bool:
        return False

    @abstractmethod
    def as_bytes(self, content: Any) -> bytes: ...

    @abstractmethod
    def digest(self, data: bytes) -> str:
        """The same on every machine. Raises one of `DAMAGE`."""

    @abstractmethod
    def describe(self, data: bytes) -> Message: ...

    @abstractmethod
    def locked(self) -> AbstractContextManager[object]: ...


class GameFile(Single):
    NAMES = rf"practice/game{_ASIDE}\.json"
    WHAT = "game"

    def checking(self, content: Any) -> Iterable[None]:
        _game(self.as_bytes(content))
        return ()

    def as_bytes(self, content: Any) -> bytes:
        return f"{json.dumps(content, ensure_ascii=False)}\n".encode()

    def digest(self, data: bytes) -> str:
        game = savegame.to_json(_game(data))
        return hashlib.sha256(json.dumps([game["id"], game["turns"]]).encode()).hexdigest()

    def includes(self, one: bytes, other: bytes) -> bool:
        later, earlier = _game(one), _game(other)
        return later.id == earlier.id and later.turns[: len(earlier.turns)] == earlier.turns

    def gives_way(self, ours: bytes, theirs: bytes) -> bool:
        """To itself further on, and to a game that is under way when this one is not."""
        ours_on, theirs_on = (bool(g.turns and not g.ending) for g in map(_game, (ours, theirs)))
        return self.includes(theirs, ours) or (theirs_on and not ours_on)

    def describe(self, data: bytes) -> Message:
        game = _game(data)
        language, score = TileSet.of(game.settings.language).name, score_pair(game.scores)
        return Message("aside_game", language=language, count=len(game.moves), score=score)

    def locked(self) -> AbstractContextManager[object]:
        return storage.locked()


def _game(data: bytes) -> Practice:
    check_json(content := json.loads(data), savegame.FORMAT)
    return savegame.from_json(content)


class ImportedFile(Single):
    NAMES = rf"words/{LANGUAGE}/imported{_ASIDE}\.gz"
    WHAT = "lists"

    def content(self) -> Any:
        return base64.b64encode(self.path.read_bytes()).decode()

    def checking(self, content: Any) -> Iterable[None]:
        self.digest(packed := self.as_bytes(content))
        yield None
        letters, marks = packing.unpack(packed)
        yield None
        rows = spelling_of(self.fields["language"]).code_rows(letters, WIDTH)
        require(len(rows) and rows[:, :2].all() and marks.max() <= max(Mark))

    def as_bytes(self, content: Any) -> bytes:
        return base64.b64decode(content, validate=True)

    def digest(self, data: bytes) -> str:
        digest, count = hashlib.sha256(), 0
        with gzip.open(io.BytesIO(data)) as file:
            while chunk := file.read(2**20):
                digest.update(chunk)
                count += chunk.count(b"\n")
                require(file.tell() <= archives.MOST_BYTES and count <= lines.MOST_LINES + 1)
        packing.source_of(data)
        return digest.hexdigest()

    def describe(self, data: bytes) -> Message:
        language, count = (
            TileSet.of(self.fields["language"]).name,
            gzip.decompress(data).count(b"\n"),
        )
        source = packing.source_of(data)
        return Message("aside_list", language=language, source=source, count=count - 1)

    def locked(self) -> AbstractContextManager[object]:
        return list_files.changing(self.fields["language"])
