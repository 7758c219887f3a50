"""How well games are filed one screenshot at a time, on seeded self-play games.

python -m scripts.measure_filing [--language da] [--seed 0]    # exits 1 unless all came out right
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from feudbot import Lexicon
from feudbot.games.latest import Latest, latest_steps
from feudbot.games.outline import Outline, outline_of, shortlist
from feudbot.games.placing import in_order, placing_steps
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.games.record import Shot
from feudbot.rules import RACK_SIZE, STANDARD_BONUSES, Game, Move, Rules
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from scripts.drawn_games import random_layout
from scripts.measure_analysis import TrueTurn, choose, is_true, visible_bonuses

AT_ONCE = 8
_IDLE = 0.08  # of the turns are a pass or a swap
_RANDOM_LAYOUTS = 0.3
_TWINS_EVERY = 4  # of so many games, the second begins like the first


@dataclass(frozen=True)
class Camera:
    """This says what the screenshots show, and how many are never taken."""

    missing: float = 0.25
    clears_highlight: bool = True  # after a pass or swap, as the app does
    advised: bool = False  # each shot has the move that was then made as its advice


class PlayedGame(NamedTuple):
    turns: list[TrueTurn]
    end: Game  # from my side


def played_games(lexicon: Lexicon, count: int, seed: int) -> list[PlayedGame]:
    """Play whole games. Twins share the layout and the first one or two words."""
    games: list[PlayedGame] = []
    for number in range(count):
        rng = random.Random(f"{seed} {number}")
        if number % _TWINS_EVERY == 1:
            model = games[-1].turns
            plays = [turn for turn in model if turn.move.kind == "play"][: rng.randint(1, 2)]
            games.append(_play(lexicon, model[0].position.rules, plays, rng))
        else:
            layout = random_layout(rng) if rng.random() < _RANDOM_LAYOUTS else STANDARD_BONUSES
            games.append(_play(lexicon, Rules(lexicon.tiles, layout), [], rng))
    return games


def _play(
    lexicon: Lexicon, rules: Rules, opening: Sequence[TrueTurn], rng: random.Random
) -> PlayedGame:
    me = int(opening[0].player != "me") if opening else rng.randrange(2)
    game, turns = _dealt(rules, [turn.move for turn in opening], rng), list[TrueTurn]()
    while not game.over:
        is_given = len(turns) < len(opening)
        move = opening[len(turns)].move if is_given else choose(game.position, lexicon, rng, _IDLE)
        seen = replace(game, player=me).position
        turns.append(TrueTurn("me" if game.player == me else "opponent", seen, move))
        game = game.after(move, rng)
    return PlayedGame(turns, replace(game, player=me))


def _dealt(rules: Rules, opening: Sequence[Move], rng: random.Random) -> Game:
    """Deal at random, but so that each player can make their given first move."""
    racks = [list(move.tiles) for move in opening] + [[], []]
    bag = sorted((rules.tiles.bag() - Counter(racks[0] + racks[1])).elements())
    rng.shuffle(bag)
    for rack in racks[:2]:
        rack += [bag.pop() for _ in range(RACK_SIZE - len(rack))]
    return Game(rules, rules.empty_board(), tuple(bag), (tuple(racks[0]), tuple(racks[1])))


def screenshots(game: PlayedGame, number: int, camera: Camera, seed: int) -> list[Shot | None]:
    """Return a shot named GAME-TURN for each of my turns and for the end, or None if missing."""
    rng = random.Random(f"{seed} {number} camera")
    end = replace(game.end, scores=game.end.final_scores).position
    moments = [*game.turns, TrueTurn("me", end, Move.passing())]
    shots: list[Shot | None] = []
    for at, (player, position, move) in enumerate(moments):
        if player != "me":
            continue
        is_end = at == len(game.turns)
        unmarked = camera.clears_highlight and bool(position.passes and position.placed)
        seen = replace(
            position,
            rules=replace(position.rules, bonuses=visible_bonuses(position)),
            last_move=() if unmarked else position.last_move,
            passes=0,
        )
        reading = Reading(seen, my_turn=None if is_end else True, unmarked=unmarked)
        advised = (move,) if camera.advised and not is_end else ()
        shot = Shot(f"{number}-{at:02}", reading, advised)
        shots.append(None if rng.random() < camera.missing else shot)
    return shots


def in_turn(games: Sequence[Sequence[Shot | None]]) -> Iterator[Shot]:
    """Yield a shot of each of eight games in turn. A new game starts when one has ended."""
    waiting = [list(shots) for shots in games]
    going: list[list[Shot | None]] = []
    while going or waiting:
        while waiting and len(going) < AT_ONCE:
            going.append(waiting.pop(0))
        yield from filter(None, [shots.pop(0) for shots in going])
        going = [shots for shots in going if shots]


class Cabinet:
    """A cabinet files shots as the service does, but in memory. The latest game comes first."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.games: list[list[Shot]] = []
        self.outlines: list[Outline] = []

    def file(self, shot: Shot) -> list[Shot]:
        """File a shot, and return its game up to it."""
        listed = shortlist(self.outlines, shot.reading)
        games = [self.games[at] for at in listed]
        placing = finish(placing_steps(shot, games, lambda _: self.lexicon))
        game = [] if placing.game is None else list(games[placing.game])
        if not placing.is_twin:
            game.insert(placing.index, shot._replace(reading=placing.reading))
        filed = game[placing.index]
        if placing.joins:
            game += [each for other in placing.joins for each in games[other]]
            game = [game[at] for at in in_order(game)]
        gone = [listed[at] for at in (placing.game, *placing.joins) if at is not None]
        for at in sorted(gone, reverse=True):
            del self.games[at], self.outlines[at]
        self.keep(game)
        return game[: game.index(filed) + 1]

    def keep(self, game: list[Shot]) -> None:
        self.games.insert(0, game)
        self.outlines.insert(0, outline_of(game))


def tally(lexicon: Lexicon, games: Sequence[PlayedGame], camera: Camera, seed: int) -> Counter[str]:
    taken = [screenshots(game, number, camera, seed) for number, game in enumerate(games)]
    follows_one = {b.name for shots in taken for a, b in pairwise(shots) if a and b}
    cabinet, counts = Cabinet(lexicon), Counter[str]()
    for shot in in_turn(taken):
        latest = finish(latest_steps(cabinet.file(shot), lexicon))
        number, at = _numbers(shot)
        counts["wrong last turns"] += _wrong_turns(latest, games[number].turns)
        if at < len(games[number].turns):
            passes = games[number].turns[at].position.passes
            counts["passes above the most"] += passes > latest.most_passes
            if shot.name in follows_one:
                counts["counts of passes"] += 1
                counts["wrong counts"] += latest.passes != passes
    for shots in cabinet.games:
        counts["games found"] += 1
        numbers = [_numbers(shot) for shot in shots]
        if len({number for number, _ in numbers}) > 1:
            counts["mixed"] += 1
            continue
        game, record = games[numbers[0][0]], finish(reconstruction_steps(shots, lexicon))
        counts["out of order"] += numbers != sorted(numbers)
        counts["turns"] += len(record.turns)
        counts["wrong turns"] += sum(not is_true(turn, game.turns) for turn in record.turns)
        is_shown = numbers[-1][1] == len(game.turns)
        counts["wrong endings"] += is_shown != bool(record.ending)
    return counts


def _numbers(shot: Shot) -> tuple[int, int]:
    game, turn = shot.name.split("-")
    return int(game), int(turn)


def _wrong_turns(latest: Latest, truth: Sequence[TrueTurn]) -> int:
    return sum(not is_true(turn, truth) for turn in (latest.mine, latest.theirs) if turn)


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure how well games are filed.")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--language", default="da")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--advised", action="store_true", help="each move was feudbot's advice")
    parser.add_argument("--keep-highlight", action="store_true", help="a pass does not clear it")
    options = parser.parse_args()
    lexicon = Lexicon.load(options.language)
    camera = Camera(clears_highlight=not options.keep_highlight, advised=options.advised)
    games = played_games(lexicon, options.games, options.seed)
    counts = tally(lexicon, games, camera, options.seed)
    print(", ".join(f"{name}: {count}" for name, count in counts.items()))
    faults = ("mixed", "out of order", "wrong turns", "wrong counts")
    return counts["games found"] == options.games and not any(counts[name] for name in faults)


if __name__ == "__main__":
    sys.exit(not main())
