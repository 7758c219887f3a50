"""python -m scripts.fit_opponents: learn dictionaries/opponents.json from Danish games."""

import json
import os
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import click

from feudbot import Lexicon
from feudbot.strategy.opponent.model import model_file
from feudbot.threads import cores
from scripts.fit_opponents.fitting import fit
from scripts.fit_opponents.people import PEOPLE, Played, family, play
from scripts.measure_mistakes import kept


@cache
def _words() -> Lexicon:
    return Lexicon.load("da")


def _round(number: int, keep: Path | None) -> list[Played]:
    """Play a game against each of the people."""
    seeds, people = range(number * PEOPLE, (number + 1) * PEOPLE), family()
    return kept(keep, f"round-{number}", lambda: [play(seed, _words(), people) for seed in seeds])


@click.command(help=__doc__)
@click.option("--games", default=60, help="Against each person.")
@click.option("--processes", default=cores())
@click.option("--keep", type=Path, help="A folder of your own, for games to use again.")
def main(games: int, processes: int, keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUDBOT_HOME"] = home  # the bundled list, without anyone's own words
        with ProcessPoolExecutor(processes) as pool:
            rounds = list(pool.map(_round, range(games), [keep] * games))
    text = json.dumps(fit([game for some in rounds for game in some], click.echo), indent=1)
    text = re.sub(r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), text)
    model_file().write_text(text + "\n", encoding="utf-8", newline="\n")
    click.echo(f"Wrote {model_file()}")


if __name__ == "__main__":
    main()
