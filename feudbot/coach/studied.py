"""What the coach keeps of a game: a few figures for each of my turns. It outlasts the game."""

import re
from collections.abc import Container
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from feudbot.coach.cards import Moment, position_key, short_hash
from feudbot.games import names
from feudbot.games.filed import Result
from feudbot.review.game_report import ReviewedTurn
from feudbot.review.mistake_kinds import MistakeKind, is_seven
from feudbot.review.packing import Figure
from feudbot.rules import TileSet
from feudbot.store import BRANCH, Document, require

_FILED, _PRACTICE = "game", "practice"


def source_of(id: str, *, is_practice: bool = False) -> str:
    """Return a studied game's id. Two branches of a game are two games to the coach."""
    return f"{_PRACTICE if is_practice else _FILED}-{id.replace(BRANCH, '-')}"


class StudiedTurn(Struct, frozen=True, array_like=True):
    position: str  # its key, which is also the id of its card
    move: str  # a hash of the move that was judged
    time: Moment
    is_unaided: bool  # the move was chosen before any hint or answer
    cost: Figure | None  # None if the move is not known well enough to be judged
    kind: MistakeKind | None
    found_seven: bool | None  # None unless a word of seven tiles was played or should have been
    words: tuple[str, ...]  # the better move's, since the cost stands only while they may be played

    @classmethod
    def of(cls, turn: ReviewedTurn, time: int, is_unaided: bool) -> Self:
        best = turn.verdict.best.move if turn.verdict and turn.is_mistake else None
        is_found = bool(turn.move and is_seven(turn.move))
        found_seven = is_found if is_found or (best and is_seven(best)) else None
        figures = turn.cost, turn.mistake_kind, found_seven, best.words if best else ()
        return cls(position_key(turn.position), move_hash(turn), time, is_unaided, *figures)

    def despite(self, banned: Container[str]) -> Self:
        """Return it such that these bans do not have it judged again, which would never end."""
        return replace(self, words=tuple(word for word in self.words if word not in banned))


def move_hash(turn: ReviewedTurn) -> str:
    move = turn.move
    return short_hash(turn.kind, move and (move.placements, sorted(move.tiles)), turn.swapped)


class StudiedGame(Document, frozen=True, kw_only=True):
    KIND = "progress"

    language: str
    name: str | None = None
    result: Result | None = None
    stamp: int | None = None  # that of the stored game, once all its turns have been studied
    turns: tuple[StudiedTurn, ...] = ()

    @property
    def is_practice(self) -> bool:
        return self.id.startswith(_PRACTICE)

    @property
    def counts(self) -> bool:
        """Whether any figure of the progress would change without it."""
        return bool(self.name and self.result) or any(turn.is_unaided for turn in self.turns)

    def check(self) -> None:
        require(re.fullmatch(rf"({_FILED}|{_PRACTICE})-[0-9a-z-]{{1,70}}", self.id))
        require(self.language == TileSet.of(self.language).language)
        require(self.name is None or self.name == names.tidied(self.name))
        require(all((turn.cost or 0) >= 0 for turn in self.turns))

    def merged(self, theirs: Self) -> Self:
        """Keep each turn that either has. If the game is here, its next study puts them right."""
        ours = {turn.position for turn in self.turns}
        more = tuple(turn for turn in theirs.turns if turn.position not in ours)
        return replace(
            self,
            name=self.name or theirs.name,
            result=self.result or theirs.result,
            stamp=None if more else self.stamp,
            turns=self.turns + more,
        )
