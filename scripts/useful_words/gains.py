"""What each word gains in self-play: the equity that the player would have lost without it."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice

from feudbot.engine import valued_moves, valued_parts
from feudbot.review.mistake_kinds import words_made
from feudbot.rules import RACK_SIZE, Move, Position, Rules
from feudbot.rules.game import Game
from feudbot.strategy.learned import leaves_for
from feudbot.words import Lexicon

Letters = tuple[str, ...]
Choice = tuple[Move, float]  # a move and its equity


@dataclass
class Use:
    """A use sums up the turns on which the best move made one word."""

    turns: int = 0
    gain: float = 0.0
    as_hook: list[tuple[int, float]] = field(default_factory=list)  # the index laid, and the gain
    laid: Counter[int] = field(default_factory=Counter)  # how often each index came from the rack


@dataclass
class Tally:
    """A tally has the uses of words, and of the sevens by their sorted letters."""

    games: int = 0
    words: defaultdict[Letters, Use] = field(default_factory=lambda: defaultdict(Use))
    sevens: defaultdict[Letters, Use] = field(default_factory=lambda: defaultdict(Use))

    def add_turn(self, position: Position, choices: Iterable[Choice]) -> Move:
        """Credit the words of the first choice, and return it. The last must make no word."""
        later = iter(choices)
        best, equity = next(later)
        seen: list[Choice] = []

        def gain_without(is_needed: Callable[[Move], bool]) -> float:
            while not (values := [value for move, value in seen if not is_needed(move)]):
                seen.append(next(later))
            return equity - values[0]

        # A play can make the same word twice, but the player would lose that play only once.
        for made in {made.letters: made for made in words_made(position, best)}.values():
            use, gain = self.words[made.letters], gain_without(_makes(made.word))
            use.turns += 1
            use.gain += gain
            use.laid.update(made.laid)
            if made.is_hook:
                use.as_hook.append((made.laid[0], gain))
            if len(made.laid) == len(made.letters) == RACK_SIZE:
                use = self.sevens[tuple(sorted(made.letters))]
                use.turns += 1
                use.gain += gain_without(_makes_anagram(made.word))
        return best


def _makes(word: str) -> Callable[[Move], bool]:
    return lambda move: word in move.words


def _makes_anagram(word: str) -> Callable[[Move], bool]:
    """A seven is asked as a rack, so its anagrams are no way to do without it."""
    return lambda move: len(move.tiles) == RACK_SIZE and sorted(move.word) == sorted(word)


def self_play(lexicon: Lexicon, games: int, seed: int) -> Tally:
    """Both players make the move of the highest equity that has only sure words."""
    tally, luck, is_sure = Tally(games), random.Random(seed), cache(lexicon.is_sure)
    for _ in range(games):
        game = Game.deal(Rules(lexicon.tiles), luck)
        while not game.over:
            position = game.position
            move = tally.add_turn(position, _choices(position, lexicon, is_sure))
            game = game.after(move, luck)
    return tally


def _choices(
    position: Position, lexicon: Lexicon, is_sure: Callable[[str], bool]
) -> Iterator[Choice]:
    """Yield the sure plays and the best swap, best first. A pass stands in where none may swap."""
    leaves = leaves_for(lexicon.language)
    ranked = valued_moves(position, lexicon, leaves).with_values()
    plays = (choice for choice in ranked if all(map(is_sure, choice[0].words)))
    parts = valued_parts(position, lexicon, leaves)
    if position.can_swap:
        swaps = ((Move.swap(tiles), leave) for tiles, _, leave in parts if tiles)
        return heapq.merge(plays, islice(swaps, 1), key=lambda choice: -choice[1])
    return chain(plays, ((Move.passing(), leave) for tiles, _, leave in parts if not tiles))
