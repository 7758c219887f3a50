"""The household's practice games: listing and naming them, and carrying one to another device."""

import re
from dataclasses import replace
from typing import TypedDict

from feudbot.errors import FeudbotError
from feudbot.games.names import tidied
from feudbot.messages import Message
from feudbot.play import current, kept, savegame, storage
from feudbot.render.json.advice import Json
from feudbot.render.json.practice import ListingJson, PracticeJson, game_json, listing_json
from feudbot.rules.text import text_of
from feudbot.service import backup
from feudbot.service.backup.checking import DAMAGE, parsed, where_broken
from feudbot.service.backup.files import check_json
from feudbot.service.practice.keys import GameId, Owner, checked_id
from feudbot.service.request import Request
from feudbot.service.uploads import FileRequest
from feudbot.words import Lexicon


class Asker(Request):
    owner: Owner

    def who(self) -> str:
        return checked_id("owner", self.owner)


class OneGame(Asker):
    game: GameId

    @property
    def key(self) -> current.GameKey:
        return current.GameKey(checked_id("game", self.game), self.who())


class NewName(OneGame):
    name: str


class GameUpload(FileRequest):
    MEGABYTES = 8  # far more than a game, so that most files of all data are told apart

    owner: Owner


class GamesListJson(TypedDict):
    games: list[ListingJson]
    stored: ListingJson | None
    unreadable: list[dict[str, str | None]]


class GameFileJson(TypedDict):
    name: str
    content: Json


class OpenedGameJson(PracticeJson):
    notice: str | None


def listed(asked: Asker) -> GamesListJson:
    """Everyone's `games`, the latest first, and the `stored` one unless it has been adopted."""
    owner, (games, problems) = asked.who(), kept.listings()
    unreadable: list[dict[str, str | None]] = [{"id": g, "problem": p} for g, p in problems.items()]
    stored = None
    try:
        if (practice := current.load()) and not kept.has_copy(practice):
            saved = storage.file_named("game").stat().st_mtime
            stored = listing_json(kept.listing_of(practice, "terminal", saved), is_own=False)
    except storage.UnreadableError as error:
        unreadable.append({"id": None, "problem": error.message})
    found = [listing_json(game, kept.is_own(game.owner, owner)) for game in games]
    return {"games": found, "stored": stored, "unreadable": unreadable}


def take(asked: OneGame) -> PracticeJson:
    """Carry a game on in this browser. The one that had it loses it."""
    return game_json(kept.take(*asked.key))


def adopt(asked: Asker) -> PracticeJson:
    """Carry the stored game on in this browser. The terminal keeps its own."""
    return game_json(kept.adopt(current.loaded(), asked.who()))


def rename(asked: NewName) -> PracticeJson:
    """Give it another name."""
    name = tidied(asked.name)
    return game_json(current.change(lambda practice: replace(practice, name=name), key=asked.key))


def delete(asked: OneGame) -> GamesListJson:
    """Delete it for good, unless another browser has it. It stays in the statistics."""
    kept.delete(*asked.key)
    return listed(asked)


def as_file(asked: OneGame) -> GameFileJson:
    """The `name` and `content` of a file from which another device can carry the game on."""
    practice = current.loaded(key=asked.key)
    stem = "-".join(["feudbot", *re.findall(r"\w+", practice.name)])
    return {"name": f"{stem}.json", "content": savegame.to_json(practice)}


def from_file(asked: GameUpload) -> OpenedGameJson:
    """Carry on the game in such a file, or its copy here if that has come further."""
    owner, content = checked_id("owner", asked.owner), {}
    text = text_of(asked.data) or ""
    try:
        content = dict(parsed(text))
        check_json(content, savegame.FORMAT)
        practice = savegame.from_json(content)
    except DAMAGE as error:
        raise FeudbotError(_why_not(content, text, error)) from None
    Lexicon.load(practice.settings.language)  # a phone may not have it yet
    opened, notice = kept.adopt(practice, owner), None
    if not practice.follows(opened):
        notice = Message("game_further_here", name=opened.name)
    elif opened.id != practice.id:
        notice = Message("game_parted", name=opened.name)
    return {**game_json(opened), "notice": notice}


def _why_not(content: Json, text: str, error: Exception) -> Message:
    if content.get("kind") == backup.KIND:
        return Message("game_file_is_backup")
    if not ('"seed"' in text[:200] or {"seed", "turns"} <= {*content}):
        return Message("not_a_game_file")
    form = content.get("format")
    is_later = isinstance(form, int) and form > savegame.FORMAT
    fault = Message("file_from_later" if is_later else "file_damaged")
    return Message("game_file_unreadable", fault=fault, where=where_broken(error))
