"""The server, the same for recording and for replaying.

feudbot is imported late, since the recorder first chooses which checkout that is.
"""

import base64
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from unittest.mock import patch

RECORDINGS = Path(__file__).resolve().parents[2] / "tests" / "released"
STORE = "feudbot.db"  # which is recorded in Base64


@contextmanager
def serving(home: Path, setting: Mapping[str, Any]) -> Iterator[str]:
    """A server on a new data folder, with the setting's clock and word lists. Gives its address."""
    from feudbot.web.server import in_background
    from feudbot.words import import_list

    now = datetime.fromisoformat(setting["now"])
    with (
        patch.dict(os.environ, FEUDBOT_HOME=str(home)),
        patch("feudbot.play.puzzles.days.now", lambda: now),
    ):
        for language, words in setting["words"].items():
            write(home, {"imported.list": "\n".join(words.split())})
            import_list(home / "imported.list", language)
        with in_background() as address:
            yield address


def as_text(file: Path) -> str:
    data = file.read_bytes()
    return (base64.b64encode(data) if file.name == STORE else data).decode()


def write(home: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(base64.b64decode(text) if name == STORE else text.encode())
