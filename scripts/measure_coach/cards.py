"""Whether cards keep their verdicts under four times the thought and another seed.

python -m scripts.measure_coach.cards [CARDS] [--keep FOLDER]    # exits 1 below 95%

The cards are made as the coach makes them, from the Danish games of an ordinary player. A card
keeps its verdicts if the deeper look finds its best move no mistake and the game's move a mistake,
and if the card takes the deeper look's own choice as right.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path

from feudbot import Lexicon
from feudbot.coach.cards import Mistake
from feudbot.coach.mistake_cards import (
    SECOND_LOOK,
    confirming_steps,
    judging_steps,
    mistake_card,
    rating,
)
from feudbot.review.grades import is_mistake
from feudbot.steps import finish
from feudbot.strategy.advice import Advice
from feudbot.strategy.advising import advice_steps
from scripts.measure_mistakes import analysed, kept
from scripts.ordinary_play import ordinary_game

_DEEPER = replace(SECOND_LOOK, seed=2, effort=4, n=10, threads=1)  # `n` is only for the reasons


def confirmed_cards(
    lexicon: Lexicon, folder: Path | None, tally: Counter[str]
) -> Iterator[Mistake]:
    for seed in count():
        for number, turn in enumerate(ordinary_game(lexicon, seed)[0]):
            name = f"{seed}-{number}"
            judged = kept(folder, f"turn-{name}", partial(analysed, lexicon, *turn))
            card = mistake_card(judged, lexicon, 0, None, None)
            tally["turns"] += 1
            if card and card.mistake:
                tally["costly turns"] += 1
                steps = confirming_steps(card.mistake, lexicon)
                if mistake := kept(folder, f"card-{name}", partial(finish, steps)):
                    yield mistake


def deeper_look(mistake: Mistake, lexicon: Lexicon) -> Advice:
    verdict = mistake.verdict
    assert verdict.played
    moves = verdict.best.move, verdict.played.move
    return finish(advice_steps(mistake.position, lexicon, _DEEPER, include=moves))


def faults_of(mistake: Mistake, deeper: Advice, lexicon: Lexicon) -> Iterator[str]:
    verdict, leader = mistake.verdict, deeper.candidates[0]
    valued = {candidate.move: candidate for candidate in deeper.candidates}
    assert verdict.played
    if is_mistake(leader, valued[verdict.best.move]):
        yield "its best move is a mistake"
    if not is_mistake(leader, valued[verdict.played.move]):
        yield "the game's move is no mistake"
    if not finish(judging_steps(mistake, leader.move, lexicon)).is_right:
        yield "it refuses the deeper look's choice"


def other_answers(mistake: Mistake, deeper: Advice, lexicon: Lexicon) -> Iterator[str]:
    """Give each of the deeper look's candidates as an answer."""
    for candidate in deeper.candidates:
        yield "answers"
        is_right = finish(judging_steps(mistake, candidate.move, lexicon)).is_right
        if not is_right and not is_mistake(deeper.candidates[0], candidate):
            yield "answers refused, though no mistake"
        if is_right != rating(deeper.candidates[0], candidate).is_right:
            yield "answers judged otherwise"


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure how well the cards' verdicts hold.")
    parser.add_argument("cards", type=int, nargs="?", default=200)
    parser.add_argument("--keep", type=Path, help="a folder of your own, for work to use again")
    given, lexicon, tally = parser.parse_args(), Lexicon.load("da"), Counter[str]()
    for mistake in islice(confirmed_cards(lexicon, given.keep, tally), given.cards):
        tally["cards"] += 1
        deeper = kept(
            given.keep, f"deeper-{tally['turns']}", partial(deeper_look, mistake, lexicon)
        )
        faults = list(faults_of(mistake, deeper, lexicon))
        answers = Counter(other_answers(mistake, deeper, lexicon))
        tally += answers
        tally["cards that keep their verdicts"] += not faults
        tally["cards with no answer refused, though no mistake"] += (
            "answers refused, though no mistake" not in answers
        )
        tally["cards with no answer judged otherwise"] += "answers judged otherwise" not in answers
        if faults:
            bag = mistake.position.in_bag
            print(f"card {tally['cards']}, {bag} in the bag: {', '.join(faults)}", flush=True)
    for name, number in tally.items():
        print(f"{number:5} {name}")
    return tally["cards that keep their verdicts"] >= 0.95 * tally["cards"]


if __name__ == "__main__":
    sys.exit(not main())
