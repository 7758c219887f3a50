"""Each player's record. Results are kept by game, so that none can be counted twice."""

from dataclasses import asdict, dataclass, fields, replace
from itertools import chain
from pathlib import Path
from typing import Any

from feudbot.play import kept, storage
from feudbot.play.practice import Practice
from feudbot.play.settings import LEVELS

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
    owner: str = kept.NOBODY  # the browser that it was played in


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    role: str
    games: int
    wins: int
    mean_score: float
    best_word: str
    best_score: int


def records(asker: str | None = None) -> list[PlayerRecord]:
    """Those with the most games first. A named player is the same one in any seat and browser.

    For the browser that asks, the people without a name in other browsers are `others`.
    """
    players: dict[tuple[str, str], list[GameResult]] = {}
    for result in chain.from_iterable(_load().values()):
        is_elsewhere = asker and result.owner and not kept.is_own(result.owner, asker)
        role = "others" if is_elsewhere and result.role not in LEVELS else result.role
        player = (result.name, "") if result.name else ("", role)
        players.setdefault(player, []).append(result if result.name else replace(result, role=role))
    return sorted(map(_record, players.values()), key=lambda record: -record.games)


def _record(results: list[GameResult]) -> PlayerRecord:
    best = max(results, key=lambda result: result.best_score)
    wins, mean = sum(r.won for r in results), sum(r.score for r in results) / len(results)
    return PlayerRecord(
        best.name, best.role, len(results), wins, round(mean, 1), best.best_word, best.best_score
    )


def note(practice: Practice, owner: str = kept.NOBODY) -> None:
    """Count a game that has ended, or forget one whose last move was struck. Hold the lock."""
    if practice.is_trial:
        return
    try:
        games = _load()
    except storage.UnreadableError:
        return  # the game goes on, and asking for the statistics says what is wrong
    games.pop(practice.id, None)
    if practice.ending:
        games[practice.id] = [_result(practice, player, owner) for player in (0, 1)]
    stored = {game: [asdict(result) for result in results] for game, results in games.items()}
    storage.write(_file(), {"format": FORMAT, "games": stored})


def _result(practice: Practice, player: int, owner: str) -> GameResult:
    own = [turn.move for turn in practice.turns if turn.player == player and turn.move]
    score, word = max(((move.score, move.word) for move in own), default=(0, ""))
    name, role = practice.settings.name(player), practice.settings.role(player)
    won = practice.winner == player
    return GameResult(name, role, won, practice.scores[player], word, score, owner)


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
        found = GameResult(**stored)
        if any(type(getattr(found, field.name)) is not field.type for field in fields(found)):
            raise TypeError("not a result")
        return found

    return {game: list(map(result, results)) for game, results in dict(data["games"]).items()}
