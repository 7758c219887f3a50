"""`feudbot moves`: every legal move."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.cli import inputs, options, output, word_lists
from feudbot.messages import Message

if TYPE_CHECKING:
    from feudbot.review.listing import MoveOrder


@click.command()
@options.source
@options.corrections
@options.word_choice
@click.option(
    "--sort",
    type=click.Choice(("points", "value", "length"), case_sensitive=False),
    default="points",
)
@click.option("--square", metavar="K15")
@click.option("--word", metavar=Message("metavar_letters"))
@options.as_json
def moves(
    word_file: Path | None,
    without: tuple[str, ...],
    common: bool,
    sure: bool,
    sort: "MoveOrder",
    square: str | None,
    word: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    source = inputs.load(**given)
    from feudbot.render.json.advice import moves_json
    from feudbot.render.move_table import move_lines
    from feudbot.review.consult import WordChoice, word_notes
    from feudbot.review.listing import MoveFilter, list_moves
    from feudbot.service.history.advising import note_moves_listed

    reading, words = source.reading, WordChoice(word_file, without)
    lexicon = words.whole_list(reading.position.language)
    reading = replace(reading, notes=reading.notes + word_notes(words, lexicon))
    wanted = MoveFilter(square, word, common, sure)
    found = list_moves(reading.position, lexicon.changed(ban=words.left_out), wanted, sort).moves
    note_moves_listed(source.data)
    # First, so that they are seen even when the list is cut short by a pipe.
    output.warn_of_doubts(reading)
    if as_json:
        output.say_json(moves_json(reading, found))
        return
    for line in (reading.notice, *reading.notes, Message("legal_moves", count=len(found))):
        if line:
            output.warn(line)
    for line in move_lines(reading.position, found) if found else []:
        output.say(line)
    if word_file is None:
        word_lists.offer_official_list(reading.position.language)
