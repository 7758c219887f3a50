"""Whether the curve falls for a player who learns from the cards, and only for such a player.

python -m scripts.measure_coach.learner [WEEKS] [--forgets]    # exits 1 if it is told wrongly

A simulated player files three Danish games a week and trains every day, through the service and
with a moved clock. It begins with everyday words, and with lapses on some turns. Unless it forgets,
it knows each word that a card has shown, and each position card makes its kind of lapse rarer.
All thinking is cut to a twentieth, so that a run takes minutes.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import islice
from unittest.mock import patch

from feudbot import Lexicon
from feudbot.coach.studied import StudiedGame
from feudbot.coach.trend import Loss, trend_of
from feudbot.engine import legal_moves, valued_moves
from feudbot.render.json.progress import ProgressJson
from feudbot.render.json.training import AnswerJson
from feudbot.review.mistake_kinds import is_seven
from feudbot.rules import STANDARD_BONUSES, Game, Move, Position, Rules, square_name
from feudbot.rules.reading import Reading
from feudbot.service.coach import progress, training
from feudbot.service.coach.studying import Studies
from feudbot.service.history import filing
from feudbot.steps import finish
from feudbot.store import TERMINAL
from feudbot.strategy.learned import leaves_for
from scripts.ordinary_play import equity_move

_MONDAY = datetime(2025, 1, 6, 12)
_GAME_DAYS = (0, 2, 4)
_LAPSES = {"sevens": 0.8, "leave": 0.6, "sight": 0.7}  # the share of turns with each, at first
_LAPSE_OF = {"seven": "sevens", "leave": "leave", "blank": "leave", "swap": "leave"}
_RARER = 0.985  # what a card leaves of its lapse
_SHUFFLES = 1_000


@dataclass
class Player:
    lexicon: Lexicon
    learns: bool
    luck: random.Random
    words: set[str] = field(default_factory=set)
    answers: dict[str, str] = field(default_factory=dict)  # by the card's id
    lapses: dict[str, float] = field(default_factory=_LAPSES.copy)

    def knows(self, word: str) -> bool:
        return word in self.words or self.lexicon.is_common(word)

    def move(self, position: Position) -> Move:
        has = {name: self.luck.random() < share for name, share in self.lapses.items()}
        leaves = leaves_for(position.language)
        ranked = (
            legal_moves(position, self.lexicon)
            if has["leave"]
            else valued_moves(position, self.lexicon, leaves)
        )
        known = (m for m in ranked if all(map(self.knows, m.words)))
        plays = list(islice((m for m in known if not (has["sevens"] and is_seven(m))), 10))
        if not plays:
            return equity_move(position, self.lexicon)
        seen = (play for play in plays if not has["sight"] or self.luck.random() < 1 / 4)
        return next(seen, plays[-1])

    def see(self, answer: AnswerJson) -> None:
        if self.learns:
            self.answers[answer["id"]] = _as_typed(answer)
            self.words.update(answer["best"]["words"] if answer["best"] else [answer["word"] or ""])
            if kind := answer["mistake_kind"]:
                self.lapses[_LAPSE_OF.get(kind, "sight")] *= _RARER


def play_and_file(player: Player, seed: int) -> None:
    luck = random.Random(seed)
    game = Game.deal(Rules(player.lexicon.tiles, STANDARD_BONUSES), luck)
    while not game.over:
        position = game.position
        if not game.player:
            _file(position)
        move = equity_move(position, player.lexicon) if game.player else player.move(position)
        game = game.after(move, luck)
    end = replace(replace(game, player=0).position, scores=game.final_scores)
    _file(end)


def _file(position: Position) -> None:
    filing.add(TERMINAL, filing.new_position(Reading(position), str(position.to_dict()).encode()))


def train(player: Player) -> None:
    """A card that the learner has been shown is answered rightly, and any other is given up."""
    while finish(training.prepare(training.WhichCards())).waiting:
        pass
    for card in training.today(training.WhichCards())["due"]:
        id = card["id"]
        player.see(training.answer(training.CardAnswer(id=id, move=player.answers.get(id))))


def _as_typed(answer: AnswerJson) -> str:
    if (best := answer["best"]) is None:
        return answer["word"] or ""
    laid = (
        f"{square_name((int(row), int(column)))}={tile}" for row, column, tile in best["placements"]
    )
    return ",".join(laid) or f"{best['kind']} {''.join(best['tiles'])}"


def live(learns: bool, weeks: int) -> tuple[list[ProgressJson], list[StudiedGame]]:
    """Return what the player is told at the end of each week, and the games as they were judged."""
    player, told = Player(Lexicon.load("da"), learns, random.Random(1)), []
    for day in range(7 * weeks):
        with patch.object(time, "time", (_MONDAY + timedelta(days=day)).timestamp):
            if day % 7 in _GAME_DAYS:
                play_and_file(player, day)
            train(player)
            if day % 7 == 6:
                while finish(progress.prepare(progress.WhichGames())).waiting:
                    pass
                told.append(progress.progress(progress.WhichGames()))
    return told, Studies(TERMINAL).counted()


def false_alarms(games: list[StudiedGame], weeks: int) -> float:
    """Draw the games anew for each date. Return how often any week's look would say "better"."""
    luck, alarms = random.Random(0), 0
    costs = [[turn.cost for turn in game.turns if turn.cost is not None] for game in games]
    days = [[7 * week + day for day in _GAME_DAYS] for week in range(weeks)]
    for _ in range(_SHUFFLES):
        losses, trends = list[Loss](), set()
        for week in days:
            for day in week:
                played: date = _MONDAY.date() + timedelta(days=day)
                losses += [Loss(cost, played, day, None) for cost in luck.choice(costs)]
            trends.add(trend_of(losses))
        alarms += "better" in trends
    return alarms / _SHUFFLES


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure the curve of a simulated player.")
    parser.add_argument("weeks", type=int, nargs="?", default=24)
    parser.add_argument("--forgets", action="store_true", help="it learns nothing from the cards")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, FEUDBOT_HOME=home),
        patch("feudbot.strategy.budget.USUAL_SECONDS", 0.1),
    ):
        told, games = live(not given.forgets, given.weeks)
    trends, last = [figures["trend"] for figures in told], told[-1]
    print(f"{last['games']} games, {last['turns']} turns")
    print("weeks:", *(f"{w['cost_per_turn']:.1f}±{w['margin']:.1f}" for w in last["weeks"]))
    print("told:", *trends)
    if not given.forgets:
        return trends[-1] == "better"
    print(f"ever told better in {false_alarms(games, given.weeks):.1%} of {_SHUFFLES} resamplings")
    return "better" not in trends


if __name__ == "__main__":
    sys.exit(not main())
