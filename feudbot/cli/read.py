"""`feudbot read`: what was read, and its doubts."""

from pathlib import Path
from typing import Any

import click

from feudbot.cli import inputs, options, output, pictures
from feudbot.render.json.advice import reading_json


@click.command()
@options.source
@options.corrections
@pictures.image
@options.as_json
def read(image: Path | None, as_json: bool, **given: Any) -> None:
    found = inputs.load(**given)
    if image is not None:
        from feudbot.render.picture import reading_picture
        from feudbot.vision import looks_like_picture, open_picture

        original = open_picture(found.data) if looks_like_picture(found.data) else None
        pictures.save(image, reading_picture(found.reading, original))
    if as_json:
        output.say_json(reading_json(found.reading))
        output.warn_of_doubts(found.reading)
    else:
        from feudbot.render.terminal.advice import ReadingView

        output.show(ReadingView(found.reading))
