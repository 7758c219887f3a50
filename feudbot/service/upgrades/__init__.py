"""What earlier releases stored, turned into today's documents. Nothing else knows their formats.

Releases a3ab24f and 09efedb kept JSON files in the data folder, and positions and puzzles in the
browser. A backup of format 1 holds both.
"""

import hashlib
import logging
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from feudbot import paths
from feudbot.games.filed import FiledGame
from feudbot.messages import Message
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress
from feudbot.play.puzzles.top_five import TopFive
from feudbot.play.saved_games import CurrentGame
from feudbot.play.savegame import SavedGame
from feudbot.play.statistics import GameResult
from feudbot.rules import LANGUAGES
from feudbot.service.kinds import bring_in, place_of
from feudbot.service.owners import OWNER_ID, PHONE
from feudbot.service.settings import SETTINGS_ID, HouseholdSettings
from feudbot.service.upgrades import old_positions
from feudbot.store import TERMINAL, Document, Store, StoreError, UnreadableError, database, decoded

ARCHIVE = "taken-in"  # the folder where the old files lie once the store is known to hold them
_PUZZLES: dict[str, type[Document]] = {
    "three-plays": ThreePlaysProgress,
    "free-grid": FreeGridProgress,
    "top-five": TopFive,
}
_FILE = re.compile(
    r"settings\.json|games/names\.json|practice/(statistics|game|game-aside-\w+)\.json"
    rf"|practice/games/[^/]+\.json|puzzles/({'|'.join(_PUZZLES)})/[^/]+\.json"
)
_POSITIONS, _UNDO = "advice.positions", "advice.undo"
_ENTRY = re.compile(r"puzzle\.(three-plays|par|hints|free-grid|best)\.([\w.-]{1,40})", re.ASCII)


class Unreadable(NamedTuple):
    """What would have been a document. Its bytes are kept, so that it can be named."""

    kind: type[Document]
    id: str
    body: bytes


Upgraded = Document | Unreadable


def take_in_files(files: list[Path], patience: float) -> None:
    """Merge them into the store, see that it holds them, and only then move them away.

    Merging twice changes nothing, so after a kill or a full disk the next run just begins again.
    """
    home = paths.home()
    names = {path: path.relative_to(home).as_posix() for path in files}
    found = defaultdict[str, list[Upgraded]](list)
    with database.writing(patience) as store:
        for path, name in names.items():
            with suppress(FileNotFoundError):  # another program has just taken it in
                for owner, each in from_file(name, path.read_bytes(), path.stat().st_mtime):
                    found[PHONE if paths.IN_BROWSER else owner].append(each)
        for owner, upgraded in found.items():
            for warning in take_in(store, owner, upgraded):
                logging.getLogger("feudbot.progress").warning(warning)
    with database.writing(patience) as store:
        for owner, upgraded in found.items():
            verify(store, owner, upgraded)
    for path, name in names.items():
        archived = home / ARCHIVE / name
        archived.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            path.rename(paths.unused_name(archived, "again") if archived.exists() else archived)


def take_in(store: Store, owner: str, upgraded: list[Upgraded]) -> list[str]:
    """Gives a warning for each that could not be read."""
    bring_in(store, owner, [each for each in upgraded if isinstance(each, Document)])
    warnings: list[str] = []
    for each in upgraded:
        if isinstance(each, Unreadable):
            place_of(each.kind, store, owner).put_unreadable(*each)
            warnings.append(UnreadableError(each.kind, each.id).message)
    return warnings


def verify(store: Store, owner: str, upgraded: list[Upgraded]) -> None:
    """The store holds all of it if it can be read back, and merging it once more adds nothing."""
    documents = [each for each in upgraded if isinstance(each, Document)]
    if bring_in(store, owner, documents) or store.warnings:
        raise StoreError(Message("old_data_not_stored", file=str(database.file())))


def from_backup(files: Mapping[str, Any], entries: Mapping[str, Any]) -> Iterator[Upgraded]:
    """The documents in a backup of format 1, whoever owned them."""
    for name in filter(is_old_file, files):
        for _, each in from_file(name, msgspec.json.encode(files[name]), time.time()):
            yield each
    yield from from_browser(entries)


def is_old_file(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def from_file(name: str, data: bytes, saved: float) -> Iterator[tuple[str, Upgraded]]:
    """The documents in a file, each with its owner. `name` is its path in the data folder."""
    folder, _, stem = name.removesuffix(".json").rpartition("/")
    fields = _object_in(data)
    if name == "settings.json":
        yield TERMINAL, _settings(fields, data)
    elif name == "games/names.json":
        games = old_positions.named_games(fields)
        yield from ((TERMINAL, game) for game in games or ())
        if games is None:
            yield TERMINAL, Unreadable(FiledGame, "names", data)
    elif name == "practice/statistics.json":
        yield from _results(fields, data)
    elif folder.startswith("practice"):
        owner, game = _game(stem, fields, data, saved)
        yield owner, game
        if name == "practice/game.json":
            yield owner, CurrentGame(game=game.id)
    elif kind := _PUZZLES.get(folder.removeprefix("puzzles/")):
        yield TERMINAL, _document(kind, stem, fields, data)


def is_old_entry(name: str) -> bool:
    return name in (_POSITIONS, _UNDO) or bool(_ENTRY.fullmatch(name))


def from_browser(values: Mapping[str, Any]) -> Iterator[Upgraded]:
    """The games and puzzles among the values of a browser's entries, by the entries' names."""
    if _POSITIONS in values:
        games, unread = old_positions.browser_games(values[_POSITIONS], values.get(_UNDO))
        yield from games
        if unread:
            yield Unreadable(FiledGame, "positions", msgspec.json.encode(unread))
    deals = defaultdict[str, dict[str, Any]](dict)
    for name, value in values.items():
        if found := _ENTRY.fullmatch(name):
            deals[found[2].replace(".", "-")][found[1]] = value
    for id, parts in deals.items():
        if parts.keys() & {"three-plays", "hints"}:
            yield _three_plays(id, parts)
        if "free-grid" in parts:
            yield _entry(FreeGridProgress, id, grid=parts["free-grid"])
        if "best" in parts:
            best = parts["best"]
            yield _entry(
                FreeGridProgress, id, grid=(), best=best.get("grid") if type(best) is dict else best
            )


def game_sat_at(store: Store, values: Mapping[str, Any]) -> list[Upgraded]:
    """Under a3ab24f all browsers shared one game. One that laid tiles in it gets a copy."""
    laid = values.get("play-laid")
    id = str(laid.get("stage")).partition("-")[0] if type(laid) is dict else ""
    with suppress(UnreadableError):
        if game := store.of(TERMINAL).get(SavedGame, id):
            return [game]
    return []


def _three_plays(id: str, parts: dict[str, Any]) -> Upgraded:
    """A damaged par is no reason to lose the game. A damaged count means that there were hints."""
    hints = parts.get("hints", 0)
    fields = {
        "turns": parts.get("three-plays", []),
        "hints": hints if type(hints) is int and hints >= 0 else 1,
    }
    whole = _entry(ThreePlaysProgress, id, computer=parts.get("par"), **fields)
    return whole if isinstance(whole, Document) else _entry(ThreePlaysProgress, id, **fields)


def _settings(fields: dict[str, Any], data: bytes) -> Upgraded:
    """`language` leads, since a3ab24f changed that key alone."""
    earlier = fields.get("languages")
    named = [fields.get("language"), *(earlier if type(earlier) is list else ())]
    languages = [*dict.fromkeys(code for code in named if code in LANGUAGES)]
    return _document(HouseholdSettings, SETTINGS_ID, fields | {"languages": languages}, data)


def _game(stem: str, fields: dict[str, Any], data: bytes, saved: float) -> tuple[str, Upgraded]:
    """A browser's game had its id as its file's name, and its owner under `kept`."""
    kept = fields["kept"] if type(fields.get("kept")) is dict else {}
    ids = stem, fields.get("id"), hashlib.sha256(data).hexdigest()[:8]
    game = _document(SavedGame, next(filter(None, map(_as_id, ids))), fields, data)
    if isinstance(game, SavedGame):
        if type(kept.get("saved")) in (int, float):
            saved = kept["saved"]
        game = SavedGame.of(game.practice, min(max(saved, 0), 2**32 - 1))
    return _as_id(kept.get("owner")) or TERMINAL, game


def _results(fields: dict[str, Any], data: bytes) -> Iterator[tuple[str, Upgraded]]:
    """One file held everyone's results by game, with the owner in each player's."""
    if type(fields.get("games")) is not dict:
        yield TERMINAL, Unreadable(GameResult, "statistics", data)
        return
    for id, players in fields["games"].items():
        result = {"format": fields.get("format"), "players": players}
        found = _document(GameResult, id, result, msgspec.json.encode(result))
        owner = players[0].get("owner") if isinstance(found, Document) else None
        yield _as_id(owner) or TERMINAL, found


def _as_id(value: object) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(OWNER_ID, value) else None


def _object_in(data: bytes) -> dict[str, Any]:
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return msgspec.json.decode(data, type=dict[str, Any])
    return {}


def _entry(kind: type[Document], id: str, **fields: Any) -> Upgraded:
    return _document(kind, id, {"format": 1} | fields, msgspec.json.encode(fields))


def _document(kind: type[Document], id: str, fields: dict[str, Any], data: bytes) -> Upgraded:
    try:
        return decoded(kind, id, msgspec.json.encode(fields | {"id": id}))
    except UnreadableError:
        return Unreadable(kind, id, data)
