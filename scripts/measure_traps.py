"""How often the advice wins a lost endgame against simulated people, with and without the rating.

    python -m scripts.measure_traps

The scores of each Danish endgame are set so that best play loses it narrowly.
"""

import random
from dataclasses import replace
from itertools import count, islice

import click
import numpy as np

from feudbot import Lexicon, Opponent, advise, solve_endgame
from feudbot.rules import Game, Rules
from feudbot.strategy.arena import Estimate
from feudbot.strategy.opponent.model import model
from scripts.fit_opponents.people import family
from scripts.ordinary_play import equity_move

_MOST_BEHIND = 30  # points, at the end of the best line


def lost_endgame(seed: int, lexicon: Lexicon) -> Game | None:
    rng = random.Random(f"traps {seed}")
    game = Game.deal(Rules(lexicon.tiles), rng)
    while game.bag and not game.over:
        game = game.after(equity_move(game.position, lexicon), rng)
    if game.over or not (best := solve_endgame(game.position, lexicon, 0.1)).exact:
        return None
    scores = 400 - best.spread - rng.randint(1, _MOST_BEHIND), 400
    return replace(game, scores=scores[::-1] if game.player else scores)


def played(game: Game, lexicon: Lexicon, seed: int, effort: float, is_rated: bool) -> list[float]:
    """Return the first stated chance, the result, and the final lead."""
    me, stated, number = game.player, [], seed % len(family())
    handicap, share, rare_words = model()["people"][number]
    opponent = Opponent(handicap, 0, share, rare_words) if is_rated else None
    while not game.over:
        luck = random.Random(f"{seed} {game.board}")
        if game.player == me:
            best = advise(game.position, lexicon, n=1, effort=effort, opponent=opponent)
            stated.append(best.candidates[0].win_chance or 0)
            game = game.after(best.candidates[0].move, luck)
        else:
            game = game.after(family()[number].move(game.position, lexicon, seed, luck), luck)
    lead = game.final_scores[me] - game.final_scores[1 - me]
    return [100 * stated[0], 50 + 50 * np.sign(lead), lead]


@click.command(help=__doc__)
@click.option("--endgames", default=240)
@click.option("--effort", default=0.25)
def main(endgames: int, effort: float) -> None:
    lexicon = Lexicon.load("da")
    games = islice(filter(None, (lost_endgame(seed, lexicon) for seed in count())), endgames)
    rows = [
        [played(game, lexicon, seed, effort, is_rated) for is_rated in (False, True)]
        for seed, game in enumerate(games)
    ]
    blind, rated = np.array(rows).transpose(1, 2, 0)
    figures = {"wins without the rating, %": blind[1], "wins with it, %": rated[1]}
    figures |= {"the gain": rated[1] - blind[1], "the stated chance, %": rated[0]}
    for name, column in (figures | {"the change in the lead": rated[2] - blind[2]}).items():
        found = Estimate.of(column.tolist())
        click.echo(f"{name}: {found.mean:.1f} ± {found.margin:.1f}")


if __name__ == "__main__":
    main()
