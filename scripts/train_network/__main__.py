"""python -m scripts.train_network: learn dictionaries/network.npz by self-play."""

import os
import tempfile

import click
import torch

from feudbot.strategy.learned import network_file, save_network
from feudbot.threads import cores
from scripts.train_network.fitting import fit
from scripts.train_network.self_play import self_play


@click.command(help=__doc__)
@click.option("--games", default=100_000, help="Each takes about 80 kB of memory.")
@click.option("--epochs", default=8)
@click.option("--seed", default=0)
@click.option("--threads", default=cores())
def main(games: int, epochs: int, seed: int, threads: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUDBOT_HOME"] = home  # the bundled lists, without anyone's own words
        turns, roles = self_play(games, seed, threads)
    torch.set_num_threads(threads)
    click.echo(f"Played {len(turns.lead):,} turns")
    save_network(fit(turns, epochs, seed, click.echo), roles)
    click.echo(f"Wrote {network_file()}")


if __name__ == "__main__":
    main()
