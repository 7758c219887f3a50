"""Solve a year of daily puzzles, and pass every answer through the players' own judge.

    python -m scripts.measure_puzzles free-grid --language da
    python -m scripts.measure_puzzles three-plays --every 5

Three Plays takes its four levels in turn. Times are CPU time, with the word list open.
"""

import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from statistics import mean, median
from typing import TypeVar

import click

from feudbot.play.puzzles import free_grid, three_plays
from feudbot.play.puzzles.best_line import best_line, computer_game
from feudbot.play.puzzles.grid_bot import bot_grid
from feudbot.play.puzzles.levels import LEVELS
from feudbot.play.puzzles.three_plays import ThreePlays
from feudbot.rules import LANGUAGES
from feudbot.words import Lexicon

Deal = TypeVar("Deal")
Answer = TypeVar("Answer")
YEAR = [date(2027, 1, 1) + timedelta(days=number) for number in range(365)]


def measure_free_grid(days: Sequence[date], lexicon: Lexicon) -> None:
    deals = [free_grid.deal(day, lexicon.language) for day in days]
    grids = _timed(bot_grid, deals, lexicon)
    scored = [free_grid.judge(*pair, lexicon) for pair in zip(deals, grids, strict=True)]
    scores = [tally.score for tally in scored]
    print(f"All tiles laid on {sum(tally.bonus > 0 for tally in scored)} of {len(days)} days.")
    print(f"Score: lowest {min(scores)}, median {median(scores)}, highest {max(scores)}.")


def measure_three_plays(days: Sequence[date], lexicon: Lexicon) -> None:
    levels, language = list(LEVELS), lexicon.language
    deals = [three_plays.deal(d, language, levels[at % len(levels)]) for at, d in enumerate(days)]
    computer = [_judged(computer_game(deal, lexicon), lexicon) for deal in deals]
    lines = _timed(best_line, deals, lexicon)
    best = [_judged(line.game, lexicon) for line in lines]
    beaten = sum(ours > theirs for ours, theirs in zip(best, computer, strict=True))
    print(f"Proven on {sum(line.proven for line in lines)} of {len(days)} days.")
    print(f"Mean score: computer {mean(computer):.0f}, best {mean(best):.0f}; {beaten} are higher.")


def _judged(answer: ThreePlays, lexicon: Lexicon) -> int:
    game = ThreePlays.start(answer.deal)
    for move in answer.moves:
        game = game.after(game.judge(move.placements, lexicon))
    if game.score != answer.score:
        raise SystemExit(f"{answer.deal} scores {game.score}, not {answer.score}.")
    return game.score


def _timed(
    solve: Callable[[Deal, Lexicon], Answer], deals: Sequence[Deal], lexicon: Lexicon
) -> list[Answer]:
    answers, seconds = [], []
    for deal in deals:
        start = time.process_time()
        answers.append(solve(deal, lexicon))
        seconds.append(time.process_time() - start)
    print(f"Seconds: median {median(seconds):.2f}, longest {max(seconds):.2f}.")
    return answers


MEASURES = {"free-grid": measure_free_grid, "three-plays": measure_three_plays}


@click.command(help=__doc__)
@click.argument("puzzle", type=click.Choice(list(MEASURES)))
@click.option("--language", type=click.Choice(LANGUAGES), default="en")
@click.option("--every", type=click.IntRange(min=1), default=1, help="Take every Nth day.")
def main(puzzle: str, language: str, every: int) -> None:
    MEASURES[puzzle](YEAR[::every], Lexicon.load(language))


if __name__ == "__main__":
    main()
