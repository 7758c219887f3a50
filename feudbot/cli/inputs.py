"""Where a command's position comes from: a file, a folder, standard input or the clipboard."""

import glob
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.batch.files import newest_first, pictures_in, read_file, read_stream
from feudbot.batch.folders import gather, skipped_folders, with_subfolders
from feudbot.cli import output
from feudbot.errors import FeudbotError, NoBoardError
from feudbot.messages import Message, say
from feudbot.render.text import one_line
from feudbot.rules.reading import Reading
from feudbot.service import settings
from feudbot.vision import looks_like_picture

if TYPE_CHECKING:
    from feudbot.review.consult import WordChoice
    from feudbot.review.reading import Overrides
    from feudbot.service.history.advising import AdviceRun

OPTIONS = ("files", "paste", "language", "rack", "fixes", "scores", "passes")  # of `load`
MOST_TRIED = 20  # of a folder's newest pictures, in the search for a screenshot
_MOST_NAMED = 20  # skipped folders


@dataclass(frozen=True)
class Input:
    """An input is a position as it was read, and what it was read from."""

    as_read: Reading  # a screenshot's has none of the overrides but the language
    overrides: "Overrides"
    data: bytes
    path: Path | None  # None for standard input and the clipboard

    @cached_property
    def reading(self) -> Reading:
        from feudbot.review.reading import overridden

        is_picture = looks_like_picture(self.data)
        return overridden(self.as_read, self.overrides) if is_picture else self.as_read

    @property
    def is_corrected(self) -> bool:
        return bool(self.overrides.fixes) or self.overrides.rack is not None

    def prepared(self, words: "WordChoice", has_history: bool) -> "AdviceRun":
        """Get ready to advise on it, which files a screenshot in its game."""
        from feudbot.service.history import advising

        if not (has_history and advising.is_from_a_game(self.data)):
            return advising.AdviceRun(self.reading, words)
        name = self.path.name if self.path else ""
        return advising.prepared(self.as_read, self.data, name, self.overrides, words)


def read_input(data: bytes, path: Path | None, overrides: "Overrides") -> Input:
    from feudbot.review.reading import Overrides

    at_once = Overrides(overrides.language) if looks_like_picture(data) else overrides
    return Input(settings.read_remembering(data, at_once), overrides, data, path)


def load(files: Sequence[str], paste: bool = False, **corrections: Any) -> Input:
    """Read the file that is named, or the newest of several. `corrections` are `Overrides`."""
    if paste == bool(files):
        raise click.UsageError(say("usage_file_or_paste"))
    from feudbot.review.reading import Overrides

    overrides = Overrides(**corrections)

    def read(data: bytes, path: Path | None = None) -> Input:
        return read_input(data, path, overrides)

    if paste:
        from feudbot.cli.clipboard import pasted

        return read(*pasted())
    if list(files) == ["-"]:
        return read(_standard_input())
    if len(paths := expand(files)) == 1 and not paths[0].is_dir():
        return read(read_file(paths[0]), paths[0])
    return _newest(paths, read)


def expand(names: Iterable[str]) -> list[Path]:
    """Expand `~` and patterns such as `*.png`, which Windows' shells leave to the program."""
    paths = []
    for name in names:
        if os.path.lexists(name):
            paths.append(Path(name))
        else:
            pattern = os.path.expanduser(name)  # noqa: PTH111 (pathlib's raises on ~stranger)
            matches = sorted(glob.glob(pattern))  # noqa: PTH207 (pathlib's needs a root)
            paths.extend(map(Path, matches or [pattern]))
    return paths


def gathered(
    names: Iterable[str],
    in_folder: Callable[[Path], list[Path]],
    recursive: bool,
    unwanted: Path | None = None,
) -> list[Path]:
    """Return the files that the names stand for, and warn of any subfolder that is skipped."""
    paths = expand(names)
    if recursive:
        paths = list(with_subfolders(paths))
    if skipped := [str(folder) for folder in skipped_folders(paths, unwanted)]:
        named = [*skipped[:_MOST_NAMED], "…"] if len(skipped) > _MOST_NAMED else skipped
        code = "folders_unreadable" if recursive else "folders_skipped"
        output.warn(Message(code, count=len(skipped), folders=[one_line(x) for x in named]))
    return gather(paths, in_folder)


def _newest(paths: list[Path], read: Callable[[bytes, Path], Input]) -> Input:
    """The newest file with a board in it. The note says which, as it may not be the one meant."""
    files = [file for path in paths for file in (pictures_in(path) if path.is_dir() else [path])]
    if not files:
        raise FeudbotError(Message("folder_has_no_picture", folder=str(paths[0])))
    for skipped, path in enumerate(newest_first(files)[:MOST_TRIED]):
        try:
            found = read(read_file(path), path)
        except NoBoardError:
            continue
        except FeudbotError as error:
            raise FeudbotError(Message("about_file", file=path.name, what=error.message)) from None
        note = Message(
            "newest_with_board" if skipped else "newest_screenshot",
            file=path.name,
            age=_age(path),
            skipped=skipped,
        )
        return replace(found, as_read=replace(found.as_read, notes=(note, *found.as_read.notes)))
    raise FeudbotError(Message("folder_has_no_board", count=min(len(files), MOST_TRIED)))


def _age(path: Path) -> Message:
    seconds = max(0, time.time() - path.stat().st_mtime)
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= length:
            return Message(f"age_{unit}", count=int(seconds // length))
    return Message("age_seconds", count=int(seconds))


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise FeudbotError(Message("stdin_closed"))
    if sys.stdin.isatty():
        output.warn(Message("stdin_prompt_windows" if sys.platform == "win32" else "stdin_prompt"))
    return read_stream(sys.stdin.buffer)
