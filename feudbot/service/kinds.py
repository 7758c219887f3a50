"""The kinds of document that players keep, and bringing such documents to an owner."""

from collections import Counter
from collections.abc import Sequence

from feudbot.coach.cards import Card
from feudbot.coach.studied import StudiedGame
from feudbot.games.filed import FiledGame
from feudbot.messages import Message
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress
from feudbot.play.puzzles.top_five import TopFive
from feudbot.play.saved_games import CurrentGame, give_names
from feudbot.play.savegame import SavedGame
from feudbot.play.statistics import GameResult
from feudbot.review.verdicts import Verdicts
from feudbot.service.history.merging import merge_games
from feudbot.service.settings import HouseholdSettings
from feudbot.store import HOUSEHOLD, TERMINAL, Document, Documents, Store

OWN_KINDS: tuple[type[Document], ...] = (
    SavedGame,
    CurrentGame,
    GameResult,
    ThreePlaysProgress,
    FreeGridProgress,
    FiledGame,
    Verdicts,
    Card,
    StudiedGame,
)
HOUSEHOLD_KINDS: tuple[type[Document], ...] = TopFive, HouseholdSettings
KINDS = OWN_KINDS + HOUSEHOLD_KINDS


def place_of(kind: type[Document], store: Store, owner: str) -> Documents:
    return store.of(owner if kind in OWN_KINDS else HOUSEHOLD)


def bring_in(store: Store, owner: str, documents: Sequence[Document]) -> list[str]:
    """Merge checked documents with the owner's, and say what that added."""
    added = Counter[str]()
    if games := [document for document in documents if isinstance(document, FiledGame)]:
        added[FiledGame.KIND] = merge_games(store.of(owner), games)
    filed = store.of(owner).headings(FiledGame)
    for document in documents:
        if isinstance(document, FiledGame):
            continue
        if isinstance(document, CurrentGame) and owner != TERMINAL:
            continue
        if (
            isinstance(document, Verdicts) and document.id not in filed
        ):  # its game has joined another
            continue
        now, before = place_of(type(document), store, owner).merge(document)
        if now != before and not isinstance(document, CurrentGame | Verdicts):
            added[document.KIND] += 1
    if added[SavedGame.KIND]:
        give_names(store.of(owner))
    return [Message(f"restored_{kind}", count=count) for kind, count in added.items() if count]
