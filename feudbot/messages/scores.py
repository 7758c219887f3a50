"""Two scores side by side."""

from collections.abc import Sequence

from feudbot.messages.message import Message


def score_pair(scores: Sequence[int], code: str = "score_pair_in_prose") -> Message:
    """12–30, but 1 to −30, as a dash beside a minus cannot be read."""
    mine, theirs = scores
    return Message(code if min(scores) >= 0 else "score_pair_signed", mine=mine, theirs=theirs)
