"""A game as the store keeps it: its positions in the order of play, with their corrections.

The turns follow from the positions and the words, so they are worked out when they are needed.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, reduce
from typing import Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games import names
from feudbot.games.corrections import Correction, replayed
from feudbot.games.outline import Outline, outline_of
from feudbot.games.placing import in_order
from feudbot.games.portraits import check_portrait, png_address, sharper
from feudbot.games.record import Player, Scores, Shot
from feudbot.games.stored_readings import StoredReading
from feudbot.rules import Move, Position, Square, judge, words_on
from feudbot.rules.reading import Ending, Portrait, Reading
from feudbot.store import BRANCH, Document, require
from feudbot.strategy.opponent.model import Level
from feudbot.words.dictionaries import dictionaries_of

Result = Literal["won", "lost", "drawn"]
LONGEST_FILE_NAME = 255


def mark_of_file(data: bytes) -> str:
    """A mark is a short hash, by which a picture is known again although it is not kept."""
    return hashlib.sha256(data).hexdigest()[:16]


def mark_of_position(position: Position) -> str:
    return mark_of_file(msgspec.json.encode(position.to_dict()))


class FiledPosition(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    id: str
    time: float  # when it was filed, in seconds since 1970
    file: str | None = None  # the screenshot's name
    marks: tuple[str, ...] = ()  # of the files that have shown it, and of what was read from them
    stored: StoredReading  # as it stands
    as_read: StoredReading | None = None  # before the corrections, if there are any
    corrections: tuple[Correction, ...] = ()
    advised: tuple[Move, ...] = ()  # the answers that the player has seen
    hindsight: bool = False  # the first of them was seen after the turn had been played
    hinted: bool = False
    first_try: Move | None = None  # laid for the coach, before any hint or answer
    steps: tuple[
        str, ...
    ] = ()  # the page's ids for its latest corrections, which it may send again
    portrait: Portrait | None = None  # it stays with its position, wherever that is moved

    @cached_property
    def reading(self) -> Reading:
        return self.stored.restore()

    @property
    def keys(self) -> set[str]:
        return {self.id, *self.marks}

    @property
    def standing(self) -> tuple[Correction, ...]:
        """These are the corrections since the reading was last replaced as a whole."""
        last = max((at for at, c in enumerate(self.corrections) if c.reading), default=-1)
        return self.corrections[last + 1 :]

    @property
    def is_corrected(self) -> bool:
        """This says whether its tiles or bonuses differ from what was read."""
        now, read = self.stored.position, (self.as_read or self.stored).position
        return any(now[key] != read[key] for key in ("board", "bonuses", "rack"))

    @property
    def fixed(self) -> list[Square]:
        return sorted({square for correction in self.standing for square in correction.squares})

    @property
    def one_score(self) -> tuple[int | None, int | None] | None:
        """This is a score that was typed, and still waits for the other."""
        typed = next((c.scores for c in reversed(self.standing) if c.scores), None)
        return typed if typed and typed.count(None) == 1 else None

    def with_corrections(self, corrections: Iterable[Correction]) -> Self:
        """Return it with these corrections in place of those that it had."""
        as_read, corrections = self.as_read or self.stored, tuple(corrections)
        stored = StoredReading.of(replayed(as_read.restore(), corrections)[0])
        return replace(
            self, stored=stored, as_read=as_read if corrections else None, corrections=corrections
        )

    def corrected(self, correction: Correction) -> Self:
        """A correction that changes nothing is not kept, so that Undo never does nothing."""
        after = self.with_corrections((*self.corrections, correction))
        is_same = (after.reading, after.one_score) == (self.reading, self.one_score)
        return self if is_same else after

    def with_advised(self, moves: Iterable[Move]) -> Self:
        return replace(self, advised=tuple(dict.fromkeys((*self.advised, *moves))))

    @property
    def standing_try(self) -> Move | None:
        """This is the first try on the board as it stands, unless a correction has ruled it out."""
        move, position = self.first_try, self.reading.position
        if move is None or not self.corrections:
            return move
        with suppress(FeudbotError):
            position.check_rack_holds(move.tiles)
            return judge(position, move.placements) if move.placements else move
        return None

    def merged(self, theirs: Self) -> Self:
        """The corrections here stand, unless the other copy has gone on from them."""
        has_gone_on = theirs.corrections[: len(self.corrections)] == self.corrections
        both = theirs if has_gone_on and theirs.corrections != self.corrections else self
        marks = tuple(dict.fromkeys((*self.marks, *theirs.marks)))
        portrait = sharper(self.portrait, theirs.portrait)
        both = replace(both, id=self.id, marks=marks, advised=self.advised, portrait=portrait)
        hinted, first_try = self.hinted or theirs.hinted, self.first_try or theirs.first_try
        both = replace(both, hinted=hinted, first_try=first_try)
        seen = [each.hindsight for each in (self, theirs) if each.advised]
        return replace(both, hindsight=bool(seen) and all(seen)).with_advised(theirs.advised)


class GameSummary(Struct, frozen=True):
    """A summary is what the list of games shows of one."""

    name: str | None
    longest_word: str  # what a game with no name goes by
    language: str
    dictionary: str | None
    scores: Scores | None
    positions: int
    over: bool
    result: Result | None
    changed: float
    latest: str  # the last position's id


class Heading(GameSummary, frozen=True, array_like=True):
    """A heading adds what filing needs to find the game, and the page to sort it."""

    keys: str  # the positions' ids and marks, each between spaces
    outline: Outline | None  # None for a game that no screenshot may join
    waiting: bool = False
    coached: bool = False


class FiledGame(Document, frozen=True, kw_only=True):
    KIND = "game"

    positions: tuple[FiledPosition, ...]
    name: str | None = None
    dictionary: str | None = None  # None stands for the one in use
    by_hand: bool = False  # begun on an empty board that no screenshot showed
    tidied: bool = False  # the player has moved a position in or out, so filing joins it to none
    ending: Ending | None = None  # as the positions show it
    waiting: bool = False  # they show that it is the opponent's turn
    resigned: Player | None = None  # as the player has said, since a board does not show it
    coached: bool = False  # the player wants to find each move before the answer is shown
    opponent: Level | None = None  # as the player has said, in place of feudbot's rating

    @property
    def latest(self) -> Position:
        return self.positions[-1].reading.position

    @cached_property
    def shots(self) -> list[Shot]:
        """Phones give many pictures one name, so a name that comes again gets a number."""
        shots, seen = [], Counter[str]()
        for number, each in enumerate(self.positions, 1):
            name = each.file or f"#{number}"
            seen[name] += 1
            name = name if seen[name] == 1 else f"{name} ({seen[name]})"
            tried = each.standing_try
            shots.append(Shot(name, each.reading, each.advised, each.hinted, tried, each.hindsight))
        return shots

    @property
    def result(self) -> Result | None:
        if self.resigned:
            return "lost" if self.resigned == "me" else "won"
        if self.ending in (None, "resigned") or self.latest.scores is None:
            return None
        mine, theirs = self.latest.scores
        return "won" if mine > theirs else "lost" if mine < theirs else "drawn"

    @property
    def portrait_address(self) -> str | None:
        """This is the opponent's name and avatar, as a `data:` address."""
        return next((png_address(p.portrait.png) for p in self.positions if p.portrait), None)

    def with_one_portrait(self) -> Self:
        """Keep the sharpest, and of equals the first that was filed."""
        oldest_first = sorted(self.positions, key=lambda each: each.time)
        best = reduce(sharper, (each.portrait for each in oldest_first), None)
        holder = next((each for each in oldest_first if each.portrait == best), None)
        positions = (
            replace(each, portrait=None) if each.portrait and each is not holder else each
            for each in self.positions
        )
        return replace(self, positions=tuple(positions))

    def index_of(self, *keys: str) -> int:
        """Return the index of the position with this id or mark. The first key leads."""
        return next(at for key in keys for at, p in enumerate(self.positions) if key in p.keys)

    def with_position(self, position: FiledPosition) -> Self:
        """Return it with this in place of the position that has the same id."""
        positions = (position if each.id == position.id else each for each in self.positions)
        return replace(self, positions=tuple(positions))

    def without(self, position: FiledPosition) -> Self:
        return replace(self, positions=tuple(p for p in self.positions if p.id != position.id))

    def with_more(self, positions: Iterable[FiledPosition]) -> Self:
        """Return it with these among its positions. One that it has already is merged."""
        every = list(self.positions)
        for new in positions:
            same = next((at for at, each in enumerate(every) if each.keys & new.keys), None)
            if same is None:
                every.append(new)
            else:
                every[same] = every[same].merged(new)
        both = replace(self, positions=tuple(every))
        if len(every) == len(self.positions):
            return both
        return replace(self, positions=tuple(every[at] for at in in_order(both.shots)))

    def joined(self, other: Self) -> Self:
        """Return the two as one game. What this one says stands, and the other fills in."""
        both = self.with_more(other.positions).with_one_portrait()
        last = self if both.positions[-1].id == self.positions[-1].id else other
        return replace(
            both,
            name=self.name or other.name,
            dictionary=self.dictionary or other.dictionary,
            by_hand=self.by_hand and other.by_hand,
            tidied=self.tidied or other.tidied,
            ending=last.ending,
            waiting=last.waiting,
            resigned=self.resigned or other.resigned,
            coached=self.coached or other.coached,
            opponent=self.opponent or other.opponent,
        )

    def check(self) -> None:
        require(re.fullmatch(rf"[0-9a-z{BRANCH}]{{1,70}}", self.id))
        require(self.positions and len({p.id for p in self.positions}) == len(self.positions))
        require(self.name is None or self.name == names.tidied(self.name))
        require(self.dictionary in (None, *dictionaries_of(self.latest.language)))
        for position in self.positions:
            require(position.reading and all(key.isalnum() for key in position.keys))
            require(0 <= position.time < 2**32)
            require(bool(position.as_read) == bool(position.corrections))
            if position.as_read:
                position.as_read.restore()
            if position.portrait:
                check_portrait(position.portrait)

    def merged(self, theirs: Self) -> Self | None:
        """Two games that have no position in common only happen to have one id."""
        ours = {key for position in self.positions for key in position.keys}
        return self.joined(theirs) if any(p.keys & ours for p in theirs.positions) else None

    def heading(self) -> Heading:
        latest, keys = self.latest, (key for each in self.positions for key in sorted(each.keys))
        return Heading(
            name=self.name,
            longest_word=max((word for word, _ in words_on(latest)), key=len, default=""),
            language=latest.language,
            dictionary=self.dictionary,
            scores=latest.scores,
            positions=len(self.positions),
            over=bool(self.ending or self.resigned),
            result=self.result,
            changed=max(each.time for each in self.positions),
            latest=self.positions[-1].id,
            keys=f" {' '.join(keys)} ",
            outline=None if self.by_hand else outline_of(self.shots),
            waiting=self.waiting,
            coached=self.coached,
        )
