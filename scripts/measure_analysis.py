"""How often `analyze` retraces a game right, on seeded self-play games whose turns are known.

python -m scripts.measure_analysis [GAMES]    # exits 1 if it ever mixes two games

A turn is wrong if its player, move, rack or running score is. The plays that count are those
between a found game's first and last screenshot.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from feudbot import Lexicon, legal_moves
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.games.record import GameRecord, Player, RecordedTurn, Shot
from feudbot.games.sorting import sorting_steps, without_duplicates
from feudbot.review.reading import as_reading
from feudbot.rules import EMPTY, RACK_SIZE, STANDARD_BONUSES, Game, Move, Position, Rules, words_on
from feudbot.steps import finish
from scripts.drawn_games import random_position

_TOP = 12  # both players choose at random among so many top moves
_TOGETHER = 4  # games whose screenshots are shuffled into one pile


@dataclass(frozen=True)
class Habits:
    """How the games are played and photographed. The shares are of turns or of screenshots."""

    idle: float = 0.08  # turns that are a pass or a swap
    dropped: float = 0.0
    after_own_move: float = 0.0  # further screenshots, taken on the opponent's turn
    scores: bool = True
    highlights: bool = True
    alike: int = 0  # the first turns that all games of a pile share, racks aside


HABITS = {
    "every turn": Habits(),
    "a quarter missing": Habits(dropped=0.25),
    "half missing": Habits(dropped=0.5),
    "also after own moves": Habits(after_own_move=0.4),
    "games that begin alike": Habits(alike=3),
    "no highlights": Habits(highlights=False),
    "no scores": Habits(scores=False),
    "neither": Habits(scores=False, highlights=False),
    "neither, a quarter missing": Habits(dropped=0.25, scores=False, highlights=False),
}


class TrueTurn(NamedTuple):
    player: Player
    position: Position  # before it, from my side and with my rack
    move: Move


def self_play(lexicon: Lexicon, seed: int, habits: Habits) -> list[TrueTurn]:
    """A whole game. Some layouts are random, and either player may begin."""
    rng = random.Random(seed // _TOGETHER if habits.alike else seed)
    layout = random_position("da", rng, 0).bonuses if rng.random() < 0.6 else STANDARD_BONUSES
    game, me = Game.deal(Rules(lexicon.tiles, layout), rng), rng.randrange(2)
    turns: list[TrueTurn] = []
    while not game.over:
        if habits.alike and len(turns) == habits.alike:
            rng = random.Random(seed)
            game = _dealt_anew(game, rng)
        move = choose(game.position, lexicon, rng, habits.idle)
        seen = replace(game, player=me).position
        turns.append(TrueTurn("me" if game.player == me else "opponent", seen, move))
        game = game.after(move, rng)
    return turns


def _dealt_anew(game: Game, rng: random.Random) -> Game:
    tiles = [*game.bag, *game.racks[0], *game.racks[1]]
    rng.shuffle(tiles)
    racks = tuple(tiles[:RACK_SIZE]), tuple(tiles[RACK_SIZE : 2 * RACK_SIZE])
    return replace(game, racks=racks, bag=tuple(tiles[2 * RACK_SIZE :]))


def choose(position: Position, lexicon: Lexicon, rng: random.Random, idle: float) -> Move:
    plays = legal_moves(position, lexicon)[:_TOP]
    if plays and rng.random() >= idle:
        return rng.choice(plays)
    if position.in_bag >= RACK_SIZE and rng.random() < 0.6:
        return Move.swap(rng.sample(position.rack, rng.randint(1, RACK_SIZE)))
    return Move.passing()


def screenshots(turns: Sequence[TrueTurn], game: int, habits: Habits) -> Iterator[Shot]:
    """Named GAME-TURN. Like real ones, they show neither passes nor the bonuses under tiles."""
    rng = random.Random(game)
    for number, (player, position, _) in enumerate(turns):
        share = 1 - habits.dropped if player == "me" else habits.after_own_move
        if number >= habits.alike and rng.random() < share:
            seen = replace(
                position,
                rules=replace(position.rules, bonuses=visible_bonuses(position)),
                scores=position.scores if habits.scores else None,
                last_move=position.last_move if habits.highlights else (),
                passes=0,
            )
            yield Shot(f"{game}-{number:02}", as_reading(seen))


def visible_bonuses(position: Position) -> tuple[str, ...]:
    if position.bonuses == STANDARD_BONUSES:
        return position.bonuses
    rows = zip(position.board, position.bonuses, strict=True)
    return tuple("".join(b if t == EMPTY else EMPTY for t, b in zip(*r, strict=True)) for r in rows)


def is_true(turn: RecordedTurn, truth: Sequence[TrueTurn]) -> bool:
    """Whether all that it claims is so of one of the game's turns."""
    for player, position, move in truth:
        if (player, position.board) != (turn.player, turn.position.board):
            continue
        kinds = {move.kind, "unknown"} | ({"pass_or_swap"} if move.kind != "play" else set())
        if (
            turn.kind in kinds
            and turn.move in (None, move)
            and sorted(turn.position.rack) in ([], sorted(position.rack))
            and turn.position.scores in (None, position.scores)
        ):
            return True
    return False


def retraced(
    lexicon: Lexicon, seeds: Sequence[int], habits: Habits
) -> tuple[dict[int, list[TrueTurn]], list[GameRecord]]:
    """The games as played, and as found in the shuffled pile with a tenth of their words banned."""
    truths = {seed: self_play(lexicon, seed, habits) for seed in seeds}
    pile = [shot for seed, turns in truths.items() for shot in screenshots(turns, seed, habits)]
    rng = random.Random(seeds[0])
    rng.shuffle(pile)
    played = {word for turns in truths.values() for turn in turns for word in turn.move.words}
    played |= {word for turns in truths.values() for word, _ in words_on(turns[-1].position)}
    words = lexicon.changed(ban=rng.sample(sorted(played), len(played) // 10))
    games = finish(sorting_steps(without_duplicates(pile)[0], lambda _: words))
    return truths, [finish(reconstruction_steps(shots, words)) for shots in games]


def tally(lexicon: Lexicon, seeds: Sequence[int], habits: Habits) -> Counter[str]:
    truths, games = retraced(lexicon, seeds, habits)
    counts = Counter({"games found": len(games)})
    for game in games:
        names = [shot.name for shot in game.shots]
        if len({name.split("-")[0] for name in names}) > 1:
            counts["mixed"] += 1
            continue
        truth = truths[int(names[0].split("-")[0])]
        first, last = (int(name.split("-")[1]) for name in (min(names), max(names)))
        right = [turn for turn in game.turns if is_true(turn, truth)]
        found = {turn.move for turn in right}
        plays = [turn.move for turn in truth[first:last] if turn.move.kind == "play"]
        counts["plays"] += len(plays)
        counts["plays found"] += sum(play in found for play in plays)
        counts["wrong turns"] += len(game.turns) - len(right)
    return counts


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure how well games are retraced.")
    parser.add_argument("games", type=int, nargs="?", default=40)
    seeds, lexicon, mixed = range(parser.parse_args().games), Lexicon.load("da"), 0
    piles = [seeds[at : at + _TOGETHER] for at in range(0, len(seeds), _TOGETHER)]
    columns = ("games found", "mixed", "plays", "plays found", "wrong turns")
    print(f"| screenshots | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, habits in HABITS.items():
        counts = sum((tally(lexicon, pile, habits) for pile in piles), Counter[str]())
        print(f"| {name} | {' | '.join(f'{counts[c]:,}' for c in columns)} |", flush=True)
        mixed += counts["mixed"]
    return not mixed


if __name__ == "__main__":
    sys.exit(not main())
