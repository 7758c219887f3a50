"""The course of a game: my chance to win, turn by turn, and where the result came from."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from feudbot.games.record import Gap
from feudbot.review.game_report import GameReport

_A_SWING = 0.1  # of the chance: a game with no larger step was won by degrees


class ChancePoint(Struct, frozen=True):
    after_turn: int  # how many of the game's turns come before it
    step: int  # the same, with each gap counted as a turn
    chance: float
    joined: bool = False  # just one known turn lies between it and the point before


class Swing(Struct, frozen=True):
    turn: int | None  # its index, unless the chance is not known on both sides of one turn
    before: ChancePoint
    after: ChancePoint


class Ledger(Struct, frozen=True):
    """A ledger explains my lead in whole points. The first four fields add up to `lead`."""

    start: int  # what was to be expected on my first judged turn
    mistakes: int
    draws: int
    rest: int  # the opponent's tiles and play, turns not judged, and the estimates' errors
    lead: int
    final: bool  # or else expected, from the latest position that could be valued


def curve(game: GameReport) -> list[ChancePoint]:
    """Return my chance to win wherever my rack and the scores are known, if that is twice."""
    points: list[ChancePoint] = []
    for point in _chances(game):
        last = points[-1] if points else None
        if last and last.step == point.step:
            continue
        apart = last and (point.step - last.step, point.after_turn - last.after_turn)
        points.append(replace(point, joined=apart == (1, 1)))
    return points if len(points) > 1 else []


def _chances(game: GameReport) -> Iterator[ChancePoint]:
    done = step = 0
    for event in game.timeline():
        if not isinstance(event, Gap):
            if verdict := event[1].verdict:
                for after, move in enumerate((verdict.best, verdict.played)):
                    if move and move.win_chance is not None:
                        yield ChancePoint(done + after, step + after, move.win_chance)
            done += 1
        step += 1
    if game.is_over and (scores := game.position.scores):
        yield ChancePoint(done, step, ((scores[0] > scores[1]) + (scores[0] >= scores[1])) / 2)
    elif game.outlook and game.outlook.win_chance is not None:
        yield ChancePoint(done, step, game.outlook.win_chance)


def swing(points: list[ChancePoint]) -> Swing | None:
    """Return the largest step towards the side that is ahead in the end, if it is a large one."""
    if not points:
        return None
    side = 1 if points[-1].chance > 0.5 else -1 if points[-1].chance < 0.5 else 0

    def size(step: Swing) -> float:
        change = step.after.chance - step.before.chance
        return side * change if side else abs(change)

    steps = (
        Swing(before.after_turn if after.joined else None, before, after)
        for before, after in pairwise(points)
    )
    largest = max(steps, key=size)
    return largest if size(largest) >= _A_SWING else None


def ledger(game: GameReport) -> Ledger | None:
    """Return where my lead came from. It takes a strategy that looks to the end of the game."""
    valued = [
        (at, scores[0] - scores[1], turn.verdict)
        for at, turn in enumerate(game.turns)
        if (scores := turn.position.scores)
        and turn.verdict
        and turn.verdict.best.win_chance is not None
    ]
    if game.waiting or not valued:
        return None
    (first, lead_then, opening), (last, lead_lately, latest) = valued[0], valued[-1]
    scores, turns = game.position.scores, game.turns[first:]
    if scores and game.is_over:
        lead: float = scores[0] - scores[1]
    elif scores and game.outlook:
        lead = scores[0] - scores[1] + game.outlook.value
    else:
        lead, turns = (
            lead_lately + (latest.played or latest.best).value,
            game.turns[first : last + 1],
        )
    draws = sum(turn.luck or 0 for turn in turns) + (game.outlook_luck or 0)
    start = lead_then + opening.best.value - (turns[0].luck or 0)
    parts = round(start), -round(sum(turn.cost or 0 for turn in turns)), round(draws)
    return Ledger(*parts, round(lead) - sum(parts), round(lead), game.is_over)
