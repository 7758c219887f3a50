"""My progress over all my games, filed and practised."""

from typing import Annotated

from msgspec import Meta, Struct

from feudbot.coach.progress import progress_of, records_of
from feudbot.render.json.progress import ProgressJson, progress_json
from feudbot.rules import TileSet
from feudbot.service.coach.studying import StoredGame, Studies, study_steps
from feudbot.service.owners import Whose
from feudbot.steps import Steps


class WhichGames(Whose):
    language: Annotated[str | None, Meta(description="Only the games in this language.")] = None

    def wants(self, language: str) -> bool:
        return self.language is None or TileSet.of(self.language).language == language


class Studied(Struct):
    waiting: int  # games that still have turns to judge
    judged: bool  # whether this call judged a turn


def progress(asked: WhichGames) -> ProgressJson:
    """The figures for my unaided turns. They leave out what `waiting` games have yet to give."""
    studies = Studies(asked.who)
    games = [game for game in studies.counted() if asked.wants(game.language)]
    records = records_of((game.name, game.result) for game in games)
    return progress_json(progress_of(games), records, len(_waiting(asked, studies)))


def prepare(asked: WhichGames) -> Steps[Studied]:
    """Judge one more of my turns, in the latest game that has any left."""
    waiting = _waiting(asked, Studies(asked.who))

    def steps() -> Steps[Studied]:
        if not waiting:
            return Studied(0, False)
        judged = yield from study_steps(asked.who, waiting[0])
        return Studied(len(_waiting(asked, Studies(asked.who))), judged)

    return steps()


def _waiting(asked: WhichGames, studies: Studies) -> list[StoredGame]:
    if asked.language is not None:
        TileSet.of(asked.language)  # which refuses a bad one even if there are no games
    return [game for game in studies.waiting if asked.wants(game.language)]
