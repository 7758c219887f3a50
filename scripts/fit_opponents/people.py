"""A family of simulated people, from a child to an expert, and games against them."""

import random
import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from feudbot import Lexicon, advise
from feudbot.engine import legal_moves, valued_moves
from feudbot.rules import STANDARD_BONUSES, Game, Move, Position, Rules
from feudbot.strategy.advice import Candidate
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.opponent.signs import SHORT, signs_of_board, signs_of_play
from feudbot.strategy.options import last_resort

PEOPLE, _EXPERTS = 48, 3
_MOST_SEEN = 40  # plays that a person passes over, before taking one anyway
_POOR = 8  # points: a person who swaps does so rather than score this little
_ENDGAME_EFFORT = 0.01


@dataclass(frozen=True)
class Person:
    longest: int  # letters
    short_words: float  # the share that they know of the short words beyond the everyday ones
    long_words: float
    sees: float  # the chance of noticing a play of three tiles
    sees_long: float  # what each further tile leaves of that chance
    minds_leave: bool
    swaps: bool

    @property
    def is_expert(self) -> bool:
        return self.sees == 1

    def knows(self, word: str, lexicon: Lexicon, name: int) -> bool:
        share = self.short_words if len(word) <= SHORT else self.long_words
        lot = zlib.crc32(word.encode(), name) / 2**32
        return len(word) <= self.longest and (lot < share or lexicon.is_common(word))

    def move(self, position: Position, lexicon: Lexicon, name: int, luck: random.Random) -> Move:
        """`name` decides which of the rare words this one knows."""
        if self.is_expert:
            return feudbots(position, lexicon).move
        leaves = leaves_for(position.language)
        ranked = (
            valued_moves(position, lexicon, leaves)
            if self.minds_leave
            else legal_moves(position, lexicon)
        )
        chosen, passed = None, 0
        for play in ranked:
            if all(self.knows(word, lexicon, name) for word in play.words):
                chosen, passed = play, passed + 1
                notices = self.sees * self.sees_long ** max(0, len(play.tiles) - 3)
                if luck.random() < notices or passed == _MOST_SEEN:
                    break
        if chosen is None or (self.swaps and chosen.score < _POOR and position.can_swap):
            return last_resort(position)
        return chosen


def family() -> list[Person]:
    """Each trait follows a person's skill loosely, so that there are many ways to be middling."""
    luck, people = random.Random(0), []
    for at in range(PEOPLE - _EXPERTS):
        skill = (at + 0.5) / (PEOPLE - _EXPERTS)
        length, short, long, sight, reach, leave = (
            min(max(skill + luck.gauss(0, 0.2), 0), 1) for _ in range(6)
        )
        people.append(
            Person(
                longest=(5, 6, 7, 8, 10, 15, 15)[int(6 * length)],
                short_words=round(0.05 + 0.95 * short, 2),
                long_words=round(0.9 * long**2, 2),
                sees=round(0.1 + 0.8 * sight, 2),
                sees_long=round(min(1, 0.7 + 0.4 * reach), 2),
                minds_leave=leave > 0.7,
                swaps=luck.random() < 0.5,
            )
        )
    return people + [Person(15, 1, 1, 1, 1, True, True)] * _EXPERTS


def feudbots(position: Position, lexicon: Lexicon) -> Candidate:
    """The network plays nearly as the advice does, in a hundredth of the time."""
    strategy = "neural" if position.in_bag else "strong"
    advice = advise(position, lexicon, strategy, k=1, n=1, threads=1, effort=_ENDGAME_EFFORT)
    return advice.candidates[0]


class Forecast(NamedTuple):
    """This is what the network expected after one of feudbot's moves, against an equal."""

    in_bag: int
    lead: float


class Played(NamedTuple):
    person: int
    plays: list[list[float]]  # their signs
    boards: list[list[float]]
    scores: list[tuple[int, int]]  # of each of their turns, and of the best play by equity
    forecasts: list[Forecast]
    lead: int  # feudbot's, at the end


def play(seed: int, lexicon: Lexicon, people: list[Person]) -> Played:
    """On feudbot's side another person begins most games, so the board is not all its work."""
    luck, number = random.Random(f"opponents {seed}"), seed % len(people)
    game = replace(
        Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), luck), player=luck.randrange(2)
    )
    helped, alone = luck.choice(people), luck.choice([0, luck.randrange(14)])
    found = Played(number, [], [], [], [], 0)
    while not game.over:
        position = game.position
        if game.player:
            move = people[number].move(position, lexicon, seed, luck)
            if signs := signs_of_play(position, move, lexicon):
                found.plays.append(signs)
            if position.in_bag:
                plays = valued_moves(position, lexicon, leaves_for(position.language))
                found.scores.append((move.score, plays[0].score if len(plays) else 0))
        elif len(found.plays) < alone and position.in_bag:
            move = helped.move(position, lexicon, -seed % 2**32, luck)
        else:
            move = (best := feudbots(position, lexicon)).move
            if position.in_bag:
                left, lead = (
                    max(0, position.in_bag - len(move.placements)),
                    best.final_lead(position),
                )
                found.forecasts.append(Forecast(left, lead or 0))
        if not game.player and position.in_bag and luck.random() < 0.3:
            seen = replace(position, scores=None) if luck.random() < 0.3 else position
            found.boards.append(signs_of_board(seen, lexicon))
        game = game.after(move, luck)
    return found._replace(lead=game.final_scores[0] - game.final_scores[1])
