"""The named games: each browser's own, and those that a new game replaced at the terminal.

A game has one owner at a time, so that nobody else sees its rack or runs its timer.
"""

import hashlib
import json
import re
import time
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.games.names import LONGEST_NAME
from feudbot.messages import Message, say
from feudbot.play import savegame, storage
from feudbot.play.practice import Practice
from feudbot.play.savegame.values import check, typed
from feudbot.play.settings import Settings

ID = "[0-9a-f]{8,24}"  # of a game, where it is the file's name, and of an owner
NOBODY = ""  # the owner of a game that was replaced
MOST_UNDER_WAY = 20  # for each browser
MOST_ENDED = 100  # for each owner: the oldest then go


class GoneError(FeudbotError):
    """The game has been deleted, or another device has it."""


class KeptGame(NamedTuple):
    practice: Practice
    owner: str


@dataclass(frozen=True)
class Listing:
    """What anyone may know of a game. It is read without replaying the game."""

    id: str
    name: str
    owner: str
    saved: float  # seconds since 1970
    settings: Settings
    scores: tuple[int, ...]
    moves: int
    is_over: bool

    @property
    def has_ended(self) -> bool:
        return self.is_over or self.owner == NOBODY


def is_own(owner: str, asker: str) -> bool:
    """The phone app's folder is one browser's, whoever played the games restored to it."""
    return owner == asker or paths.IN_BROWSER


def listing_of(practice: Practice, owner: str, saved: float) -> Listing:
    standing = practice.scores, len(practice.moves), bool(practice.ending)
    return Listing(practice.id, practice.name, owner, saved, practice.settings, *standing)


def listings() -> tuple[list[Listing], dict[str, str]]:
    """The latest first, and by id what is wrong with each that cannot be read."""
    found, problems = [], {}
    for path in sorted(_folder().glob("*.json")):
        try:
            found += [_read(path, _listing_from)] if re.fullmatch(ID, path.stem) else []
        except storage.UnreadableError as error:
            problems[path.stem] = error.message
    return sorted(filter(None, found), key=lambda game: -game.saved), problems


def load(game: str) -> KeptGame | None:
    found: KeptGame | None = _read(_file(game), from_json) if re.fullmatch(ID, game) else None
    return found


def loaded(game: str, owner: str | None = None) -> KeptGame:
    """With an `owner`, only if the game is theirs."""
    if (found := load(game)) is None:
        raise GoneError(Message("game_deleted"))
    if owner is not None and not is_own(found.owner, owner):
        raise GoneError(Message("game_taken", name=found.practice.name))
    return found


def find(text: str) -> KeptGame:
    """By its name or its id."""
    wanted = " ".join(text.split()).casefold()
    found = [game.id for game in listings()[0] if wanted in (game.id, game.name.casefold())]
    if len(found) != 1:
        raise FeudbotError(
            Message("games_alike" if found else "no_such_game", name=text, ids=found)
        )
    return loaded(found[0])


def save(practice: Practice, owner: str, saved: float | None = None) -> None:
    """Hold the lock."""
    listing = listing_of(practice, owner, saved or time.time())
    about = {"owner": owner, "saved": listing.saved, "scores": list(listing.scores)}
    about |= {"moves": listing.moves, "over": listing.is_over}
    storage.write(_file(practice.id), savegame.to_json(practice) | {"kept": about})


def start(practice: Practice, owner: str) -> Practice:
    """A new game. A second request for the same one gives the first."""
    with storage.locked():
        if load(practice.id):
            return loaded(practice.id, owner).practice
        return _given(practice, owner)


def take(game: str, owner: str) -> Practice:
    """Carry it on here. Whoever had it is told so at their next step."""
    with storage.locked():
        return _given(loaded(game).practice, owner)


def adopt(practice: Practice, owner: str) -> Practice:
    """A game from a file or the terminal, or its copy here if that has come further."""
    with storage.locked():
        copy, known = placed(practice)
        if copy.id != practice.id and not known:
            copy = _named_apart(copy, listings()[0])
        return _given(copy, owner)


def keep_replaced(practice: Practice) -> Practice | None:
    """Hold the lock. None where it has no move of a person's, and so nothing to analyse."""
    if all(practice.settings.is_computer(turn.player) for turn in practice.moves):
        return None
    practice, known = placed(practice, spare_owned=True)
    return practice if known and known.owner else _given(practice, NOBODY)


def placed(practice: Practice, spare_owned: bool = False) -> tuple[Practice, KeptGame | None]:
    """The game as it is to be kept, and what is there now. Two that have parted ways both stay."""
    while True:
        try:
            known = load(practice.id)
            is_free = known is None and re.fullmatch(ID, practice.id)
        except storage.UnreadableError:
            known, is_free = None, False
        if is_free:
            return practice, None
        if known and known.practice.follows(practice):
            return known.practice, known
        if known and practice.follows(known.practice) and not (spare_owned and known.owner):
            return replace(practice, name=known.practice.name), known
        practice = replace(practice, id=_another_id(practice))


def has_copy(practice: Practice) -> bool:
    """Whether it is kept here already, at this stage or a later one."""
    copy, known = placed(practice)
    return known is not None and copy is known.practice


def delete(game: str, owner: str) -> None:
    """One's own, one that was replaced, or one that cannot be read."""
    with storage.locked():
        try:
            known = load(game)
        except storage.UnreadableError:
            remove(game)
            return
        if known:
            loaded(game, owner if known.owner else NOBODY)
            remove(game)


def remove(game: str) -> None:
    _file(game).unlink(missing_ok=True)


def named(practice: Practice, others: list[Listing]) -> Practice:
    """Without a name of its own, it gets a number that no other game has."""
    taken = {game.name for game in others}
    names = (say("game_numbered", number=number) for number in count(len(others) + 1))
    return (
        practice
        if practice.name
        else replace(practice, name=next(n for n in names if n not in taken))
    )


def _named_apart(practice: Practice, others: list[Listing]) -> Practice:
    taken = {game.name for game in others}
    if practice.name not in taken:
        return practice
    endings = (f" ({number})" for number in count(2))
    names = (practice.name[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return replace(practice, name=next(name for name in names if name not in taken))


def from_json(data: dict[str, Any]) -> KeptGame:
    return KeptGame(savegame.from_json(data), _listing_from(data).owner)


def _given(practice: Practice, owner: str) -> Practice:
    everyones = listings()[0]
    own = [game for game in everyones if game.owner == owner]
    is_added = owner and not practice.ending and all(game.id != practice.id for game in own)
    if is_added and sum(not game.has_ended for game in own) >= MOST_UNDER_WAY:
        raise FeudbotError(Message("too_many_games", most=MOST_UNDER_WAY))
    save(practice := named(practice, everyones), owner)
    for old in [game for game in own if game.has_ended and game.id != practice.id][MOST_ENDED:]:
        remove(old.id)
    return practice


def _another_id(practice: Practice) -> str:
    """The same each time, so that bringing a game twice makes no third."""
    turns = [[turn.kind, turn.move and turn.move.placements] for turn in practice.turns]
    return hashlib.sha256(json.dumps([practice.id, turns]).encode()).hexdigest()[:16]


def _listing_from(data: dict[str, Any]) -> Listing:
    about, settings = data["kept"], Settings.from_dict(data["settings"])
    first, second = (typed(score, int) for score in about["scores"])
    who = typed(data["id"], str), typed(data["name"], str), typed(about["owner"], str)
    standing = (first, second), typed(about["moves"], int), typed(about["over"], bool)
    check(0 <= about["saved"] < 2**32)
    return Listing(*who, about["saved"], settings, *standing)


def _read(path: Path, parse: Any) -> Any:
    """A copy under another file name is the game of that name."""

    def as_named(data: dict[str, Any]) -> Any:
        return parse(data | {"id": path.stem})

    return storage.read(path, savegame.FORMAT, as_named, "kept_game_unreadable")


def _folder() -> Path:
    return paths.home() / "practice" / "games"


def _file(game: str) -> Path:
    return _folder() / f"{game}.json"
