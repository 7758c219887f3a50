"""Each game's newest position, among the files of a batch."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from feudbot.batch.files import newest_first
from feudbot.games.names import NamedGame, name_of
from feudbot.games.record import Shot
from feudbot.games.sorting import games_with_twins
from feudbot.review.consult import WordChoice
from feudbot.rules.reading import Reading
from feudbot.steps import finish


def latest_of_games(
    read: Iterable[tuple[Path, Reading | None]], words: WordChoice, named: Sequence[NamedGame]
) -> dict[Path, str | None]:
    """Return the newest file of each game, in the order given, with the game's name.

    One that could not be read is kept, since it may be the newest of its game.
    """
    readings = dict(read)
    shots = [Shot(str(path), reading) for path, reading in readings.items() if reading]
    names = {
        _newest(game): name_of(named, *(shot.position for shot in game))
        for game in finish(games_with_twins(shots, cache(words.whole_list)))
    }
    return {path: names.get(path) for path, seen in readings.items() if path in names or not seen}


def _newest(game: Sequence[Shot]) -> Path:
    """Go by the board, and by the files' times where a swap or a pass left it as it was."""
    tiles = len(game[-1].position.placed)
    last = [shot for shot in game if len(shot.position.placed) == tiles]
    ended = [shot for shot in last if shot.reading.game_over]
    return newest_first(Path(shot.name) for shot in ended or last)[0]
