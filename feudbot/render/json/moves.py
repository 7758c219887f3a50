"""A list of legal plays as JSON."""

from typing import TypedDict

from feudbot.render.json.advice import MoveJson, NoteJson, coded, move_json
from feudbot.render.sentences.advice import directions
from feudbot.review.listing import MoveListing
from feudbot.rules import Position


class ListedMoveJson(MoveJson):
    unsure: list[str]
    kept: list[str]
    directions: list[NoteJson]


class MoveListingJson(TypedDict):
    total: int
    moves: list[ListedMoveJson]


def listing_json(position: Position, listing: MoveListing) -> MoveListingJson:
    moves: list[ListedMoveJson] = [
        {
            **move_json(move),
            "unsure": list(unsure),
            "kept": list(position.leave_of(move)),
            "directions": coded(directions(move)),
        }
        for move, unsure in listing.moves
    ]
    return {"total": listing.total, "moves": moves}
