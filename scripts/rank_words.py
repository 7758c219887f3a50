"""Rank the words that are most worth learning, into dictionaries/LANGUAGE/useful.gz.

    python -m scripts.rank_words da

A word's gain is the equity that a player would have lost without it in seeded self-play. Run this
again after a change to a language's word list or leave values.
"""

import click

from feudbot.rules import LANGUAGES
from feudbot.words import Lexicon
from feudbot.words.list_files import bundled_path
from feudbot.words.useful import pack_useful
from scripts.useful_words.gains import self_play
from scripts.useful_words.known import known_words
from scripts.useful_words.ranking import teaching_order
from scripts.wordlists import evidence

_GAMES = {"da": 6000, "en": 3000}
_GAMES_OTHERWISE = 2000
_WORDS = 300
# Model-labelled. The game takes these slurs, but a card should not press them on anyone.
_SLURS = {"en": {"ABO", "JAP", "LEZ"}, "fr": {"DYKE", "FEUJ"}, "nl": {"MOF"}}


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=click.Choice(LANGUAGES))
@click.option("--games", type=click.IntRange(min=1), help="The default gives the bundled files.")
def main(languages: tuple[str, ...], games: int | None) -> None:
    for language in languages or LANGUAGES:
        lexicon = Lexicon.bundled(language)
        # wordfreq has one list for both kinds of Norwegian.
        is_known = known_words(lexicon, evidence.frequencies(language.replace("nn", "nb")))
        tally = self_play(lexicon, games or _GAMES.get(language, _GAMES_OTHERWISE), seed=0)
        slurs = _SLURS.get(language, set())
        ranked = teaching_order(tally, lexicon, is_known, _WORDS + len(slurs))
        words = [word for word in ranked if word.word not in slurs][:_WORDS]
        path = bundled_path(language, "useful")
        path.write_bytes(pack_useful(words))
        click.echo(f"Wrote {len(words)} words to {path}")


if __name__ == "__main__":
    main()
