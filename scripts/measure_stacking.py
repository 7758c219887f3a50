"""How long the computer takes over a turn with stacking. Run: python scripts/measure_stacking.py"""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace

import click

from feudbot.play import computer, turns
from feudbot.play.practice import Practice, new_game
from feudbot.play.settings import Settings
from feudbot.rules import BLANK
from feudbot.rules.game import recounted


def seconds_for_reply(practice: Practice, two_blanks: bool) -> float:
    """Processor time, which a busy machine does not stretch. The search uses one core."""
    racks = practice.game.racks[0], practice.game.racks[practice.game.player]
    if two_blanks:
        racks = racks[0], (BLANK, BLANK, *(tile for tile in racks[1] if tile != BLANK))[:7]
    due = replace(
        practice, start=recounted(replace(practice.game, player=1, racks=racks)), turns=()
    )
    began = time.process_time()
    computer.reply(due)
    return time.process_time() - began


def positions(language: str, seed: int) -> Iterator[Practice]:
    """Every turn of a game between two followers of the hints."""
    settings = Settings(language, "person", stacking=True, hint_style="word")
    practice = new_game(settings, seed)
    while not practice.ending:
        yield replace(practice, settings=replace(settings, opponent="strong"))
        hint = computer.hint(practice).hint
        assert hint is not None
        practice = turns.moved(practice, hint.move)


@click.command()
@click.option("--games", default=2, show_default=True)
@click.argument("languages", nargs=-1)
def main(games: int, languages: tuple[str, ...]) -> None:
    for language in languages or ("da", "en"):
        played = [practice for seed in range(games) for practice in positions(language, seed)]
        for name, two_blanks in (("as dealt", False), ("two blanks", True)):
            times = [seconds_for_reply(practice, two_blanks) for practice in played]
            middle, most = statistics.median(times), max(times)
            print(
                f"{language}, {name}: {len(times)} turns, median {middle:.2f} s, most {most:.2f} s"
            )


if __name__ == "__main__":
    main()
