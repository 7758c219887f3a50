"""One owner's practice games in the store: saving and naming them, and which is current."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from feudbot.games.names import LONGEST_NAME
from feudbot.messages import say
from feudbot.play import statistics
from feudbot.play.practice import Practice
from feudbot.play.savegame import GameId, SavedGame
from feudbot.store import BRANCH, TERMINAL, Document, Documents


class CurrentGame(Document, frozen=True, kw_only=True):
    """The game that `feudbot play` goes on with. A browser's tabs each know their own."""

    KIND = "current_game"

    id: str = "current"
    game: GameId


def current_id(documents: Documents) -> str | None:
    found, _ = documents.listed(CurrentGame)
    return found[0].game if found else None


def save(documents: Documents, practice: Practice, before: Practice | None = None) -> None:
    """Store a game that has changed, with its result if it has just ended."""
    documents.put(SavedGame.of(practice))
    if before and before.ending and not practice.ending:  # its last move was struck
        statistics.take_back(documents, before)
    if practice.ending and not (before and before.ending):
        statistics.count(documents, practice)


def make_current(documents: Documents, game: str) -> SavedGame | None:
    """Gives the game that was current, which now has a name.

    That game is dropped if no person has moved in it, as there is nothing to come back to.
    """
    old = current_id(documents)
    documents.put(CurrentGame(game=game))
    games, _ = documents.listed(SavedGame)
    replaced = next((saved for saved in games if saved.id == old != game), None)
    if replaced is None:
        return None
    settings = replaced.settings
    if not replaced.name and all(settings.is_computer(t.player) for t in replaced.turns if t.move):
        documents.delete(SavedGame, replaced.id)
        return None
    return give_names(documents).get(replaced.id, replaced)


def give_names(documents: Documents) -> dict[str, SavedGame]:
    """Number the games that have no name, and tell a branch from its original. Gives them by id.

    The terminal's current game needs no name.
    """
    games, _ = documents.listed(SavedGame)
    current = current_id(documents) if documents.owner == TERMINAL else None
    taken, renamed = {game.name for game in games}, {}
    for game in games:
        if not game.name and game.id != current:
            names = _numbered(sum(bool(other.name) for other in games) + 1)
        elif game.name and _has_its_originals_name(game, games):
            names = _variants(game.name)
        else:
            continue
        renamed[game.id] = replace(game, name=next(name for name in names if name not in taken))
        documents.put(renamed[game.id])
        taken.add(renamed[game.id].name)
    return renamed


def _has_its_originals_name(game: SavedGame, games: list[SavedGame]) -> bool:
    stem, is_branch, _ = game.id.partition(BRANCH)
    return bool(is_branch) and any(
        other.name == game.name and other.id < game.id and other.id.startswith(stem)
        for other in games
    )


def _numbered(first: int) -> Iterator[str]:
    return (say("game_numbered", number=number) for number in count(first))


def _variants(name: str) -> Iterator[str]:
    endings = (f" ({number})" for number in count(2))
    return (name[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
