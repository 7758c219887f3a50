"""The results of finished practice games, and each player's record over them."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from msgspec import Struct

from feudbot.play.practice import Practice
from feudbot.play.savegame import Moment
from feudbot.play.savegame.moves import Points
from feudbot.play.settings import LEVELS
from feudbot.store import Document, Documents, require


class PlayerResult(Struct, frozen=True):
    name: str
    role: str  # see Settings.role
    won: bool
    score: Points
    best_word: str
    best_score: Points


class GameResult(Document, frozen=True, kw_only=True):
    """It has its game's id, and outlasts the game."""

    KIND = "result"

    players: tuple[PlayerResult, PlayerResult]
    ended: Moment = 0

    def check(self) -> None:
        require(all(player.role in ("you", "first", "second", *LEVELS) for player in self.players))

    def merged(self, theirs: Self) -> Self | None:
        """Two copies of a game can each be finished, and then both results count."""
        return self if (self.players, self.ended) == (theirs.players, theirs.ended) else None


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    role: str
    games: int
    wins: int
    mean_score: float
    best_word: str
    best_score: int


def records(results: Iterable[GameResult]) -> list[PlayerRecord]:
    """Those with the most games first. A named player is the same one in either seat."""
    players: dict[tuple[str, str], list[PlayerResult]] = {}
    for result in results:
        for player in result.players:
            who = (player.name, "") if player.name else ("", player.role)
            players.setdefault(who, []).append(player)
    return sorted(map(_record, players.values()), key=lambda record: -record.games)


def _record(results: list[PlayerResult]) -> PlayerRecord:
    best = max(results, key=lambda result: result.best_score)
    wins, mean = sum(r.won for r in results), sum(r.score for r in results) / len(results)
    return PlayerRecord(
        best.name, best.role, len(results), wins, round(mean, 1), best.best_word, best.best_score
    )


def count(documents: Documents, ended: Practice) -> None:
    if not ended.is_trial:
        documents.merge(GameResult(id=ended.id, players=_players(ended), ended=time.time()))


def take_back(documents: Documents, ended: Practice) -> None:
    """The game goes on after all."""
    branches = documents.branches(GameResult, ended.id)
    for result in documents.listed(GameResult)[0]:
        if result.id in branches and result.players == _players(ended):
            documents.delete(GameResult, result.id)
            return


def _players(practice: Practice) -> tuple[PlayerResult, PlayerResult]:
    def result(player: int) -> PlayerResult:
        own = [turn.move for turn in practice.turns if turn.player == player and turn.move]
        score, word = max(((move.score, move.word) for move in own), default=(0, ""))
        name, role = practice.settings.name(player), practice.settings.role(player)
        won = practice.winner == player
        return PlayerResult(name, role, won, practice.scores[player], word, score)

    return result(0), result(1)
