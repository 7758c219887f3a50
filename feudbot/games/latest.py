"""What happened just before a game's last shot, which is what advice needs to know."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from feudbot.games.comparing import in_one_language
from feudbot.games.reconstruction import Reconstruction
from feudbot.games.record import Player, RecordedTurn, Shot
from feudbot.rules.reading import Ending, Reading
from feudbot.steps import Steps

# My last turn began on the board before this one, and the board before that has its passes.
_BOARDS_BACK = 2


class Latest(NamedTuple):
    """This is what the game says about its last shot. Whatever is not known is None."""

    passes: int  # the turns in a row without a play that are certain, or most likely
    most_passes: int  # the most that there may have been
    theirs: RecordedTurn | None
    mine: RecordedTurn | None
    is_last_move_mine: bool  # the last play on the board, which then tells nothing of the opponent
    ending: Ending | None
    is_waiting: bool  # it is the opponent's turn

    def applied_to(self, reading: Reading) -> Reading:
        """Return the last shot's reading with this in it, so that its `notice` gives the end."""
        position = replace(reading.position, passes=self.passes)
        return replace(reading, position=position, most_passes=self.most_passes, ended=self.ending)


def latest_steps(shots: Sequence[Shot], words: Container[str]) -> Steps[Latest]:
    """Work out the turns before the last of a game's shots, which are in the order of play."""
    shots = in_one_language(shots)
    game = Reconstruction(words)
    yield from game.retrace(shots[_start(shots) :])
    reading = shots[-1].reading
    turns = game.turns[max((gap.after_turn for gap in game.gaps), default=0) :]
    plays = [turn for turn in turns if turn.kind == "play"]
    mover = plays[-1].player if plays else None
    passes, most = _passes(shots, turns, mover)
    if game.ending:
        passes = most = reading.position.rules.pass_limit if game.ending == "passes" else 0
    theirs = _last_of("opponent", turns)
    if game.moved_last == "me" and reading.my_turn is not False and not game.ending:
        theirs = None  # they have either passed or yet to move
    is_mine = mover == "me" if mover else reading.my_turn is False and not passes
    # Their pass would have taken the highlight away, so one that is mine shows whose turn it is.
    has_just_played = bool(reading.position.last_move and plays) and turns[-1] is plays[-1]
    is_waiting = (
        has_just_played and mover == "me" if reading.my_turn is None else not reading.my_turn
    )
    return Latest(passes, most, theirs, _last_of("me", turns), is_mine, game.ending, is_waiting)


def _start(shots: Sequence[Shot]) -> int:
    """Return the index of the earliest shot that matters. Without scores, they are added up."""
    boards = {len(shots[-1].position.placed)}
    for at in reversed(range(len(shots))):
        reading = shots[at].reading
        if reading.my_turn is not False:
            boards.add(len(reading.position.placed))
        is_first_of_board = not at or shots[at - 1].position.board != reading.position.board
        if len(boards) > _BOARDS_BACK and is_first_of_board and reading.position.scores:
            return at
    return 0


def _last_of(player: Player, turns: Sequence[RecordedTurn]) -> RecordedTurn | None:
    return next((turn for turn in reversed(turns) if turn.player == player), None)


def _passes(
    shots: Sequence[Shot], turns: Sequence[RecordedTurn], mover: Player | None
) -> tuple[int, int]:
    """Return the fewest and the most turns without a play. `mover` made the last play."""
    reading, position = shots[-1].reading, shots[-1].position
    if position.passes:
        return position.passes, position.passes
    limit = position.rules.pass_limit - 1
    seen = len(list(takewhile(lambda turn: turn.kind != "play", reversed(turns))))
    # The players take turns, so one who is to move again has waited through the other's pass.
    if turns and turns[-1].player == ("opponent" if reading.my_turn is False else "me"):
        seen += 1
    if mover:
        fewest = min(seen, limit)
        return fewest, (limit - (limit - fewest) % 2 if fewest else 0)
    first = next(shot for shot in shots if len(shot.position.placed) == len(position.placed))
    fewest = seen + max(first.position.passes, first.reading.unmarked)
    if not fewest and reading.unmarked:
        fewest = 1
    return min(fewest, limit), limit if fewest else 0
