"""What each part of `strong` gains, on a bank of Danish positions from self-play.

    python -m scripts.measure_choices --games 40 --opponent neural

Where the players choose different moves, those are valued by long thought: five turns deep on the
same deals, with the tiles that the opponent really kept. That resolves far more than a match.
"""

import json
import random
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from feudbot import Lexicon, Move, Position, advise
from feudbot.engine import Playouts
from feudbot.play.levels import level_named
from feudbot.rules import RACK_SIZE, Game, Rules, judge
from feudbot.steps import finish
from feudbot.strategy.advice import Holding
from feudbot.strategy.arena import Estimate
from feudbot.strategy.drafts import paced
from feudbot.strategy.learned import leaves_for, network_for
from feudbot.strategy.neural import expected
from feudbot.strategy.opponent.rating import rate_from_board
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import Inference, deal
from feudbot.strategy.simulation.inference import holdings, infer, none_drawn

Player = Callable[[Position], Move]
_LEAST_IN_BAG, _TURNS = 8, 5
_OTHER = """
import json, sys, feudbot
words = feudbot.Lexicon.from_file(sys.argv[1], language="da")
for line in sys.stdin:
    position = feudbot.Position.from_dict(json.loads(line))
    advice = feudbot.advise(position, words, n=1, threads=1, effort=float(sys.argv[2]))
    move = advice.candidates[0].move
    print(json.dumps([move.placements, move.tiles]), flush=True)
"""


def bank(lexicon: Lexicon, opponent: str, games: int, seed: int) -> Iterator[tuple[Position, str]]:
    """Positions after the opponent's turns, each with the tiles that they kept."""
    for number in range(games):
        rng = random.Random(f"bank {seed} {number}")
        game, kept = Game.deal(Rules(lexicon.tiles), rng), None
        while not game.over and len(game.bag) >= _LEAST_IN_BAG:
            position, is_mine = game.position, (game.player + number) % 2
            if kept is not None and (is_mine or opponent == "neural"):
                yield position, kept
            options = Options(k=1, explain=False, seed=rng.getrandbits(32))
            drafts = level_named("neural" if is_mine else opponent)(position, lexicon, options)
            move = finish(paced(drafts)).candidates[0].move
            game, kept = game.after(move, rng), "".join(position.rack_without(move.tiles))


def worth(position: Position, kept: str, move: Move, lexicon: Lexicon, deals: int) -> list[float]:
    """The points, and the percentage of wins."""
    known = np.zeros((1, len(position.unseen)), bool)
    for at, tile in enumerate(kept):
        known[0, position.unseen.index(tile) + kept[:at].count(tile)] = True
    rng = np.random.default_rng([len(position.placed), *map(ord, kept)])
    dealt = deal(position, deals, rng, Inference(known, np.array([2**20])), evenly=True)
    leaves, playouts = leaves_for("da"), Playouts(position, lexicon, move)
    games = playouts.play(dealt, (leaves, leaves), _TURNS, network=network_for("da"))
    gains, chances = expected(position, games)
    return [gains.mean(), 100 * chances.mean()]


def truth_of(position: Position, kept: str, held: Holding) -> tuple[float, float, float]:
    """The chance without inference, the one that is stated, and the true one."""
    pool, drawn = len(position.unseen) - len(kept), RACK_SIZE - len(kept)
    lacks = held.tile not in kept and none_drawn(position.unseen.count(held.tile), pool, drawn)
    return held.usual, held.chance, 1 - lacks


def player_in(python: str, words: Path, effort: float) -> Player:
    # Isolated, or it would import the feudbot of the current folder.
    command, pipe = [python, "-I", "-c", _OTHER, str(words.resolve()), str(effort)], subprocess.PIPE
    other = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")

    def choose(position: Position) -> Move:
        assert other.stdin and other.stdout
        print(json.dumps(position.to_dict()), file=other.stdin, flush=True)
        laid, tiles = json.loads(other.stdout.readline())
        if laid:
            return judge(position, [tuple(placement) for placement in laid])
        return Move.swap(tiles) if tiles else Move.passing()

    return choose


@click.command(help=__doc__)
@click.option("--games", default=40)
@click.option("--opponent", default="neural", help="A strategy, or a level of the practice game.")
@click.option("--effort", default=0.05, help="About 0.1 s a turn.")
@click.option("--deals", default=600, help="For valuing a move.")
@click.option("--seed", default=0)
@click.option("--words", type=click.Path(exists=True, path_type=Path))
@click.option("--their-python", help="An interpreter with another release. It needs --words.")
def main(
    games: int,
    opponent: str,
    effort: float,
    deals: int,
    seed: int,
    words: Path | None,
    their_python: str | None,
) -> None:
    lexicon = Lexicon.from_file(words, "da") if words else Lexicon.load("da")

    def by(strategy: str, effort: float = effort, is_rated: bool = False) -> Player:
        def choose(position: Position) -> Move:
            rated = rate_from_board(position, lexicon) if is_rated else None
            advice = advise(
                position, lexicon, strategy, n=1, threads=1, effort=effort, opponent=rated
            )
            return advice.candidates[0].move

        return choose

    players = {"strong": by("strong"), "equity": by("equity"), "neural": by("neural")}
    players["strong without inference"] = lambda p: by("strong")(replace(p, last_move=()))
    players["strong with the default budget"] = by("strong", 1)
    players["strong with the rating"] = by("strong", is_rated=True)
    if their_python and words:
        players["the other release"] = player_in(their_python, words, effort)
    rows, guesses = [], dict[str, list[tuple[float, float, float]]]()
    for position, kept in bank(lexicon, opponent, games, seed):
        inference = infer(position, lexicon, Options())
        for held in holdings(position, inference) if inference else ():
            kind = "holds" if held.chance > held.usual else "lacks"
            guesses.setdefault(kind, []).append(truth_of(position, kept, held))
        moves = [player(position) for player in players.values()]
        rivals = set(moves) if len(set(moves)) > 1 else set()
        worths = {move: worth(position, kept, move, lexicon, deals) for move in rivals}
        rows.append([worths.get(move, [0, 0]) for move in moves])
    click.echo(f"{len(rows)} positions. What `strong` gains a turn, with 95% intervals:")
    for name, gaps in zip(players, (np.array(rows)[:, :1] - rows).transpose(1, 2, 0), strict=True):
        points, wins = (Estimate.of(column.tolist()) for column in gaps)
        said = (
            f"{points.mean:.2f} ± {points.margin:.2f} points, {wins.mean:.3f} ± {wins.margin:.3f}"
        )
        if name != "strong":
            click.echo(f"on {name}: {said}% of wins")
    for kind, chances in guesses.items():
        usual, stated, true = np.mean(chances, axis=0)
        click.echo(
            f"{kind}, {len(chances)}: {usual:.0%} by chance, {stated:.0%} said, {true:.0%} true"
        )


if __name__ == "__main__":
    main()
