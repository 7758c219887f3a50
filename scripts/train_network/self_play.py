"""Games in which the network plays itself to learn from, or another network to be tested."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import Network, Playouts
from feudbot.engine.best import Scratch
from feudbot.engine.board import board_of
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Records
from feudbot.engine.network import INPUTS
from feudbot.engine.spots import MOST_SPOTS
from feudbot.play.layouts import rules_for
from feudbot.rules import LANGUAGES, Position, Rules
from feudbot.strategy.arena import Match, Pair
from feudbot.strategy.learned import Arrays, leaves_for
from feudbot.strategy.simulation.deals import deal
from feudbot.threads import each
from feudbot.words import Lexicon
from scripts.train_network.playing import LOTS, NOTE, Diary, Side, Table, play_by_network
from scripts.train_network.roles import letter_roles

_TRAINING, _TESTING = 3, 4  # keep these deals apart from the arena's and the leaves'
_NOTED = 44  # turns; the rare game that is longer is left out
_GAMES_A_JOB = 10
_DANISH_SHARE, _RANDOM_SHARE = 0.5, 0.25


@dataclass
class Turns:
    """A row for each turn that did not end its game, in the order of play."""

    inputs: NDArray[np.float16]  # blind to the other rack, and not
    answer: NDArray[np.float32]  # what the next turn gave the other player, without its luck
    number: NDArray[np.int16]  # rows since the start of this game
    to_go: NDArray[np.int16]  # and to its end
    lead: NDArray[np.float32]  # the mover's, after the move
    final: NDArray[np.float32]  # and at the end

    @staticmethod
    def joined(parts: Iterable["Turns"]) -> "Turns":
        return Turns(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))


@cache
def roles_of(language: str) -> Arrays:
    return letter_roles(Lexicon.load(language))


def side_of(layers: Arrays, language: str) -> Side:
    network = Network({**layers, **roles_of(language), "language": LANGUAGES.index(language)})
    return Side(leaves_for(language).table, network.table)


def self_play(layers: Arrays, games: int, seed: int, threads: int) -> Turns:
    parts = list[Turns]()
    for slot, language in enumerate(LANGUAGES):
        share = _DANISH_SHARE if language == "da" else (1 - _DANISH_SHARE) / (len(LANGUAGES) - 1)
        boards = range(max(1, round(games * share / _GAMES_A_JOB)))
        play = partial(_on_one_board, Lexicon.load(language), side_of(layers, language))
        parts += each(play, [[_TRAINING, seed, slot, board] for board in boards], threads)
    return Turns.joined(parts)


def match(ours: Side, theirs: Side, language: str, games: int, seed: int, threads: int) -> Match:
    """Play each deal from both seats."""
    lexicon = Lexicon.load(language)

    def pairs(job: int) -> list[Pair]:
        leads = []
        for sides in (ours, theirs), (theirs, ours):
            rng = np.random.default_rng([_TESTING, seed, job])
            leads.append(_played(lexicon, Rules(lexicon.tiles), sides, rng, 0)[0]["lead"].tolist())
        return [Pair((first, -second)) for first, second in zip(*leads, strict=True)]

    jobs = range(max(1, games // 2 // _GAMES_A_JOB))
    return Match([pair for some in each(pairs, jobs, threads) for pair in some])


def _played(
    lexicon: Lexicon, rules: Rules, sides: tuple[Side, Side], rng: np.random.Generator, noted: int
) -> tuple[Records, Diary]:
    start, shape = Position(rules, rules.empty_board(), ()), (_GAMES_A_JOB, noted)
    games, index = (
        Playouts(start, lexicon).dealt(deal(start, shape[0], rng)),
        index_for(start, lexicon),
    )
    inputs = np.zeros((*shape, 2, INPUTS), np.float32)
    diary = Diary(np.zeros(shape, NOTE), inputs, rng.random((*shape, LOTS)))
    memory = Table.new(), Scratch.for_spots(MOST_SPOTS)
    play_by_network(index, board_of(start, index), *sides, *memory, games, diary)
    return games, diary


def _on_one_board(lexicon: Lexicon, side: Side, seed: list[int]) -> Turns:
    rng = np.random.default_rng(seed)
    board = "random" if rng.random() < _RANDOM_SHARE else "standard"
    rules = rules_for(board, lexicon.tiles, random.Random(str(seed)))
    games, diary = _played(lexicon, rules, (side, side), rng, _NOTED)
    number, turns, leads = np.arange(_NOTED), games["turns"][:, None], diary.notes["lead"]
    sign, to_go = 1 - 2 * (number % 2), turns - 2 - number
    answer = (leads - np.roll(leads, -1, axis=1)) * sign - np.roll(diary.notes["luck"], -1, axis=1)
    kept: NDArray[Any] = (to_go >= 0) & (turns <= _NOTED)
    return Turns(
        diary.inputs[kept].astype(np.float16),
        answer[kept].astype(np.float32),
        (number + 0 * turns)[kept].astype(np.int16),
        to_go[kept].astype(np.int16),
        (leads * sign)[kept].astype(np.float32),
        (games["lead"][:, None] * sign)[kept].astype(np.float32),
    )
