"""Whether the rating, which is fitted on Danish, holds in the other languages.

python -m scripts.measure_opponents [LANGUAGE ...]

In each language the network plays once against each of the simulated people. It prints the mean
of the ratings by a whole game's plays, beside the mean by which those people really lost.
"""

import random
import sys
from dataclasses import replace
from statistics import fmean, stdev

from feudbot import Lexicon, rate_opponent
from feudbot.rules import LANGUAGES, STANDARD_BONUSES, Game, Rules
from scripts.fit_opponents.people import Person, family, feudbots


def rated_and_lost(person: Person, lexicon: Lexicon, seed: int) -> tuple[float, int]:
    luck, plays = random.Random(f"measuring {seed}"), []
    game = replace(Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), luck), player=seed % 2)
    while not game.over:
        position = game.position
        if game.player:
            plays.append((position, move := person.move(position, lexicon, seed, luck)))
        else:
            move = feudbots(position, lexicon).move
        game = game.after(move, luck)
    return rate_opponent(plays, lexicon).handicap, game.final_scores[0] - game.final_scores[1]


def main() -> None:
    for language in sys.argv[1:] or LANGUAGES:
        lexicon = Lexicon.load(language)
        games = [rated_and_lost(person, lexicon, seed) for seed, person in enumerate(family())]
        gaps = [lost - rated for rated, lost in games]
        margin = 1.96 * stdev(gaps) / len(gaps) ** 0.5
        rated = fmean(rated for rated, _ in games)
        print(f"{language}: rated {rated:.0f}, and lost by {fmean(gaps):+.0f} ± {margin:.0f} more")


if __name__ == "__main__":
    main()
