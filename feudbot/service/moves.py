"""Every legal play. The fields are the options of `moves`."""

from typing import Annotated

from msgspec import Meta

from feudbot.render.json.moves import MoveListingJson, listing_json
from feudbot.review.consult import WordChoice
from feudbot.review.listing import MoveFilter, MoveOrder, list_moves
from feudbot.review.my_moves import parse_move
from feudbot.service.advice import MOST_CANDIDATES, Upload

MOST_LISTED = 3_000


class MovesQuestion(Upload):
    sort: MoveOrder = "value"
    square: Annotated[
        str | None, Meta(description="Only plays whose main word covers it, such as `K15`.")
    ] = None
    word: Annotated[
        str | None, Meta(description="Only plays with a word that contains these letters.")
    ] = None
    limit: Annotated[int, Meta(ge=0, le=MOST_LISTED)] = 50
    common: Annotated[bool, Meta(description="Only everyday words.")] = False
    sure: Annotated[bool, Meta(description="No word that Wordfeud may reject.")] = False
    without: Annotated[tuple[str, ...], Meta(description="Words to leave out this once.")] = ()
    dictionary: Annotated[str | None, Meta(description="Such as `us`. Else the one in use.")] = None
    first: Annotated[
        tuple[str, ...],
        Meta(
            max_length=2 * MOST_CANDIDATES,
            description="Plays that lead the order by value, written as `laid` of `best`.",
        ),
    ] = ()


def moves(asked: MovesQuestion) -> MoveListingJson:
    """The first `limit` of the plays that pass the filters, and how many pass."""
    position = asked.reading().position
    lexicon = WordChoice(None, asked.without, asked.dictionary).lexicon(position.language)
    wanted = MoveFilter(asked.square, asked.word, asked.common, asked.sure)
    first = [parse_move(text, position) for text in asked.first]
    listing = list_moves(position, lexicon, wanted, asked.sort, limit=asked.limit, first=first)
    return listing_json(position, listing)
