"""The opponent's best plays in an endgame, and which of my plays would spoil them.

A play stays legal, with the same score, unless a tile lands on its squares, at the ends of its
word or at the ends of its cross-words. So if it uses the opponent's last tiles, it caps the value
of each of my plays that stays away, and most of those need no search.
"""

from feudbot.engine.board import run_end, turned
from feudbot.engine.kernel import Record, Records, inner, lowest_bit, record
from feudbot.engine.plays import PLAY

MOST_THREATS = 30
GOES_OUT = 1 << 20  # added to the value of a play that does, so that those come first

THREATS = record(
    plays=(PLAY, MOST_THREATS + 1),  # the best first; after the last comes a pass
    spoilers=("i4", 512),  # for each cell, a mask of the plays that a tile there could spoil
)


@inner
def tally_points(board: Record, rack: Record, tally: int) -> int:
    points = 0
    for kind in range(rack.kinds):
        points += (tally >> 4 * kind & 15) * board.points[rack.tiles[kind]]
    return points


@inner
def _keep_best(threats: Record, board: Record, rack: Record, plays: Records) -> int:
    best, count = threats.plays, 0
    for play in plays:
        value = play.value + GOES_OUT * (play.tally == rack.tally)
        if count == MOST_THREATS and value <= best[count - 1].value:
            continue
        # Of plays on the same squares only the best is needed: the same tiles spoil them all.
        at = 0
        while at < count and (best[at].places != play.places or best[at].line != play.line):
            at += 1
        if at < count and value <= best[at].value:
            continue
        count = min(max(count, at + 1), MOST_THREATS)
        at = min(at, count - 1)
        while at and best[at - 1].value < value:
            best[at] = best[at - 1]
            at -= 1
        best[at] = play
        best[at].value = value
    return count


@inner
def _mark(threats: Record, cell: int, threat: int) -> None:
    threats.spoilers[cell & 511] |= 1 << threat
    threats.spoilers[turned(cell & 511)] |= 1 << threat


@inner
def find_threats(threats: Record, board: Record, rack: Record, plays: Records) -> None:
    count = _keep_best(threats, board, rack, plays)
    threats.plays[count].value = 0
    for cell in range(512):
        threats.spoilers[cell] = 0
    for threat in range(count):
        play = threats.plays[threat]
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
def standing_threat(threats: Record, mine: Record) -> Record:
    """The best of their plays that is sure to survive mine."""
    spoiled, places = 0, mine.places | 0
    while places:
        spoiled |= threats.spoilers[mine.line * 16 + lowest_bit(places)]
        places &= places - 1
    return threats.plays[lowest_bit(~spoiled)]
