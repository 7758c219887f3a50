"""A card as the store keeps it: a position to play again or a word to find, and the answers."""

import hashlib
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from feudbot.coach.schedule import due_day
from feudbot.review.game_report import Assessment
from feudbot.review.mistake_kinds import MistakeKind
from feudbot.review.packing import Figure, unpacked
from feudbot.rules import RACK_SIZE, Position, TileSet
from feudbot.store import Document, require
from feudbot.words.dictionaries import dictionaries_of
from feudbot.words.spelling import LONGEST

CardKind = Literal["mistake", "word"]
Moment = Annotated[int, Meta(ge=0, lt=2**32)]  # seconds since 1970

_LAST_YEAR = 9000  # leaves room for the longest wait before the calendar ends


def short_hash(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:10]


def position_key(position: Position) -> str:
    """Return the same key for a position on every device, however its rack is arranged."""
    return short_hash(position.language, position.bonuses, position.board, sorted(position.rack))


class RatedMove(Struct, frozen=True, array_like=True):
    is_right: bool
    behind: Figure  # points


class Mistake(Struct, frozen=True, kw_only=True, dict=True):
    stored: dict[str, Any]  # the position
    packed: bytes  # the verdict on the move that was played
    kind: MistakeKind
    cost: Figure
    # The likeliest answers, by `move_key`. None until a second look has confirmed the lesson.
    rated: dict[str, RatedMove] | None = None

    @cached_property
    def position(self) -> Position:
        return Position.from_dict(self.stored)

    @cached_property
    def verdict(self) -> Assessment:
        return unpacked(self.packed, self.position)


class WordToFind(Struct, frozen=True):
    letters: tuple[str, ...]
    gaps: tuple[int, ...]  # the indexes of the letters that the player must supply


class CardHeading(Struct, frozen=True, array_like=True):
    """A heading has all that is needed to choose the day's cards."""

    id: str
    language: str
    dictionary: str | None
    source: str | None
    made: int
    words: tuple[str, ...]
    mistake: MistakeKind | None  # None for a word
    cost: float
    is_ready: bool
    due: date | None  # None for a new card
    first: date | None
    last: date | None
    was_right: bool  # on the last day

    @property
    def kind(self) -> CardKind:
        return "mistake" if self.mistake else "word"


class Card(Document, frozen=True, kw_only=True):
    """Its id follows from its position or its word, so two devices make the same card."""

    KIND = "card"

    language: str
    dictionary: str | None = None  # None stands for the one in use
    source: str | None = None  # the id of its `StudiedGame`, if it is from a game of the player's
    made: Moment  # when its turn was played, or else when it was made
    words: tuple[str, ...]  # the card is asked only while all of these are sure
    mistake: Mistake | None = None
    word: WordToFind | None = None
    answers: dict[date, bool] = {}  # noqa: RUF012 (msgspec copies an empty default)

    def answered(self, day: date, is_correct: bool) -> Self:
        """Only a day's first answer counts, since the answer is then shown."""
        return replace(self, answers={day: is_correct} | self.answers)

    def check(self) -> None:
        tiles = TileSet.of(self.language)
        require(self.id.isalnum() and self.language == tiles.language)
        require(self.dictionary in (None, *dictionaries_of(self.language)))
        require(all(day.year < _LAST_YEAR for day in self.answers))
        require(bool(self.mistake) != bool(self.word))
        if self.mistake:
            require(self.mistake.position.language == self.language)
            require(self.mistake.verdict.played and self.mistake.position.rack)
        if self.word:
            letters, gaps = self.word.letters, self.word.gaps
            require(2 <= len(letters) <= LONGEST and all(letter in tiles for letter in letters))
            require(0 < len(gaps) <= RACK_SIZE and gaps == tuple(sorted(set(gaps))))
            require(gaps[0] >= 0 and gaps[-1] < len(letters))

    def merged(self, theirs: Self) -> Self:
        """Keep the answers from both. A day is right only if it was right on both devices."""
        both = theirs.answers | self.answers
        answers = {day: right and theirs.answers.get(day, True) for day, right in both.items()}
        is_further = theirs.heading().is_ready and not self.heading().is_ready
        card = theirs if is_further else self
        return replace(card, id=self.id, source=self.source or theirs.source, answers=answers)

    def heading(self) -> CardHeading:
        last, mistake = max(self.answers, default=None), self.mistake
        return CardHeading(
            id=self.id,
            language=self.language,
            dictionary=self.dictionary,
            source=self.source,
            made=self.made,
            words=self.words,
            mistake=mistake.kind if mistake else None,
            cost=mistake.cost if mistake else 0,
            is_ready=not mistake or mistake.rated is not None,
            due=due_day(self.answers),
            first=min(self.answers, default=None),
            last=last,
            was_right=bool(last and self.answers[last]),
        )
