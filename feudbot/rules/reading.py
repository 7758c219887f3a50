"""A position as it was read, from a picture or from text, with what is unsure about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from feudbot.messages import Message
from feudbot.rules import BLANK, EMPTY, Placement, Position, Square, words_on
from feudbot.rules.board import neighbours
from feudbot.rules.position import rack_tile

Ending = Literal["out", "passes", "resigned"]

_DOUBTS_ALL_WORDS = ("language", "picture")


@dataclass(frozen=True)
class Doubt:
    """A doubt is something that the player should check against the screen.

    `kind` is `letter`, `square`, `rack`, `language`, `last move`, `picture` or `impossible`.
    `read` and `alternatives` are spelled as in a position: tiles, bonuses (for `square`) or
    language codes.
    """

    kind: str
    message: str
    square: Square | None = None
    rack_slot: int | None = None  # an index into `position.rack`
    read: str | None = None
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Portrait:
    """A portrait is the opponent's name and avatar, cut from a screenshot."""

    png: bytes
    sharpness: int  # from 0 to 10, to choose between two


@dataclass(frozen=True)
class Reading:
    """A reading is a position with its doubts. It has none when every square is clear."""

    position: Position
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()  # worth telling, but nothing to check
    language_guessed: bool = False  # the picture fits another language equally well
    board_box: tuple[int, int, int, int] = (0, 0, 0, 0)  # left, top, right, bottom in any picture
    unplayed: tuple[Square, ...] = ()  # where the pending tiles lie, which count as in the rack
    tiles_left: int | None = None  # as the screen shows it
    my_turn: bool | None = None  # likewise
    quarter_turns: int = 0  # to the left, that make the picture upright
    seen: tuple[str, ...] = ()  # the words that a screenshot showed, before any correction
    pending: tuple[Placement, ...] = ()  # the unplayed tiles with their letters
    unmarked: bool = False  # the picture has tiles on the board, and surely none is highlighted
    most_passes: int | None = None  # once counted: at most so many, and at least `position.passes`
    ended: Ending | None = None  # as the rest of the game shows, since one picture may not
    own_last_move: bool = False  # the game's earlier positions show that the highlight is mine
    portrait: Portrait | None = field(default=None, compare=False, repr=False)

    @property
    def to_move(self) -> Position:
        """This is the position to advise on. A last move of my own tells nothing about them."""
        is_mine = self.own_last_move or self.my_turn is False
        return replace(self.position, last_move=()) if is_mine else self.position

    @property
    def ending(self) -> Ending | None:
        """This says how the game ended, if it has. A rack that was not found is not empty."""
        position, has_rack_doubt = self.position, any(d.kind == "rack" for d in self.doubts)
        is_out = not position.unseen or not (position.rack or position.in_bag or has_rack_doubt)
        return "out" if is_out else self.ended

    @property
    def game_over(self) -> bool:
        return self.ending is not None

    @property
    def doubted_words(self) -> set[str]:
        """These words on the board may have a misread letter, and must not be learned."""
        squares = {doubt.square for doubt in self.doubts}
        # Where there are too many of a tile, any one of them may be the misread one.
        surplus = {d.read for d in self.doubts if d.kind == "impossible" and d.square is None}
        squares |= {(r, c) for r, c, tile in self.position.placed if rack_tile(tile) in surplus}
        return {word for word, run in words_on(self.position) if squares.intersection(run)}

    @property
    def seen_words(self) -> list[str]:
        """These words of `seen` are still on the board and undoubted, so the app took them."""
        if self.language_guessed or any(d.kind in _DOUBTS_ALL_WORDS for d in self.doubts):
            return []
        # A tile that was missed beside a word would make it another word.
        near = {at for doubt in self.doubts if doubt.square for at in neighbours(doubt.square)}
        clear = {word for word, run in words_on(self.position) if not near.intersection(run)}
        return sorted(clear.intersection(self.seen) - self.doubted_words)

    @property
    def notice(self) -> Message | None:
        """This says why I cannot play now. A finished game's scores include the leftovers."""
        if not self.game_over:
            return Message("opponents_turn") if self.my_turn is False else None
        result, doubt = "", ""
        if self.position.scores and self.ending != "resigned":  # who resigns loses, at any score
            mine, theirs = self.position.scores
            code = "won" if mine > theirs else "lost" if mine < theirs else "drawn"
            score = score_pair((mine, theirs))
            result = Message(f"result_{code}", mine=mine, theirs=theirs, score=score)
        if self.doubts:
            doubt = Message("if_read_right", doubt=self.doubts[0].message)
        why = Message("i_am_out" if self.position.unseen else "opponent_is_out")
        if self.ending == "passes":
            why = Message("nobody_played", count=self.position.rules.pass_limit)
        elif self.ending == "resigned":
            why = Message("over_by_resigning")
        return Message("game_over", result=result, why=why, doubt=doubt)


def describe_tile(tile: str) -> str:
    """Name a tile, as in "Å", "a blank Å" or "a blank"."""
    if tile == BLANK:
        return Message("shows_blank")
    return tile if tile.isupper() else Message("shows_played_blank", letter=tile.upper())


def describe_bonus(bonus: str) -> Message:
    """Name a bonus, as in "a triple word" or "a plain square"."""
    if bonus == EMPTY:
        return Message("shows_plain")
    return Message("shows_bonus", bonus=Message(f"bonus_{bonus}"))


def describe_square(position: Position, square: Square) -> str:
    """Name a square's tile, or else its bonus, or else say that it is empty."""
    row, column = square
    tile, bonus = position.board[row][column], position.bonuses[row][column]
    if tile != EMPTY:
        return describe_tile(tile)
    return Message("shows_nothing") if bonus == EMPTY else describe_bonus(bonus)


def any_of(names: Iterable[str]) -> str:
    """Join names as in "A or B or C"."""
    return reduce(lambda first, second: Message("either", first=first, second=second), names)


def score_pair(scores: Sequence[int], code: str = "score_pair_in_prose") -> Message:
    """Write two scores as 12–30, but as 1 to −30, since a dash beside a minus is unreadable."""
    mine, theirs = scores
    return Message(code if min(scores) >= 0 else "score_pair_signed", mine=mine, theirs=theirs)
