"""Games that come from elsewhere: a backup, another browser, or an earlier release."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from feudbot.games.filed import FiledGame, Heading
from feudbot.games.sorting import are_of_one_game
from feudbot.service.history.shelf import decoded_headings, shortlisted
from feudbot.store import Documents, UnreadableError

_BEYOND_ANY_OPENING = 15  # tiles on the board


def merge_games(own: Documents, games: Sequence[FiledGame]) -> int:
    """Add checked games, and count those that brought something. A second time, none does.

    A position that is here already stays in its game, as the player may have moved it there.
    """
    headings = decoded_headings(own.headings(FiledGame), own, {})
    homes = {key: id for id, heading in headings.items() for key in heading.keys.split()}
    added = 0
    for game in games:
        found = [next(filter(None, map(homes.get, sorted(p.keys))), None) for p in game.positions]
        home = game.id if game.id in found else next(filter(None, found), None)
        if home is None and (same := _same_game(own, headings, game)):
            own.put(now := same.joined(game))
            added += 1
        else:
            pairs = zip(game.positions, found, strict=True)
            positions = tuple(position for position, id in pairs if id in (None, home))
            now, before = own.merge(replace(game, id=home or game.id, positions=positions))
            added += now != before
        homes |= {key: now.id for position in now.positions for key in position.keys}
    return added


def _same_game(own: Documents, headings: dict[str, Heading], game: FiledGame) -> FiledGame | None:
    """Two devices may each have other screenshots of one game."""
    if game.by_hand or len(game.latest.placed) < _BEYOND_ANY_OPENING:
        return None
    for id in shortlisted(headings, game.positions[-1].reading):
        with suppress(UnreadableError):
            here, outline = own.get(FiledGame, id), headings[id].outline
            is_telling = outline and outline.count >= _BEYOND_ANY_OPENING
            if here and is_telling and are_of_one_game(here.latest, game.latest):
                return here
    return None
