"""The app's other dictionaries, and which one the player has chosen for a language."""

import json
from pathlib import Path

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import TileSet

FORMAT = 1
STANDARD = "standard"  # the imported list if there is one, and else the bundled one
OTHER_DICTIONARIES = {"us": "en", "strict": "sv"}  # each is NAME.gz in its language's folder


def dictionaries_of(language: str) -> tuple[str, ...]:
    code = TileSet.of(language).language
    return STANDARD, *(name for name, of in OTHER_DICTIONARIES.items() if of == code)


def dictionary_in_use(language: str) -> str:
    names, path = dictionaries_of(language), _file(language)
    if len(names) == 1:
        return STANDARD
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT and stored["dictionary"] in names:
            return str(stored["dictionary"])
    except (FileNotFoundError, NotADirectoryError):
        return STANDARD
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        pass
    raise FeudbotError(Message("dictionary_unreadable", file=str(path), language=language))


def check_dictionary(language: str, name: str) -> None:
    if name not in (names := dictionaries_of(language)):
        tiles = TileSet.of(language)
        raise FeudbotError(
            Message("no_such_dictionary", name=f"{name!r:.40}", language=tiles.name, names=names)
        )


def use_dictionary(language: str, name: str) -> None:
    """An imported list is kept meanwhile, and own words hold in every dictionary."""
    check_dictionary(language, name)
    if name == STANDARD:
        _file(language).unlink(missing_ok=True)
    else:
        paths.write_atomically(_file(language), file_of_choice(name))


def file_of_choice(name: str) -> bytes:
    return f"{json.dumps({'format': FORMAT, 'dictionary': name})}\n".encode()


def _file(language: str) -> Path:
    return paths.home() / "words" / TileSet.of(language).language / "dictionary.json"
