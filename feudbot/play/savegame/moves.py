"""Moves, hints and lessons in a saved game. Each move is judged again when the game is opened."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from feudbot.games.move_search import laid
from feudbot.play.practice import Hint, Lesson
from feudbot.review.game_report import Assessment
from feudbot.rules import Game, Move, Placement, Square, judge, spell
from feudbot.rules.parsing import HIGHEST_SCORE, checked_squares, parse_rack
from feudbot.strategy.advice import Candidate, Risk

Points = Annotated[int, Meta(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]
_Figure = Annotated[float, Meta(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]
_A_MISTAKE = 3  # points, where a lesson has only its gap


class Part(Struct, frozen=True, omit_defaults=True):
    """A part of a saved game."""


class SavedMove(Part, frozen=True):
    placements: tuple[Placement, ...] = ()
    swap: str | None = None  # a pass swaps nothing

    @staticmethod
    def of(move: Move) -> "SavedMove":
        return SavedMove(move.placements) if move.placements else SavedMove(swap=spell(move.tiles))

    def opened(self, game: Game) -> Move:
        """The words are not looked up again: the list may have changed since."""
        if self.swap is None:
            return judge(game.position, self.placements)
        tiles = parse_rack(self.swap, game.rules.tiles)
        return Move.swap(tiles) if tiles else Move.passing()


class SavedRisk(Part, frozen=True):
    square: Square
    bonus: Annotated[str, Meta(pattern="^[dtDT]$")]
    opened: bool
    share: _Figure
    points: Points
    example: SavedMove | None = None
    worsened: bool = False


class SavedCandidate(Part, frozen=True):
    move: SavedMove
    value: _Figure
    unsure: tuple[str, ...] = ()
    landings: tuple[tuple[int, int, _Figure], ...] = ()
    expected_reply: _Figure | None = None
    leave_value: _Figure | None = None
    win_chance: _Figure | None = None
    noise: _Figure | None = None
    close_to_next: bool | None = None
    blocks: tuple[Square, ...] = ()
    risk: SavedRisk | None = None
    instead_of: "SavedCandidate | None" = None

    @staticmethod
    def of(candidate: Candidate) -> "SavedCandidate":
        fields = {name: getattr(candidate, name) for name in _PLAIN_FIELDS}
        if risk := candidate.risk:
            example = SavedMove.of(risk.example) if risk.example else None
            figures = risk.square, risk.bonus, risk.opened, risk.share, risk.points
            fields["risk"] = SavedRisk(*figures, example, risk.worsened)
        return SavedCandidate(
            SavedMove.of(candidate.move),
            landings=tuple((*square, share) for square, share in candidate.landings),
            instead_of=SavedCandidate.of(candidate.instead_of) if candidate.instead_of else None,
            **fields,
        )

    def opened(self, game: Game) -> Candidate:
        move, position = self.move.opened(game), game.position
        landings = tuple(((row, column), share) for row, column, share in self.landings)
        checked_squares([square for square, _ in landings], "landings", game.rules.size)
        fields = {name: getattr(self, name) for name in _PLAIN_FIELDS}
        if risk := self.risk:
            checked_squares([risk.square], "square", game.rules.size)
            after = replace(position, board=position.board_with(move.placements))
            example = laid(after, frozenset(risk.example.placements)) if risk.example else None
            figures = risk.square, risk.bonus, risk.opened, risk.share, risk.points
            fields["risk"] = Risk(*figures, example, risk.worsened)
        rival = self.instead_of.opened(game) if self.instead_of else None
        kept = position.leave_of(move)
        return Candidate(move, kept=kept, landings=landings, instead_of=rival, **fields)


# Those that a candidate and its saved form have alike.
_PLAIN_FIELDS = (
    *("value", "unsure", "expected_reply", "leave_value"),
    *("win_chance", "noise", "close_to_next", "blocks"),
)


class SavedHint(Part, frozen=True):
    move: SavedMove
    shows_word: bool
    cost: Points
    trade: tuple[SavedCandidate, SavedCandidate] | None = None

    @staticmethod
    def of(hint: Hint) -> "SavedHint":
        trade = hint.trade and (SavedCandidate.of(hint.trade[0]), SavedCandidate.of(hint.trade[1]))
        return SavedHint(SavedMove.of(hint.move), hint.shows_word, hint.cost, trade)

    def opened(self, game: Game) -> Hint:
        trade = self.trade and (self.trade[0].opened(game), self.trade[1].opened(game))
        return Hint(self.move.opened(game), self.shows_word, self.cost, trade)


class SavedVerdict(Part, frozen=True):
    best: SavedCandidate
    played: SavedCandidate | None  # None where it was the best
    top: SavedMove | None
    cost: _Figure
    found_best: bool
    too_slow: bool


class SavedLesson(Part, frozen=True):
    """It has a `verdict`, or else only the best move and how far ahead that was."""

    verdict: SavedVerdict | None = None
    best: SavedMove | None = None
    gain: Points = 0
    leave: Points = 0
    reply: Points = 0

    @staticmethod
    def of(lesson: Lesson) -> "SavedLesson":
        verdict = lesson.verdict
        if lesson.is_relative:
            return SavedLesson(None, SavedMove.of(verdict.best.move), *lesson.gaps)
        return SavedLesson(
            SavedVerdict(
                SavedCandidate.of(verdict.best),
                None if lesson.played == verdict.best else SavedCandidate.of(lesson.played),
                SavedMove.of(verdict.top) if verdict.top else None,
                verdict.cost or 0,
                bool(verdict.found_best),
                verdict.too_slow,
            )
        )

    def opened(self, game: Game, move: Move) -> Lesson:
        if (saved := self.verdict) is None:
            return self._relative(game, move)
        best, top = saved.best.opened(game), saved.top.opened(game) if saved.top else None
        played = saved.played.opened(game) if saved.played else best
        return Lesson(Assessment(best, top, saved.cost, saved.found_best, played, saved.too_slow))

    def _relative(self, game: Game, move: Move) -> Lesson:
        """Two candidates that differ by the gaps, with the played move's parts as 0."""
        saved = self.best or SavedMove()  # which is no move, and so is refused
        value = move.score + self.gain
        best = Candidate(saved.opened(game), value, -self.reply, leave_value=self.leave)
        played = best if best.move == move else Candidate(move, move.score)
        cost = self.gain if self.gain >= _A_MISTAKE else 0
        return Lesson(Assessment(best, None, cost, not cost, played), is_relative=True)
