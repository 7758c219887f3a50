"""Codes by which one owner's documents reach another browser. No code tells the owner's id."""

import re
import secrets
import time
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledGame
from feudbot.messages import Message
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress
from feudbot.play.savegame import SavedGame
from feudbot.service import storage
from feudbot.service.kinds import OWN_KINDS, bring_in
from feudbot.service.owners import OwnerId, label_of
from feudbot.service.request import Request
from feudbot.steps import Steps, paced
from feudbot.store import HOUSEHOLD, TERMINAL, Document, Store, UnreadableError, decoded

MINUTES = 15  # for which a code can be used
_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without those that look alike
_LENGTH = 10


class Transfer(Document, frozen=True, kw_only=True):
    """Its id is the code. It is in no backup."""

    KIND = "transfer"

    giver: str
    expires: float
    moves: bool  # the giver has lost its id, so nothing is left behind
    taker: str | None = None  # who may ask again, as an answer can be lost


class Giver(Request):
    owner: OwnerId


class Taker(Giver):
    code: Annotated[str, Meta(max_length=40)]


class TransferCode(Struct):
    code: str
    minutes: int


class Arrival(Struct):
    added: list[str]
    warnings: list[str]


@dataclass(frozen=True)
class OwnerSummary:
    owner: str  # its label
    games: list[str]  # their names, the latest first
    wordfeud_games: int
    puzzles: int
    saved: float | None  # when a game was last played


def offer(asked: Giver) -> TransferCode:
    """A code that gives one other browser a copy of this owner's games, results and puzzles."""
    with storage.writing() as store:
        return _new_code(store, asked.owner, moves=False)


def accept(asked: Taker) -> Steps[Arrival]:
    """Use a code. What it brings is merged with the owner's own, as in a restore."""
    return paced(_accepting(re.sub(r"[\s-]", "", asked.code).upper(), asked.owner))


def summaries() -> list[OwnerSummary]:
    """For the terminal alone: what each owner has."""
    with storage.reading() as store:
        return [_summary(store, owner) for owner in store.owners()]


def recovery_code(label: str) -> TransferCode:
    """For the terminal alone. It moves a browser's documents, and copies the terminal's."""
    with storage.writing() as store:
        owners = {label_of(owner): owner for owner in store.owners()}
        if (owner := owners.get(label.strip().lower())) is None:
            raise FeudbotError(Message("no_such_owner", name=label))
        return _new_code(store, owner, moves=owner != TERMINAL)


def _summary(store: Store, owner: str) -> OwnerSummary:
    own = store.of(owner)
    games = sorted(own.listed(SavedGame)[0], key=lambda game: -game.standing.saved)
    puzzles = len(own.bodies(ThreePlaysProgress)) + len(own.bodies(FreeGridProgress))
    saved = games[0].standing.saved if games else None
    names, filed = [game.name or game.id for game in games], len(own.headings(FiledGame))
    return OwnerSummary(label_of(owner), names, filed, puzzles, saved)


def _new_code(store: Store, giver: str, *, moves: bool) -> TransferCode:
    household, code = store.of(HOUSEHOLD), "".join(secrets.choice(_SIGNS) for _ in range(_LENGTH))
    for old in household.listed(Transfer)[0]:
        if old.expires < time.time():
            household.delete(Transfer, old.id)
    household.put(Transfer(id=code, giver=giver, expires=time.time() + MINUTES * 60, moves=moves))
    return TransferCode(f"{code[: _LENGTH // 2]}-{code[_LENGTH // 2 :]}", MINUTES)


def _valid(store: Store, code: str, taker: str) -> Transfer:
    transfer = store.of(HOUSEHOLD).get(Transfer, code)
    if transfer is None or transfer.expires < time.time() or transfer.taker not in (None, taker):
        raise FeudbotError(Message("transfer_unknown", minutes=MINUTES))
    if transfer.giver == taker:
        raise FeudbotError(Message("transfer_to_self"))
    return transfer


def _accepting(code: str, taker: str) -> Steps[Arrival]:
    """The documents are checked before the store is locked, as replaying many games is slow."""
    with storage.reading() as store:
        giver = _valid(store, code, taker).giver
        bodies = {kind: store.of(giver).bodies(kind) for kind in OWN_KINDS}
    documents, unread = [], []
    for kind, found in bodies.items():
        for id, body in found.items():
            try:
                documents.append(decoded(kind, id, body))
            except UnreadableError as error:
                unread.append(error.message)
            yield None
    with storage.writing() as store:
        transfer = _valid(store, code, taker)
        store.of(HOUSEHOLD).put(replace(transfer, taker=taker))
        added = bring_in(store, taker, documents)
        # What has changed meanwhile is not what was brought over, and so it stays.
        if transfer.moves and bodies == {kind: store.of(giver).bodies(kind) for kind in OWN_KINDS}:
            for document in documents:
                store.of(giver).delete(type(document), document.id)
        return Arrival(added, unread + store.warnings)
