"""A review that lasts: each of my turns is judged once, and again only if its key changes."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

import msgspec

from feudbot.errors import FeudbotError
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.games.record import RecordedTurn, Shot
from feudbot.review.analysis import Progress, judging_steps, with_verdict
from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Analysis, Assessment, GameReport, ReviewedTurn, Study
from feudbot.review.packing import Figure, check_packed, packed, unpacked
from feudbot.review.reviewer import Reviewer
from feudbot.rules import Move, Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, unshown
from feudbot.store import Document
from feudbot.strategy.advice import Candidate
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

_METHOD = 2  # raise it when turns are judged in a new way, to have all judged again


class Verdicts(Document, frozen=True, kw_only=True):
    """The slow parts of one game's review, each under a hash of all that it depends on."""

    KIND = "review"

    id: str = ""  # its game's
    turns: dict[str, bytes] = {}  # noqa: RUF012 (msgspec copies an empty default)
    luck: dict[str, Figure | None] = {}  # noqa: RUF012
    outlooks: dict[str, bytes] = {}  # noqa: RUF012

    def check(self) -> None:
        for data in (*self.turns.values(), *self.outlooks.values()):
            check_packed(data)

    def merged(self, theirs: Self) -> Self:
        """Keep all that either knows. The next review drops what is stale."""
        return msgspec.structs.replace(
            self,
            turns=theirs.turns | self.turns,
            luck=theirs.luck | self.luck,
            outlooks=theirs.outlooks | self.outlooks,
        )


def review_steps(
    shots: Sequence[Shot],
    words: WordChoice,
    thinking: Thinking,
    known: Verdicts,
    keep: Callable[[Verdicts], None],
    progress: Progress | None = None,
    judge: int | None = None,
) -> Steps[Analysis]:
    """Analyse one game, whose shots are in their order of play, without redoing what is `known`.

    `keep` is given the verdicts after each newly judged turn, and at the end if more has changed.
    With `judge`, only that many of my turns are judged, counted from the first. The others are
    left `waiting` unless they are known. With 0, the engine is asked nothing at all.
    """
    lexicon = words.lexicon(shots[0].position.language)
    game = GameReport.unjudged((yield from unshown(reconstruction_steps(shots, lexicon))))
    basis = _basis(lexicon, thinking)
    keys = {_turn_key(basis, turn) for turn in game.turns}
    current = {key: data for key, data in known.turns.items() if key in keys}
    mine = [at for at, turn in enumerate(game.turns) if turn.player == "me"]
    later = () if judge is None else mine[judge:]
    reviewer = _Remembering(thinking, basis, known, keep, current, later, may_finish=judge != 0)
    unjudged = Analysis(thinking.strategy, (game,))
    analysis = yield from judging_steps(unjudged, lambda _: lexicon, words, reviewer, progress)
    if reviewer.waiting or reviewer.is_unfinished:
        waiting = tuple(reviewer.waiting) or (len(game.turns),)
        return replace(analysis, games=(replace(analysis.games[0], waiting=waiting),))
    reviewer.update(turns=reviewer.turns, luck=reviewer.draws, outlooks=reviewer.outlooks)
    return analysis


def judged_turn_steps(
    turn: RecordedTurn,
    advised: Sequence[Move],
    lexicon: Lexicon,
    thinking: Thinking,
    known: Verdicts,
) -> Steps[tuple[ReviewedTurn, Verdicts]]:
    """Judge one turn unless it is `known`, and return it with the verdicts that include it.

    Take the turn from `GameReport.unjudged`, which knows what the next rack says of a swap.
    """
    mine = ReviewedTurn.of(turn, advised)
    if not mine.position.rack:
        return mine, known
    basis = _basis(lexicon, thinking)
    reviewer = _Remembering(thinking, basis, known, lambda _: None, dict(known.turns))
    verdict = yield from unshown(reviewer.verdict(0, mine, lexicon))
    return with_verdict(mine, verdict, lexicon), reviewer.known


def known_verdict(
    turn: RecordedTurn,
    advised: Sequence[Move],
    lexicon: Lexicon,
    thinking: Thinking,
    known: Verdicts,
) -> ReviewedTurn | None:
    """Return the turn as it is judged, if that takes no thinking.

    An advised move has its `grade` at once, but no `verdict` until it has been judged.
    """
    mine = ReviewedTurn.of(turn, advised)
    verdict = _recalled(known.turns, _turn_key(_basis(lexicon, thinking), mine), mine.position)
    return with_verdict(mine, verdict, lexicon) if verdict or mine.is_advised else None


@dataclass
class _Remembering(Reviewer):
    basis: str
    known: Verdicts
    keep: Callable[[Verdicts], None]
    # This, `draws` and `outlooks` hold what the game needs today, and nothing that is stale.
    turns: dict[str, bytes]
    later: Sequence[int] = ()  # the turns that must wait, unless they are known
    may_finish: bool = True  # whether my luck and the latest position may be worked out
    waiting: list[int] = field(default_factory=list)
    is_unfinished: bool = False
    draws: dict[str, float | None] = field(default_factory=dict)
    outlooks: dict[str, bytes] = field(default_factory=dict)

    def verdict(self, at: int, turn: ReviewedTurn, lexicon: Lexicon) -> Steps[Assessment | None]:
        key = _turn_key(self.basis, turn)
        if recalled := _recalled(self.turns, key, turn.position):
            return recalled
        if at in self.later:
            self.waiting.append(at)
            self.may_finish = False
            return None
        if verdict := (yield from super().verdict(at, turn, lexicon)):
            self.turns[key] = packed(verdict, turn.position)
            self.update(turns=dict(self.turns))
        return verdict

    def luck(self, position: Position, kept: tuple[str, ...], lexicon: Lexicon) -> float | None:
        key, known = _key(self.basis, position, kept), self.known.luck
        if key not in known and self._puts_off():
            return None
        self.draws[key] = known[key] if key in known else super().luck(position, kept, lexicon)
        return self.draws[key]

    def outlook(self, position: Position, lexicon: Lexicon) -> Steps[Candidate | None]:
        key = _key(self.basis, position)
        recalled = _recalled(self.known.outlooks, key, position)
        if not recalled and self._puts_off():
            return None
        best = recalled.best if recalled else (yield from super().outlook(position, lexicon))
        if best:
            self.outlooks[key] = packed(Assessment(best, None, None, None), position)
        return best

    def study(self, reading: Reading, lexicon: Lexicon, words: WordChoice) -> Steps[Study | None]:
        return None if self._puts_off() else (yield from super().study(reading, lexicon, words))

    def _puts_off(self) -> bool:
        """Return whether the work after the turns must wait, and note it if so."""
        self.is_unfinished = not self.may_finish
        return self.is_unfinished

    def update(self, **fields: object) -> None:
        if (verdicts := msgspec.structs.replace(self.known, **fields)) != self.known:
            self.known = verdicts
            self.keep(verdicts)


def _recalled(stored: dict[str, bytes], key: str, position: Position) -> Assessment | None:
    if key in stored:
        with suppress(FeudbotError):  # one that does not fit its position is judged again
            return unpacked(stored[key], position)
    return None


def _basis(lexicon: Lexicon, thinking: Thinking) -> str:
    """Hash the words and the options. The number of threads changes no result."""
    listed = lexicon.fingerprint, zlib.crc32(lexicon.marks.data)
    own = sorted(lexicon.confirmed), sorted(lexicon.banned)
    return _hash(_METHOD, listed, own, replace(thinking, threads=None))


def _turn_key(basis: str, turn: ReviewedTurn) -> str:
    move = turn.move and (turn.move.placements, turn.move.tiles)
    return _key(basis, turn.position, turn.kind, move, turn.swapped)


def _key(basis: str, position: Position, *more: object) -> str:
    return _hash(basis, position.to_dict(), *more)


def _hash(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:12]
