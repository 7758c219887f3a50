"""The opponent's ways to go out in an endgame, and which of my plays would spoil them.

A play stays legal, with the same score, unless a tile lands on its squares, at the ends of its
word or at the ends of its cross-words. So if it uses the opponent's last tiles, it caps the value
of each of my plays that stays away, and most of those need no search.
"""

from feudbot.engine.board import run_end, turned
from feudbot.engine.kernel import Record, Records, inner, lowest_bit, record

MOST_THREATS = 30
NO_THREAT = -1

THREATS = record(
    count="i8",
    plays=("i4", MOST_THREATS),  # where they are listed, the best first
    scores=("i4", MOST_THREATS + 1),  # after the last comes NO_THREAT
    spoilers=("i4", 512),  # for each cell, a mask of the plays that a tile there could spoil
)


@inner
def _keep_best(threats: Record, plays: Records, rack: int) -> int:
    best, scores, count = threats.plays, threats.scores, 0
    for number in range(len(plays)):
        play = plays[number]
        if play.tally != rack or (count == MOST_THREATS and play.score <= scores[count - 1]):
            continue
        # Of plays on the same squares only the best is needed: the same tiles spoil them all.
        at = 0
        while at < count and (
            plays[best[at]].places != play.places or plays[best[at]].line != play.line
        ):
            at += 1
        if at < count and play.score <= scores[at]:
            continue
        count = min(max(count, at + 1), MOST_THREATS)
        at = min(at, count - 1)
        while at and scores[at - 1] < play.score:
            best[at], scores[at] = best[at - 1], scores[at - 1]
            at -= 1
        best[at], scores[at] = number, play.score
    return count


@inner
def _mark(threats: Record, cell: int, threat: int) -> None:
    threats.spoilers[cell & 511] |= 1 << threat
    threats.spoilers[turned(cell & 511)] |= 1 << threat


@inner
def find_threats(threats: Record, board: Record, plays: Records, rack: int) -> None:
    """Find the best ways to go out among the plays of a rack, which is given by its number."""
    if threats.count:
        for cell in range(512):
            threats.spoilers[cell] = 0
    threats.count = _keep_best(threats, plays, rack)
    threats.scores[threats.count] = NO_THREAT
    for threat in range(threats.count):
        play = plays[threats.plays[threat]]
        reach = play.reach | 0
        while reach:
            place = lowest_bit(reach)
            reach &= reach - 1
            cell = play.line * 16 + place
            _mark(threats, cell, threat)
            if play.places >> place & 1:
                _mark(threats, run_end(board, turned(cell), -1), threat)
                _mark(threats, run_end(board, turned(cell), 1), threat)


@inner
def standing_threat(threats: Record, mine: Record) -> int:
    """Return the score of their best way out that must survive my play, or NO_THREAT."""
    spoiled, places = 0, mine.places if threats.count else 0
    while places:
        spoiled |= threats.spoilers[mine.line * 16 + lowest_bit(places)]
        places &= places - 1
    score: int = threats.scores[lowest_bit(~spoiled)]
    return score
