"""Reports made by hand, so that every kind of advice can be shown without an engine."""

from dataclasses import replace

from feudbot.review.report import Report
from feudbot.rules import Move, judge
from feudbot.rules.reading import Doubt, Reading
from feudbot.strategy.advice import Advice, Candidate, Endgame, Risk
from tests.rules.examples import laid, position

POSITION = position("ÅRETKØ?", {"G8": "HUS"}, scores=[212, 187], last_move=[[7, 6]])
DOUBT = Doubt("letter", "H8 is read as U, but it may be Ø.", (7, 7), None, "U", ("Ø",))


def reading(of=POSITION, doubts=(), notes=()):
    return Reading(of, tuple(doubts), tuple(notes), False, (0, 0, 0, 0))


def candidate(where, tiles, of=POSITION, **reasons):
    move = judge(of, laid(where, tiles))
    return Candidate(move, **{"value": move.score, "kept": of.rack_without(move.tiles)} | reasons)


def report(*candidates, of=POSITION, doubts=(), **advice):
    return Report(reading(of, doubts), Advice("reply", candidates, **advice))


SAFE = candidate("I9", "År", value=-9.5, expected_reply=19.5, landings=(((9, 8), 0.4),))
BOLD = candidate(
    "I9 down", "ÅRET", value=-21.0, expected_reply=32.0, risk=Risk((14, 10), "T", True, 0.38, 60)
)
REPLY = report(SAFE, BOLD)
STRONG = report(
    replace(SAFE, leave_value=3.25, win_chance=0.614, close_to_next=True, unsure=("SÅ",)),
    replace(BOLD, leave_value=25.0, win_chance=0.999),
    doubts=[DOUBT],
    best_sure=BOLD,
)
_LINE = (SAFE.move, Move.passing())
ENDGAME = report(SAFE, endgame=Endgame(14, True, _LINE, ("N", "Z"), (230, 191), ("SÅ",)))
_SPANISH = position("[LL]AE?", {"G8": "O[CH]O"}, "es")
SPANISH = report(candidate("H9 down", "A[LL][rr]", _SPANISH), of=_SPANISH)
