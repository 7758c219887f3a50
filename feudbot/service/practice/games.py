"""An owner's practice games: listing and naming them, and carrying one to another device."""

import re
from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct

from feudbot.coach.studied import source_of
from feudbot.errors import FeudbotError
from feudbot.games.names import tidied
from feudbot.messages import Message
from feudbot.play import saved_games
from feudbot.play.savegame import GameId, SavedGame
from feudbot.render.json.practice import Listing, PracticeJson, game_json, listing_of
from feudbot.service import backup, storage
from feudbot.service.coach.cards import WithCards, delete_of_game
from feudbot.service.json_files import BrokenJsonError, json_in
from feudbot.service.owners import OwnerId, TerminalByDefault, Whose, label_of
from feudbot.service.practice import saving
from feudbot.service.practice.saving import GameKey
from feudbot.service.uploads import FileRequest
from feudbot.store import TERMINAL, Store, UnreadableError, decoded
from feudbot.words import Lexicon


class OneGame(Whose):
    game: GameId

    @property
    def key(self) -> GameKey:
        return GameKey(self.who, self.game)


class NewName(OneGame):
    name: str


class PracticeToDelete(OneGame):
    cards: WithCards = False


class GameUpload(FileRequest, TerminalByDefault):
    MEGABYTES = 8  # far more than a game, so that most files of all data are told apart

    owner: OwnerId | None = None


class UnreadGame(Struct):
    id: str
    problem: str


class GameList(Struct):
    games: list[Listing]
    unreadable: list[UnreadGame]


class GameFile(Struct):
    name: str
    content: dict[str, Any]


class OpenedGameJson(PracticeJson):
    notice: str | None


def listed(asked: Whose) -> GameList:
    """The owner's `games`, the latest first."""
    with storage.reading() as store:
        return _listed(store, [asked.who], asked.who)


def everyones() -> GameList:
    """For the terminal alone: every owner's games, but for its own current one."""
    with storage.reading() as store:
        found = _listed(store, store.owners(), TERMINAL)
    return GameList([g for g in found.games if g.replaced or not g.own], found.unreadable)


def find(text: str) -> str:
    """The id of the terminal's game that has this name or id."""
    wanted = " ".join(text.split()).casefold()
    with storage.reading() as store:
        if wanted in store.of(TERMINAL).bodies(SavedGame):  # it may be one that cannot be read
            return wanted
        games = _listed(store, store.owners(), TERMINAL).games
    found = [game for game in games if wanted in (game.id, game.name.casefold())]
    if len(own := [game.id for game in found if game.own]) == 1:
        return own[0]
    if found and not own:
        raise FeudbotError(Message("game_of_a_browser", name=text, owner=found[0].owner))
    raise FeudbotError(Message("games_alike" if own else "no_such_game", name=text, ids=own))


def rename(asked: NewName) -> PracticeJson:
    """Give it another name."""
    name = tidied(asked.name)
    return game_json(saving.change(asked.key, lambda practice: replace(practice, name=name)))


def delete(asked: PracticeToDelete) -> GameList:
    """Delete it for good. It stays in the statistics."""
    with storage.writing() as store:
        store.of(asked.who).delete(SavedGame, asked.game)
        if asked.cards:
            delete_of_game(store.of(asked.who), source_of(asked.game, is_practice=True))
    return listed(asked)


def as_file(asked: OneGame) -> GameFile:
    """The `name` and `content` of a file from which another device can carry the game on."""
    practice = saving.loaded(asked.key)
    stem = "-".join(["feudbot", *re.findall(r"\w+", practice.name)])
    return GameFile(f"{stem}.json", msgspec.to_builtins(SavedGame.of(practice)))


def from_file(asked: GameUpload) -> OpenedGameJson:
    """Carry on the game in such a file, or its copy here if that has come further."""
    theirs = SavedGame.of(_game_in(asked.data).practice)
    Lexicon.load(theirs.settings.language)  # a phone may not have it yet
    with storage.writing() as store:
        own = store.of(asked.who)
        opened, _ = own.merge(theirs)
        opened = saved_games.give_names(own).get(opened.id, opened)
    notice = None
    if not theirs.practice.follows(opened.practice):
        notice = Message("game_further_here", name=opened.name)
    elif opened.id != theirs.id:
        notice = Message("game_parted", name=opened.name)
    return {**game_json(opened.practice), "notice": notice}


def _listed(store: Store, owners: list[str], asker: str) -> GameList:
    games, unreadable = [], []
    current = saved_games.current_id(store.of(TERMINAL))
    for owner in owners:
        found, problems = store.of(owner).listed(SavedGame)
        for game in found:
            replaced = owner == TERMINAL and game.id != current
            games.append(listing_of(game, label_of(owner), own=owner == asker, replaced=replaced))
        unreadable += [UnreadGame(id, problem) for id, problem in problems.items()]
    return GameList(sorted(games, key=lambda game: -game.saved), unreadable)


def _game_in(data: bytes) -> SavedGame:
    try:
        content = json_in(data)
    except BrokenJsonError as error:
        if '"seed"' not in error.start:
            raise FeudbotError(Message("not_a_game_file")) from None
        raise _unreadable("file_damaged", error.where) from None
    if content.get("kind") == backup.KIND:
        raise FeudbotError(Message("game_file_is_backup"))
    if not {"seed", "turns"} <= content.keys():
        raise FeudbotError(Message("not_a_game_file"))
    try:
        return decoded(SavedGame, str(content.get("id")), msgspec.json.encode(content))
    except UnreadableError as error:
        raise _unreadable("file_from_later" if error.is_later else "file_damaged") from None


def _unreadable(fault: str, where: str = "") -> FeudbotError:
    return FeudbotError(Message("game_file_unreadable", fault=Message(fault), where=where))
