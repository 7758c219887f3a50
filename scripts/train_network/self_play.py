"""Games by equity in every language, with the network's inputs after each move."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import TO_THE_END, Network, Playouts, letter_roles
from feudbot.play.layouts import rules_for
from feudbot.rules import LANGUAGES, Position
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.simulation.deals import deal
from feudbot.threads import each
from feudbot.words import Lexicon

_TRAINING = 3  # keeps these deals apart from the arena's and the leaves'
_LOGGED = 44  # turns; the rare game that is longer is left out
_GAMES_A_BOARD = 10
_DANISH_SHARE, _RANDOM_SHARE = 0.5, 0.25


@dataclass
class Turns:
    """A row for each turn that did not end its game, in the order of play."""

    inputs: NDArray[np.float16]  # blind to the other rack, and not
    answer: NDArray[np.float32]  # what the next turn gave the other player, with any leftovers
    to_go: NDArray[np.int16]  # rows to the end of this game
    lead: NDArray[np.float32]  # the mover's, after the move
    final: NDArray[np.float32]  # and at the end


def self_play(games: int, seed: int, threads: int) -> tuple[Turns, dict[str, NDArray[Any]]]:
    """The turns, and each language's `letter_roles`."""
    parts, roles = list[Turns](), {}
    for slot, language in enumerate(LANGUAGES):
        lexicon = Lexicon.load(language)
        roles[language] = letter_roles(lexicon)
        network = Network(roles[language] | {"language": slot})
        share = _DANISH_SHARE if language == "da" else (1 - _DANISH_SHARE) / (len(LANGUAGES) - 1)
        boards = range(max(1, round(games * share / _GAMES_A_BOARD)))
        jobs = [(lexicon, network, [_TRAINING, seed, slot, board]) for board in boards]
        parts += each(lambda job: _on_one_board(*job), jobs, threads)
    columns = {name: [vars(part)[name] for part in parts] for name in vars(parts[0])}
    tables = {name: np.stack([roles[code][name] for code in LANGUAGES]) for name in roles["da"]}
    return Turns(**{name: np.concatenate(column) for name, column in columns.items()}), tables


def _on_one_board(lexicon: Lexicon, network: Network, seed: list[int]) -> Turns:
    rng = np.random.default_rng(seed)
    board = "random" if rng.random() < _RANDOM_SHARE else "standard"
    rules = rules_for(board, lexicon.tiles, random.Random(str(seed)))
    start, leaves = Position(rules, rules.empty_board(), ()), leaves_for(lexicon.language)
    deals = deal(start, _GAMES_A_BOARD, rng)
    games = Playouts(start, lexicon).play(deals, (leaves, leaves), TO_THE_END, _LOGGED, network)
    number, turns = np.arange(_LOGGED), games.turns[:, None]
    sign, to_go = 1 - 2 * (number % 2), turns - 2 - number
    leads = np.cumsum(games.log.score * sign, axis=1)
    leads = np.where(number + 1 < turns, leads, games.lead[:, None])
    kept = (to_go >= 0) & (turns <= _LOGGED)
    return Turns(
        games.inputs[kept].astype(np.float16),
        ((leads - np.roll(leads, -1, axis=1)) * sign)[kept].astype(np.float32),
        to_go[kept].astype(np.int16),
        (leads * sign)[kept].astype(np.float32),
        (games.lead[:, None] * sign)[kept].astype(np.float32),
    )
