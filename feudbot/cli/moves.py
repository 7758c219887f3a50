"""`feudbot moves`: every legal move."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import click

from feudbot.cli import inputs, options, output, word_lists
from feudbot.messages import Message


@click.command()
@options.source
@options.corrections
@options.word_choice
@options.as_json
def moves(
    word_file: Path | None,
    without: tuple[str, ...],
    common: bool,
    sure: bool,
    as_json: bool,
    **given: Any,
) -> None:
    reading = inputs.load(**given).reading
    from feudbot.engine import legal_moves
    from feudbot.render.json.advice import moves_json
    from feudbot.render.move_table import move_lines
    from feudbot.review.consult import WordChoice, word_notes
    from feudbot.strategy.options import accepted_words

    words = WordChoice(word_file, without)
    lexicon = words.whole_list(reading.position.language)
    reading = replace(reading, notes=reading.notes + word_notes(words, lexicon))
    is_sure, accepts = cache(lexicon.is_sure), accepted_words(lexicon, common=common, sure=sure)
    found = [
        (move, tuple(word for word in move.words if not is_sure(word)))
        for move in legal_moves(reading.position, lexicon.changed(ban=words.left_out))
        if not accepts or all(map(accepts, move.words))
    ]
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
