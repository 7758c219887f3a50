"""Each player's record. Results are kept by game, so that none can be counted twice."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from feudbot.play import storage
from feudbot.play.practice import Practice

FORMAT = 1


@dataclass(frozen=True)
class GameResult:
    """One player's, in one game."""

    name: str
    role: str  # see Settings.role
    won: bool
    score: int
    best_word: str
    best_score: int


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    role: str
    games: int
    wins: int
    mean_score: float
    best_word: str
    best_score: int


def records() -> list[PlayerRecord]:
    """Those with the most games first. A named player is the same one in either seat."""
    players: dict[tuple[str, str], list[GameResult]] = {}
    for results in _load().values():
        for result in results:
            players.setdefault((result.name, "" if result.name else result.role), []).append(result)
    return sorted(map(_record, players.values()), key=lambda record: -record.games)


def _record(results: list[GameResult]) -> PlayerRecord:
    best = max(results, key=lambda result: result.best_score)
    wins, mean = sum(r.won for r in results), sum(r.score for r in results) / len(results)
    return PlayerRecord(
        best.name, best.role, len(results), wins, round(mean, 1), best.best_word, best.best_score
    )


def note(practice: Practice) -> None:
    """Count a game that has ended, or forget one whose last move was struck. Hold the lock."""
    if practice.is_trial:
        return
    try:
        games = _load()
    except storage.UnreadableError:
        return  # the game goes on, and asking for the statistics says what is wrong
    games.pop(practice.id, None)
    if practice.ending:
        games[practice.id] = [_result(practice, player) for player in (0, 1)]
    stored = {game: [asdict(result) for result in results] for game, results in games.items()}
    storage.write(_file(), {"format": FORMAT, "games": stored})


def _result(practice: Practice, player: int) -> GameResult:
    own = [turn.move for turn in practice.turns if turn.player == player and turn.move]
    score, word = max(((move.score, move.word) for move in own), default=(0, ""))
    name, role = practice.settings.name(player), practice.settings.role(player)
    return GameResult(name, role, practice.winner == player, practice.scores[player], word, score)


def reset() -> None:
    with storage.locked():
        try:
            _load()
            _file().unlink(missing_ok=True)
        except storage.UnreadableError:
            storage.set_aside(_file())


def _file() -> Path:
    return storage.file_named("statistics")


def _load() -> dict[str, list[GameResult]]:
    return storage.read(_file(), FORMAT, parse, "statistics_unreadable") or {}


def parse(data: dict[str, Any]) -> dict[str, list[GameResult]]:
    def result(stored: dict[str, Any]) -> GameResult:
        if any(type(stored[field.name]) is not field.type for field in fields(GameResult)):
            raise TypeError("not a result")
        return GameResult(**stored)

    return {game: list(map(result, results)) for game, results in dict(data["games"]).items()}
