"""What the previous position finds in a reading, on seeded self-play games.

python -m scripts.measure_checking [GAMES]    # exits 1 if it ever settles a doubt wrongly

Each true reading is checked, and then a copy with one planted misreading.
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from feudbot import Lexicon
from feudbot.games.checking import checked_against
from feudbot.games.move_search import new_tiles
from feudbot.rules import EMPTY, Placement, Position
from feudbot.rules.reading import Doubt, Reading
from scripts.measure_analysis import Habits, TrueTurn, screenshots, self_play

Misread = Callable[[Position, Reading, random.Random], Reading | None]

HABITS = {
    "every turn": Habits(),
    "a quarter missing": Habits(dropped=0.25),
    "half missing, some after own moves": Habits(dropped=0.5, after_own_move=0.4),
    "no highlights, a quarter missing": Habits(dropped=0.25, highlights=False),
    "no scores, a quarter missing": Habits(dropped=0.25, scores=False),
}


def pairs(turns: list[TrueTurn], seed: int, habits: Habits) -> Iterator[tuple[Reading, Reading]]:
    """Each reading of a game with the one before it. Each says whose turn it is."""
    shots = screenshots(turns, seed, habits)
    return pairwise(
        replace(shot.reading, my_turn=turns[int(shot.name.split("-")[1])].player == "me")
        for shot in shots
    )


def _other(position: Position, tile: str, rng: random.Random) -> str:
    """Another letter, of which the game has not run out. A surplus would be doubted anyway."""
    spare = {letter for letter in position.unseen if letter.isalpha()} - {tile.upper()}
    return rng.choice(sorted(spare or set(position.tiles.letters) - {tile.upper()}))


def _on_board(
    tiles: Iterable[Placement], new: Reading, rng: random.Random, is_doubted: bool
) -> Reading | None:
    if not (choices := sorted(tiles)):
        return None
    row, column, tile = rng.choice(choices)
    read = _other(new.position, tile, rng)
    position = replace(new.position, board=new.position.board_with([(row, column, read)]))
    doubt = Doubt("letter", "", (row, column), None, read, (tile,))
    return replace(new, position=position, doubts=(doubt,) if is_doubted else ())


def _in_rack(new: Reading, rng: random.Random, is_doubted: bool) -> Reading:
    rack, slot = list(new.position.rack), rng.randrange(len(new.position.rack))
    tile, rack[slot] = rack[slot], _other(new.position, rack[slot], rng)
    doubt = Doubt("rack", "", None, slot, rack[slot], (tile,))
    position = replace(new.position, rack=tuple(rack))
    return replace(new, position=position, doubts=(doubt,) if is_doubted else ())


def _lost(before: Position, new: Reading, rng: random.Random) -> Reading | None:
    if not before.placed:
        return None
    row, column, _ = rng.choice(before.placed)
    board = new.position.board_with([(row, column, EMPTY)])
    return replace(new, position=replace(new.position, board=board))


def _score(_: Position, new: Reading, rng: random.Random) -> Reading | None:
    if not new.position.scores:
        return None
    scores = list(new.position.scores)
    scores[rng.randrange(2)] += rng.choice((-1, 1)) * rng.randint(1, 9) * rng.choice((1, 10))
    return replace(new, position=replace(new.position, scores=(scores[0], scores[1])))


MISREADS: dict[str, Misread] = {
    "old tile": lambda b, n, r: _on_board(b.placed, n, r, False),
    "lost tile": _lost,
    "new tile": lambda b, n, r: _on_board(new_tiles(b, n.position), n, r, False),
    "rack tile": lambda b, n, r: _in_rack(n, r, False),
    "score": _score,
    "doubted old tile": lambda b, n, r: _on_board(b.placed, n, r, True),
    "doubted new tile": lambda b, n, r: _on_board(new_tiles(b, n.position), n, r, True),
    "doubted rack tile": lambda b, n, r: _in_rack(n, r, True),
}


def outcome(earlier: Reading, true: Reading, misread: Reading, words: Lexicon) -> str:
    """`caught` is a clear misread that is doubted, or a doubted one that is put right."""
    result = checked_against(earlier, misread, words)
    if not misread.doubts:
        if result.position != misread.position:
            return "wrong"
        return "caught" if result.doubts else "left"
    if misread.doubts[0] in result.doubts:
        return "left"
    return "caught" if result.position == true.position else "wrong"


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure the check against the last position.")
    parser.add_argument("games", type=int, nargs="?", default=40)
    lexicon, rng = Lexicon.load("da"), random.Random(0)
    games = [self_play(lexicon, seed, Habits()) for seed in range(parser.parse_args().games)]
    print(f"| screenshots | false doubts | {' | '.join(MISREADS)} | wrong | median |")
    print(f"|---|{'--:|' * (len(MISREADS) + 3)}")
    all_wrong = 0
    for name, habits in HABITS.items():
        false, seconds, counts = 0, [], defaultdict[str, Counter[str]](Counter)
        for seed, turns in enumerate(games):
            for earlier, new in pairs(turns, seed, habits):
                start = time.process_time()
                false += checked_against(earlier, new, lexicon) != new
                seconds.append(time.process_time() - start)
                kind = rng.choice(list(MISREADS))
                if misread := MISREADS[kind](earlier.position, new, rng):
                    counts[kind][outcome(earlier, new, misread, lexicon)] += 1
        caught = [f"{counts[kind]['caught']} of {counts[kind].total()}" for kind in MISREADS]
        wrong = sum(count["wrong"] for count in counts.values())
        cells = f"{false} of {len(seconds)} | {' | '.join(caught)} | {wrong}"
        print(f"| {name} | {cells} | {1000 * statistics.median(seconds):.0f} ms |", flush=True)
        all_wrong += wrong
    return not all_wrong


if __name__ == "__main__":
    sys.exit(not main())
