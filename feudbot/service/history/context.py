"""What a game's earlier positions tell the advice on one of them."""

from dataclasses import dataclass, replace

from feudbot.games.latest import Latest, latest_steps
from feudbot.messages import Message
from feudbot.render.sentences.moves import named
from feudbot.rules.reading import Reading
from feudbot.service.history.filing import Filing, lexicon_of
from feudbot.steps import finish


@dataclass(frozen=True)
class Context:
    place: Filing
    latest: Latest
    reading: Reading  # with the passes counted, and over if the game is

    @property
    def notes(self) -> tuple[str, ...]:
        """Say what the opponent has just done, if the game shows it."""
        turn = self.latest.theirs
        if turn is None or turn.kind == "unknown" or self.reading.my_turn is False:
            return ()
        if turn.kind == "play" and turn.move:
            play = named(turn.position, turn.move)
            return (Message("they_played", play=play, points=turn.move.score),)
        return (Message("they_passed" if turn.kind == "pass" else "they_passed_or_swapped"),)


def context_of(place: Filing) -> Context:
    shots, read = place.game.shots[: place.index + 1], place.position.reading
    is_last = len(shots) == len(place.game.shots)
    known = place.last_turns if is_last else None
    latest = known or finish(latest_steps(shots, lexicon_of(place.game)))
    reading = replace(latest.applied_to(read), own_last_move=latest.is_last_move_mine)
    if read.most_passes == read.position.passes:  # the player has told the count
        reading = replace(reading, position=read.position, most_passes=read.most_passes)
    elif read.most_passes is not None and not place.index:
        reading = replace(reading, most_passes=max(read.most_passes, latest.most_passes))
    if place.game.resigned and is_last:
        reading = replace(reading, ended=reading.ended or "resigned")
    return Context(place, latest, reading)
