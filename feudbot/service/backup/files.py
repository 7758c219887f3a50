"""One file in feudbot's home, as a part of a saved file."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from feudbot import paths
from feudbot.messages import Message
from feudbot.play import storage
from feudbot.service.backup.checking import DAMAGE, Outcome, parsed, require


class HomeFile(ABC):
    NAMES: ClassVar[str]  # the pattern of its path in the home. No other path is ever written

    def __init__(self, found: re.Match[str]) -> None:
        self.name, self.fields = found[0], found.groupdict()
        self.path = paths.home() / self.name
        self.is_aside = bool(self.fields.get("aside"))

    def content(self) -> Any:
        """As JSON data."""
        return parsed(self.path.read_bytes())

    @abstractmethod
    def checking(self, content: Any) -> Iterable[None]:
        """Raises one of `DAMAGE`. A long check has places to pause."""

    @abstractmethod
    def join(self, content: Any, outcome: Outcome) -> None:
        """Add checked content to what is here. A second time, it changes nothing."""


class JsonFile(HomeFile):
    """One that `play.storage` keeps, and whose contents can be joined."""

    FORMAT: ClassVar[int]

    def checking(self, content: Any) -> Iterable[None]:
        check_json(content, self.FORMAT)
        self.check(content)
        return ()

    def join(self, content: Any, outcome: Outcome) -> None:
        with storage.locked(self.name.partition("/")[0]):
            if (joined := self.joined(self._here(outcome), content, outcome)) is not None:
                storage.write(self.path, {"format": self.FORMAT} | joined)

    def _here(self, outcome: Outcome) -> Any:
        if self.path.exists():
            try:
                self.checking(content := self.content())
                return content
            except DAMAGE:
                outcome.warnings.append(moved_away(self.path))
        return {}

    @abstractmethod
    def check(self, content: Any) -> None: ...

    @abstractmethod
    def joined(self, ours: Any, theirs: Any, outcome: Outcome) -> dict[str, Any] | None:
        """None where nothing changes. `ours` is empty where there is no file."""


def check_json(content: Any, form: int) -> None:
    require(content["format"] == form)
    json.dumps(content, ensure_ascii=False).encode()  # half a surrogate pair cannot be stored


def moved_away(unreadable: Path) -> Message:
    return Message("restore_over_unreadable", file=str(storage.set_aside(unreadable)))
