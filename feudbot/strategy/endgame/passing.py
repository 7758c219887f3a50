"""The last passes, which end the game on the scores as they stand. A swap counts as one."""

from dataclasses import replace

from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.strategy.advice import Candidate


def end_is_near(position: Position) -> bool:
    """Return whether the last pass could be mine now, or the opponent's next."""
    return position.passes_left <= 2


def worth_a_try(position: Position, is_searched: bool = False) -> tuple[Move, ...]:
    """Return the pass if it ends the game and need not lose it, or if a search can judge it."""
    if is_searched and position.passes_left > 1:
        return (Move.passing(),)
    return (Move.passing(),) if max(_final_leads(position), default=-1) >= 0 else ()


def is_reckless(position: Position, move: Move) -> bool:
    """Return whether the move hands the last pass to an opponent who is not behind."""
    not_ahead = position.scores is not None and position.scores[0] <= position.scores[1]
    return not_ahead and move.kind != "play" and position.passes_left == 2


def settled(
    position: Position, order: list[Candidate], is_searched: bool = False
) -> list[Candidate]:
    """Put a pass that wins for certain first, and a reckless move last.

    A search has seen what the opponent does with the last pass, so there no move is reckless.
    """
    order = sorted(order, key=lambda c: not is_searched and is_reckless(position, c.move))
    if min(_final_leads(position), default=0) <= 0:
        return order
    tiles, unseen = position.tiles, position.unseen
    gain = tiles.total(unseen) * RACK_SIZE / len(unseen) - tiles.total(position.rack)
    passing = next(candidate for candidate in order if candidate.move.kind == "pass")
    order.remove(passing)
    certain = replace(passing, value=gain, win_chance=1.0, close_to_next=False, noise=0.0)
    return [certain, *order]


def _final_leads(position: Position) -> list[int]:
    """After a pass that ends the game, against the cheapest rack and against the dearest."""
    if not position.scores or not position.ends_game(Move.passing()):
        return []
    points = sorted(map(position.tiles.value, position.unseen))
    lead = position.scores[0] - position.scores[1] - position.tiles.total(position.rack)
    return [lead + sum(points[:RACK_SIZE]), lead + sum(points[-RACK_SIZE:])]
