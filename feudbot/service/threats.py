"""What the opponent can do through a square. The fields are the options of `best --square`."""

from typing import Annotated

from msgspec import Meta

from feudbot.render.json.threats import ThreatsJson, threats_json
from feudbot.review.my_moves import parse_move
from feudbot.review.squares import empty_square, square_steps
from feudbot.service.advice import Consultation
from feudbot.steps import Steps, mapped


class SquareQuestion(Consultation):
    square: Annotated[str, Meta(max_length=10, description="An empty square, such as `K15`.")]
    after: Annotated[
        str | None, Meta(description="The move in mind, written as `move` or `laid` of `best`.")
    ] = None
    block: Annotated[
        bool, Meta(description="Also find my best block, which takes as long as advice.")
    ] = True


def threats(asked: SquareQuestion) -> Steps[ThreatsJson]:
    """The `threats` of `feudbot best --square K15 --json`."""
    reading, words = asked.reading(), asked.words()
    position = reading.position
    square = empty_square(asked.square, position)
    mine = parse_move(asked.after, position) if asked.after else None
    steps = square_steps(reading, square, words, asked.thinking(), mine=mine, block=asked.block)
    return mapped(steps, threats_json)
