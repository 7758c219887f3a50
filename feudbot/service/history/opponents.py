"""Rating the opponent of a filed game, by this game and by earlier ones of the same name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledGame
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.games.record import Shot
from feudbot.service.history.filing import Filing, lexicon_of
from feudbot.service.history.shelf import Shelf
from feudbot.steps import finish
from feudbot.strategy.opponent.model import Opponent, of_level
from feudbot.strategy.opponent.rating import MOST_PLAYS, Play, rate_opponent
from feudbot.words import Lexicon

_MOST_EARLIER = 5  # games that are opened


def opponent_in(owner: str, place: Filing) -> Opponent | None:
    """What the player has said stands. None leaves it to the position alone."""
    game = place.game
    if game.opponent:
        return of_level(game.opponent)
    shots, lexicon = game.shots[: place.index + 1], lexicon_of(game)
    plays = _their_plays(shots, lexicon)
    for earlier in _earlier_games(owner, game):
        if len(plays) >= MOST_PLAYS:
            break
        plays = _their_plays(earlier.shots, lexicon) + plays
    return rate_opponent(plays, lexicon, shots[0].position) if plays else None


def opponent_at(owner: str, position: str) -> Opponent | None:
    """The same by a position's id. The advice does not depend on the store."""
    with suppress(FeudbotError, OSError):
        return opponent_in(owner, Filing(Shelf(owner).game_with(position), position))
    return None


def _their_plays(shots: Sequence[Shot], lexicon: Lexicon) -> list[Play]:
    turns = finish(reconstruction_steps(shots, lexicon)).turns
    return [
        (t.position, t.move) for t in turns if t.player == "opponent" and t.move and t.move.word
    ]


def _earlier_games(owner: str, game: FiledGame) -> Iterator[FiledGame]:
    """Yield the latest first. A player can be far better in one language than in another."""
    if not game.name:
        return
    with suppress(FeudbotError, OSError):
        shelf, wanted = Shelf(owner), (game.name.casefold(), game.latest.language)
        ids = [
            id
            for id, heading in shelf.headings.items()
            if id != game.id and ((heading.name or "").casefold(), heading.language) == wanted
        ]
        yield from filter(None, map(shelf.readable, ids[:_MOST_EARLIER]))
