"""python -m scripts.train_network: improve dictionaries/network.npz by self-play.

In each generation the network plays itself, and a copy learns from these games and the last
generation's. The copy takes over only if it wins a Danish match against it. Last comes a match in
every language against the network that the run began with.
"""

import os
import tempfile

import click
import numpy as np
import torch

from feudbot.engine.network import LAYERS, NOW
from feudbot.rules import LANGUAGES
from feudbot.strategy.learned import Arrays, network_file, network_for, save_network
from feudbot.threads import cores
from scripts.train_network.fitting import fit_later, fit_now
from scripts.train_network.self_play import Turns, match, roles_of, self_play, side_of


def _save(now: Arrays, later: Arrays) -> None:
    roles = [roles_of(language) for language in LANGUAGES]
    save_network(
        {name: np.stack([now[name], later[name]]) for name in LAYERS},
        {name: np.stack([each[name] for each in roles]) for name in roles[0]},
    )
    click.echo(f"Wrote {network_file()}")


@click.command(help=__doc__)
@click.option("--generations", type=click.IntRange(1), default=3)
@click.option("--games", default=45_000, help="A generation's. Each takes 320 kB of memory.")
@click.option("--match-games", default=10_000, help="The last matches have a fifth as many.")
@click.option("--epochs", default=5)
@click.option("--seed", default=0, help="Give each run its own, for new deals.")
@click.option("--threads", default=cores())
def main(
    generations: int, games: int, match_games: int, epochs: int, seed: int, threads: int
) -> None:
    def wins(ours: Arrays, theirs: Arrays, language: str, count: int, deals: int) -> float:
        sides = side_of(ours, language), side_of(theirs, language)
        found = match(*sides, language, count, deals, threads)
        wins, lead = found.wins, found.lead
        click.echo(
            f"{language}: wins {wins.mean:.1%} ± {wins.margin:.1%}, "
            f"and leads by {lead.mean:.1f} ± {lead.margin:.1f}"
        )
        return wins.mean

    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    with tempfile.TemporaryDirectory() as home:
        # The bundled lists, without anyone's own words, and a kernel compiled from today's engine.
        os.environ["FEUDBOT_HOME"] = os.environ["FEUDBOT_CACHE"] = home
        best: Arrays = {name: network_for("da").table[name][NOW] for name in LAYERS}
        first, played = best, list[Turns]()
        for deals in range(1000 * seed, 1000 * seed + generations):
            played = [*played[-1:], self_play(best, games, deals, threads)]
            turns = Turns.joined(played)
            click.echo(f"Learning from {len(turns.lead):,} turns")
            learned = fit_now(best, turns, epochs, click.echo)
            if wins(learned, best, "da", match_games, deals) > 0.5:
                best = learned
                _save(best, fit_later(best, turns, epochs, click.echo))
            del turns  # to make room for the next games
        for language in LANGUAGES:
            wins(best, first, language, match_games // 5, 1000 * seed + generations)


if __name__ == "__main__":
    main()
