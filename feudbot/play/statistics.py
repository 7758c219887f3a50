"""Each player's record. Results are kept by game, so that none can be counted twice."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from feudbot.play import files
from feudbot.play.practice import Practice

FORMAT = 1


@dataclass(frozen=True)
class Result:
    """One player's, in one game."""

    name: str
    role: str  # see Settings.role
    won: bool
    score: int
    best_word: str
    best_score: int


@dataclass(frozen=True)
class Record:
    name: str
    role: str
    games: int
    wins: int
    mean_score: float
    best_word: str
    best_score: int


def records() -> list[Record]:
    """Those with the most games first. A named player is the same one in either seat."""
    players: dict[tuple[str, str], list[Result]] = {}
    for results in _load().values():
        for result in results:
            players.setdefault((result.name, "" if result.name else result.role), []).append(result)
    return sorted(map(_record, players.values()), key=lambda record: -record.games)


def _record(results: list[Result]) -> Record:
    best = max(results, key=lambda result: result.best_score)
    wins, mean = sum(r.won for r in results), sum(r.score for r in results) / len(results)
    return Record(
        best.name, best.role, len(results), wins, round(mean, 1), best.best_word, best.best_score
    )


def note(practice: Practice) -> None:
    """Count a game that has ended, or forget one whose last move was struck. Hold the lock."""
    if practice.is_trial:
        return
    try:
        games = _load()
    except files.UnreadableError:
        return  # the game goes on, and asking for the statistics says what is wrong
    games.pop(practice.id, None)
    if practice.ending:
        games[practice.id] = [_result(practice, player) for player in (0, 1)]
    stored = {game: [asdict(result) for result in results] for game, results in games.items()}
    files.write(_file(), {"format": FORMAT, "games": stored})


def _result(practice: Practice, player: int) -> Result:
    own = [turn.move for turn in practice.turns if turn.player == player and turn.move]
    score, word = max(((move.score, move.word) for move in own), default=(0, ""))
    name, role = practice.settings.name(player), practice.settings.role(player)
    return Result(name, role, practice.winner == player, practice.scores[player], word, score)


def reset() -> None:
    with files.locked():
        try:
            _load()
            _file().unlink(missing_ok=True)
        except files.UnreadableError:
            files.set_aside(_file())


def _file() -> Path:
    return files.file_named("statistics")


def _load() -> dict[str, list[Result]]:
    way_out = "No game is counted until the statistics are reset, which sets that file aside."
    return files.read(_file(), FORMAT, _parse, way_out) or {}


def _parse(data: dict[str, Any]) -> dict[str, list[Result]]:
    def result(stored: dict[str, Any]) -> Result:
        if any(type(stored[field.name]) is not field.type for field in fields(Result)):
            raise TypeError("not a result")
        return Result(**stored)

    return {game: list(map(result, results)) for game, results in dict(data["games"]).items()}
