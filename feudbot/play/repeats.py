"""Whether a step has been taken already: a player who gets no answer asks again."""

from collections.abc import Iterable

from feudbot.play.practice import Practice
from feudbot.rules import Placement


def has_moved(
    practice: Practice, stage: str, kind: str, placements: Iterable[Placement], tiles: Iterable[str]
) -> bool:
    """Whether this very move is what followed `stage`."""
    if kind == "resign":
        return practice.ending == "resigned" and stage == practice.stage
    since = practice.since(stage)
    turn = since[0][0] if since and since[0] else None
    if not (turn and turn.move) or turn.kind != kind or practice.settings.is_computer(turn.player):
        return False
    if kind == "play":
        return sorted(turn.move.placements) == sorted(placements)
    return kind == "pass" or sorted(turn.move.tiles) == sorted(tiles)


def has_struck(practice: Practice, stage: str, word: str) -> bool:
    since = practice.since(stage)
    return since is not None and since[1][:1] == (word.upper(),)


def has_hinted(practice: Practice, seen: int | None) -> bool:
    """Whether there is a hint beyond the one that cost `seen`."""
    return seen is not None and practice.hint is not None and practice.hint.cost > seen
