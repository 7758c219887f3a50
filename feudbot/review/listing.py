"""Every legal play, filtered and sorted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np

from feudbot.engine import legal_moves, valued_moves
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Move, Position, Square, parse_square
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import accepted_words
from feudbot.words import Lexicon
from feudbot.words.spelling import NO_TILE, NOT_LETTERS, spelling_of

MoveOrder = Literal["value", "points", "length"]


@dataclass(frozen=True)
class MoveFilter:
    """A move filter says which plays are wanted. Its square and word are as the player typed."""

    square: str | None = None  # the main word covers it
    word: str | None = None  # one of the play's words contains these letters
    common: bool = False
    sure: bool = False


class MoveListing(NamedTuple):
    total: int  # of the plays that pass the filter, listed or not
    moves: list[tuple[Move, tuple[str, ...]]]  # each with its unsure words


def list_moves(
    position: Position,
    lexicon: Lexicon,
    wanted: MoveFilter,
    order: MoveOrder,
    *,
    limit: int | None = None,
    first: Sequence[Move] = (),
) -> MoveListing:
    """List the plays that pass the filter. Plays of the same length go by points.

    In the order by value, those of `first` that pass come first. The rest follow by equity, which
    with an empty bag counts the tiles that stay and what going out gains.
    """
    square = parse_square(wanted.square, position.rules.size) if wanted.square else None
    letters = _letters_sought(wanted.word or "", position)
    if order == "value":
        plays = valued_moves(position, lexicon, leaves_for(lexicon.language))
    else:
        plays = legal_moves(position, lexicon)
    if square:
        plays = plays.only(plays.by_spot(partial(_covers, position, square)).nonzero()[0])
    if letters:
        plays = plays.only(plays.with_word(lambda word: letters in word).nonzero()[0])
    if accepts := accepted_words(lexicon, common=wanted.common, sure=wanted.sure):
        plays = plays.only((~plays.with_word(lambda word: not accepts(word))).nonzero()[0])
    if order == "length":
        plays = plays.only(np.argsort(-plays.by_spot(partial(_length, position)), kind="stable"))
    leaders = [move for move in dict.fromkeys(first) if order == "value" and move in plays]
    listed = islice(chain(leaders, (move for move in plays if move not in leaders)), limit)
    is_sure = cache(lexicon.is_sure)
    moves = [(move, tuple(word for word in move.words if not is_sure(word))) for move in listed]
    return MoveListing(len(plays), moves)


def _letters_sought(text: str, position: Position) -> str:
    spelling = spelling_of(position.language)
    letters = spelling.fold(text.strip())
    if spelling.fault(letters) in (NO_TILE, NOT_LETTERS):
        shown, language = f"{text!r:.40}", position.tiles.name
        raise FeudbotError(Message("word_filter_refused", text=shown, language=language))
    return letters


def _covers(position: Position, square: Square, play: Move) -> bool:
    return square in position.word_squares(play)


def _length(position: Position, play: Move) -> int:
    return len(position.word_squares(play))
