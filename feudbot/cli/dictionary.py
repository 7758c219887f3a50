"""`feudbot words use`: the app's other dictionaries."""

import click

from feudbot.cli import options, output
from feudbot.messages import Message
from feudbot.rules import TileSet


@click.command()
@click.argument(
    "name",
    type=click.Choice(("us", "strict", "standard"), case_sensitive=False),
    metavar="us|strict|standard",
)
@options.language
def use(name: str, language: str | None) -> None:
    from feudbot.words import Lexicon
    from feudbot.words.dictionaries import OTHER_DICTIONARIES, STANDARD, use_dictionary

    implied = [of for other, of in OTHER_DICTIONARIES.items() if name in (other, STANDARD)]
    for code in [language] if language else implied:
        use_dictionary(code, name)
        source = Lexicon.load(code).source
        output.say(Message("dictionary_now", language=TileSet.of(code).name, source=source))
