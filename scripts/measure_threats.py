"""How long a square's threats and block take, and how ordinary the risks' words are.

python -m scripts.measure_threats [GAMES]
"""

import random
import sys
import time
from collections.abc import Iterator
from statistics import median

from feudbot import Lexicon, advise
from feudbot.review.consult import WordChoice
from feudbot.review.squares import square_steps
from feudbot.rules import Game, Position, Rules
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from feudbot.strategy.thinking import Thinking

EVERY = 4  # turns


def positions(lexicon: Lexicon, games: int) -> Iterator[Position]:
    for seed in range(games):
        rng = random.Random(seed)
        game, played = Game.deal(Rules(lexicon.tiles), rng), []
        while not game.over:
            played.append(game.position)
            best = advise(game.position, lexicon, "equity", k=1).candidates[0]
            game = game.after(best.move, rng)
        yield from played[seed % EVERY :: EVERY]


def main() -> None:
    lexicon, thinking = Lexicon.load("da"), Thinking(threads=1)
    seconds: dict[bool, list[float]] = {False: [], True: []}
    examples = []
    for position in positions(lexicon, int(sys.argv[1]) if sys.argv[1:] else 2):
        candidates = advise(position, lexicon, "reply", threads=1).candidates
        risks = [(c.move, c.risk) for c in candidates if c.risk]
        examples += [risk.example for _, risk in risks if risk.example]
        for mine, risk in risks[:1]:
            for block, taken in seconds.items():
                start = time.process_time()
                asked = Reading(position), risk.square, WordChoice(), thinking
                finish(square_steps(*asked, mine=mine, block=block))
                taken.append(time.process_time() - start)
    for block, taken in seconds.items():
        name = "with the block" if block else "threats alone"
        print(f"{name}: median {median(taken):.3f} s of CPU on {len(taken)} squares")
    sure = [word for word in examples if all(map(lexicon.is_sure, word.words))]
    everyday = sum(lexicon.is_common(word.word) for word in sure)
    print(f"{len(examples)} risks: {len(sure)} with a sure word, {everyday} with an everyday one")


if __name__ == "__main__":
    main()
