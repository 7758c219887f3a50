"""What is said about the course of a game: the chance to win, and luck apart from skill."""

from collections.abc import Iterator

from msgspec.structs import astuple

from feudbot.messages import Message
from feudbot.review.course import Ledger, curve, swing
from feudbot.review.game_report import GameReport


def swing_line(game: GameReport) -> Message | None:
    if not (points := curve(game)):
        return None
    if not (found := swing(points)):
        return Message("swing_none")
    change = Message("swing_change", before=found.before.chance, after=found.after.chance)
    if found.turn is None:
        return Message("swing_unseen", number=found.before.after_turn, change=change)
    turn = game.turns[found.turn]
    cause = "opponent" if turn.player == "opponent" else "mistake" if turn.is_mistake else "me"
    return Message(f"swing_by_{cause}", number=found.turn + 1, change=change)


def curve_note(game: GameReport) -> Message | None:
    """Say what the curve leaves out, or why there is none."""
    if points := curve(game):
        return None if all(point.joined for point in points[1:]) else Message("curve_has_gaps")
    judged = [turn for turn in game.turns if turn.verdict]
    is_unscored = judged and not any(turn.position.scores for turn in judged)
    return Message("curve_needs_scores") if is_unscored else None


def ledger_rows(ledger: Ledger) -> Iterator[tuple[Message, Message]]:
    """Yield each part with its points, and last their sum."""
    names = "start", "mistakes", "draws", "rest", "final" if ledger.final else "expected"
    for name, points in zip(names, astuple(ledger), strict=False):
        yield (
            Message(f"ledger_{name}"),
            Message("signed_points" if points else "no_points", points=points),
        )
