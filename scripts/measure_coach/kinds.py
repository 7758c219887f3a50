"""Whether planted mistakes get the kind that was planted.

python -m scripts.measure_coach.kinds [EACH] [--first GAME] [--keep FOLDER]    # exits 1 below 85%

On each turn of self-played Danish games, a player with one flaw takes the best move by equity that
the flaw allows. If that is well behind, it is a planted mistake. So that the turn holds no other
mistake, `strong` must agree with equity on the best move, with another seed than the analysis has.
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from feudbot import Lexicon, advise
from feudbot.review.analysis import with_verdict
from feudbot.review.mistake_kinds import MistakeKind, is_seven, rare_short_words
from feudbot.rules import BLANK, STANDARD_BONUSES, Game, Move, Position, Rules
from feudbot.strategy.advice import Candidate
from scripts.measure_mistakes import analysed, kept

_WELL_BEHIND = 8  # points
_AS_GOOD = 3  # points of equity, for a move whose only fault is to be what it opens
_MOST_IN_A_GAME = 2  # of one kind
_LEAST_IN_BAG = 8  # for the kinds other than the endgame


class Choice(NamedTuple):
    position: Position
    lexicon: Lexicon
    moves: Sequence[Candidate]  # the sure ones, best first by equity

    @property
    def best(self) -> Move:
        return self.moves[0].move

    def first_of(self, allowed: Iterable[Candidate]) -> Move | None:
        """Return the flawed player's move, if it is well behind."""
        chosen = next(iter(allowed), None)
        is_behind = chosen and self.moves[0].value - chosen.value >= _WELL_BEHIND
        return chosen.move if chosen and is_behind else None

    def plays(self, allows: Callable[[Move], object]) -> list[Candidate]:
        return [c for c in self.moves if c.move.kind == "play" and allows(c.move)]

    def is_rare(self, move: Move) -> bool:
        return bool(rare_short_words(self.position, move, self.lexicon))

    def misses_word(self, move: Move) -> bool:
        """Return whether the best move is another word that scores well more, and no seven."""
        is_richer = self.best.score - move.score >= _WELL_BEHIND
        return is_richer and move.word != self.best.word and not is_seven(self.best)

    def is_clear(self) -> bool:
        advice = advise(self.position, self.lexicon, k=1, n=1, seed=3, effort=0.15, sure=True)
        return advice.candidates[0].move == self.best

    def more_blanks(self, move: Move) -> bool:
        return move.tiles.count(BLANK) > self.best.tiles.count(BLANK)


def _by_score(plays: list[Candidate]) -> list[Candidate]:
    return sorted(plays, key=lambda play: -play.move.score)


def sees_no_sevens(choice: Choice) -> Move | None:
    return choice.first_of(c for c in choice.moves if not is_seven(c.move))


def knows_no_rare_short_words(choice: Choice) -> Move | None:
    move = choice.first_of(c for c in choice.moves if not choice.is_rare(c.move))
    return move if move and choice.misses_word(move) else None


def misses_the_best_place(choice: Choice) -> Move | None:
    best = choice.best
    return choice.first_of(choice.plays(lambda m: m.word == best.word and m.start != best.start))


def misses_an_everyday_word(choice: Choice) -> Move | None:
    best = choice.best
    move = choice.first_of(choice.plays(lambda play: play.word != best.word))
    is_everyday = all(map(choice.lexicon.is_common, best.words))
    return move if move and is_everyday and choice.misses_word(move) else None


def ignores_the_leave(choice: Choice) -> Move | None:
    plays = _by_score(choice.plays(lambda move: not choice.more_blanks(move)))
    return choice.first_of(plays) if choice.best.kind == "play" else None


def spends_blanks(choice: Choice) -> Move | None:
    top = choice.first_of(_by_score(choice.plays(bool)))
    return top if top and choice.more_blanks(top) and choice.best.kind == "play" else None


def ignores_the_board(choice: Choice) -> Move | None:
    """Of the moves that equity finds about as good, take one that lets the reply reach a bonus."""
    near = [c.move for c in choice.moves if choice.moves[0].value - c.value <= _AS_GOOD]
    if len(near) < 2 or choice.best.kind != "play":
        return None
    tried = advise(choice.position, choice.lexicon, "reply", 1, seed=3, include=near).candidates
    replies = {c.move: c.expected_reply or 0 for c in tried if c.move in near}
    worst = max(tried, key=lambda c: replies.get(c.move, 0))
    is_worse = replies[worst.move] - replies[choice.best] >= _WELL_BEHIND
    return worst.move if is_worse and worst.risk and worst.risk.opened else None


def never_swaps(choice: Choice) -> Move | None:
    return choice.first_of(choice.plays(bool))


def grabs_points_at_the_end(choice: Choice) -> Move | None:
    top = [play.move for play in _by_score(choice.plays(bool))[:1]]
    solved = advise(choice.position, choice.lexicon, k=1, effort=0.25, sure=True, include=top)
    best, last = solved.candidates[0], solved.candidates[-1]
    return last.move if best.value - last.value >= _WELL_BEHIND else None


FLAWS: dict[MistakeKind, Callable[[Choice], Move | None]] = {
    "seven": sees_no_sevens,
    "short_word": knows_no_rare_short_words,
    "placement": misses_the_best_place,
    "points": misses_an_everyday_word,
    "leave": ignores_the_leave,
    "blank": spends_blanks,
    "opening": ignores_the_board,
    "swap": never_swaps,
    "endgame": grabs_points_at_the_end,
}


def choices(lexicon: Lexicon, seed: int) -> Iterator[Choice]:
    """The second player takes the top score, which leaves the poor racks that call for a swap."""
    luck = random.Random(seed)
    game = Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), luck)
    while not game.over:
        moves = advise(game.position, lexicon, "equity", k=200, sure=True).candidates
        yield (choice := Choice(game.position, lexicon, moves))
        top = _by_score(choice.plays(bool))
        game = game.after(top[0].move if top and game.player else choice.best, luck)


def planted(
    lexicon: Lexicon, each: int, first: int
) -> dict[MistakeKind, list[tuple[Position, Move]]]:
    plants = defaultdict[MistakeKind, list[tuple[Position, Move]]](list)
    for seed in count(first):
        if all(len(plants[kind]) == each for kind in FLAWS):
            break
        turns, in_game = list(choices(lexicon, seed)), Counter[MistakeKind]()
        random.Random(seed).shuffle(turns)
        for choice in turns:
            for kind, flaw in FLAWS.items():
                in_bag = choice.position.in_bag
                fits = not in_bag if kind == "endgame" else in_bag >= _LEAST_IN_BAG
                is_wanted = len(plants[kind]) < each and in_game[kind] < _MOST_IN_A_GAME
                move = flaw(choice) if fits and is_wanted else None
                if move and (kind == "endgame" or choice.is_clear()):
                    plants[kind].append((choice.position, move))
                    in_game[kind] += 1
    return plants


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure the naming of planted mistakes.")
    parser.add_argument("each", type=int, nargs="?", default=20, help="mistakes of each kind")
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--keep", type=Path, help="a folder of your own, for work to use again")
    given, lexicon, right, total = parser.parse_args(), Lexicon.load("da"), 0, 0
    run = f"{given.each}-{given.first}"
    plants = kept(given.keep, f"plants-{run}", partial(planted, lexicon, given.each, given.first))
    for kind, turns in plants.items():
        named = Counter[str]()
        for number, turn in enumerate(turns):
            judged = kept(given.keep, f"{kind}-{run}-{number}", partial(analysed, lexicon, *turn))
            named[with_verdict(judged, judged.verdict, lexicon).mistake_kind or "no mistake"] += 1
        right, total = right + named[kind], total + len(turns)
        print(f"{kind}: {', '.join(f'{n} {name}' for name, n in named.most_common())}", flush=True)
    print(f"{right} of {total} got the planted kind ({right / total:.1%})")
    return right >= 0.85 * total


if __name__ == "__main__":
    sys.exit(not main())
