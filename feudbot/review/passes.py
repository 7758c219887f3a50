"""Advice where it is not known how many passes and swaps went just before."""

from dataclasses import replace

from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.rules.reading import Reading
from feudbot.strategy.advice import Advice


def with_passes_assumed(reading: Reading) -> Reading:
    """Where nobody has counted, a board with no highlight has just seen one, and perhaps more."""
    position = reading.position
    if reading.most_passes is not None or position.passes or not reading.unmarked:
        return reading
    most = position.rules.pass_limit - 1
    return replace(reading, position=replace(position, passes=min(1, most)), most_passes=most)


def at_worst(reading: Reading) -> Reading:
    passes = max(reading.position.passes, reading.most_passes or 0)
    return replace(reading, position=replace(reading.position, passes=passes))


def may_lose_at_once(reading: Reading, move: Move) -> bool:
    """Return whether the move could end the game as a loss, should the count be too low."""
    position = reading.position
    if position.ends_game(move) or not at_worst(reading).position.ends_game(move):
        return False
    return not _is_surely_ahead(position)


def advised_moves(advice: Advice) -> list[Move]:
    """Return the best move, and the one that is named in case the app rejects it."""
    return [each.move for each in (advice.candidates[0], advice.best_sure) if each]


def caution_note(reading: Reading, advice: Advice) -> Message | None:
    """Name a pass or a swap that is worth more than any play, but is too risky to advise."""
    moves = filter(None, [*advice.candidates, advice.best_swap])
    tempting = (*advised_moves(advice), max(moves, key=lambda each: each.value).move)
    for move in tempting:
        if may_lose_at_once(reading, move):
            other = Message(f"caution_{move.kind}")
            return Message("passes_unknown", most=reading.most_passes, other=other)
    return None


def _is_surely_ahead(position: Position) -> bool:
    """Each loses the points on their rack, and a swap may bring me the dearest tiles of all."""
    if position.scores is None:
        return False
    unseen = sorted(map(position.tiles.value, position.unseen))
    held = [*map(position.tiles.value, position.rack), *(unseen if position.can_swap else ())]
    mine, theirs = position.scores
    return mine - sum(sorted(held)[-RACK_SIZE:]) > theirs - sum(unseen[:RACK_SIZE])
