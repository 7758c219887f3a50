"""Why one move is better than another."""

import math
from collections import defaultdict

from feudbot.messages import Message
from feudbot.render.sentences.leave import leave_faults
from feudbot.render.sentences.moves import named
from feudbot.rules import Move, Position, Square, square_name
from feudbot.strategy.advice import Candidate
from feudbot.strategy.trade import Trade, is_as_good, trade_between

VISIBLE_GAP = 0.5  # points: a smaller gap would show as none
_MUCH_RARER = 3  # times: replies on a square that one of the moves all but shuts
_NOTABLE = 2.0  # points


def whole_points(gap: float) -> int:
    """Round a gap that is worth naming, so that it never shows as none."""
    return max(1, round(gap))


def why_better(
    position: Position, better: Candidate, worse: Candidate, too_slow: bool = False
) -> Message:
    """Say what `worse` lacks, in a sentence that names only that move.

    Its params have `points`, `kept`, `reply` and `later`, each `better`'s part less `worse`'s,
    `decided_by`, and `named`: the parts that the sentence gives. `too_slow` tells that `worse`
    lets the opponent go out first, and that this decides.
    """
    trade = trade_between(better, worse)
    more = -round(trade.gaps.points)
    facts = {"move": named(position, worse.move), "more": more, "named": trade.named}
    facts |= {"decided_by": trade.decided_by, **trade.gaps._asdict()}
    opening = "scores_more" if more > 0 else "falls_short"
    if trade.decided_by == "nothing":
        return Message("as_good", **facts)
    if trade.decided_by == "sure":
        return Message(opening, flaw=Message("is_unsure", words=worse.unsure), **facts)
    if trade.decided_by == "chance":
        return Message(opening, flaw=_wins_less(position, better, worse, trade), **facts)
    if too_slow:
        flaws = [Message("scores_less", points=-more)] if more < 0 else []
        flaws.append(Message("lets_out", points=whole_points(better.value - worse.value + more)))
        given = ("points", "reply", "later") if more < 0 else ("reply", "later")
        return Message(opening, flaw=flaws, **facts | {"named": given})
    is_close = more > 0 and is_as_good(better, worse)
    gaps = [getattr(trade.gaps, name) for name in trade.named]
    sizes = [whole_points(gap) for gap in gaps]
    if sum(sizes) < (more if is_close else more + 1):  # rounding must not undo the reason
        sizes = [math.ceil(gap) for gap in gaps]
    flaws = [
        _flaw(position, better, worse, name, size)
        for name, size in zip(trade.named, sizes, strict=True)
    ]
    return Message("scores_more_close" if is_close else opening, flaw=flaws, **facts)


def _wins_back(better: Candidate, worse: Candidate) -> list[Message]:
    """What `worse` does better than in points, so that its flaws tally with the gap in value."""
    trade = trade_between(better, worse)
    gaps = {name: -gap for name, gap in trade.gaps._asdict().items() if name != "points"}
    ways = [
        Message(f"back_{name}", points=round(gap)) for name, gap in gaps.items() if gap >= _NOTABLE
    ]
    return [Message("wins_back", ways=ways)] if ways and trade.decided_by == "parts" else []


def why_behind(
    position: Position, better: Candidate, worse: Candidate, too_slow: bool = False
) -> list[Message]:
    """Say what `worse` lacks, and what it wins back."""
    why = why_better(position, better, worse, too_slow)
    return [why] if too_slow else [why, *_wins_back(better, worse)]


def hint_why_better(better: Candidate, worse: Candidate) -> Message | None:
    """Hint at why `better` is better, with no word, square or figure that gives it away."""
    trade = trade_between(better, worse)
    ways = ("chance",) if trade.decided_by == "chance" else trade.named
    return Message("better_move", ways=[Message(f"better_{w}") for w in ways]) if ways else None


def _flaw(
    position: Position, better: Candidate, worse: Candidate, part: str, points: int
) -> Message:
    if part == "points":
        return Message("scores_less", points=points)
    if part == "kept":
        faults = leave_faults(position, better.move, worse.move)
        return Message("keeps_less_for" if faults else "keeps_less", points=points, faults=faults)
    if part == "later":
        return Message(_later(position, better.move, worse.move), points=points)
    if position.ends_game(better.move):
        return Message("allows_reply", points=points)
    if culprit := _culprit(better, worse):
        (row, column), code = culprit
        bonus = Message(f"bonus_{position.bonuses[row][column]}")
        at = square_name((row, column))
        return Message(code, bonus=bonus, at=at, square=(row, column), points=points)
    return Message("allows_more" if position.in_bag else "allows_exactly", points=points)


def _culprit(better: Candidate, worse: Candidate) -> tuple[Square, str] | None:
    """The square that best explains the dearer reply to `worse`, and the code for what it does."""
    codes = {square: "fails_to_block" for square in better.blocks if square not in worse.blocks}
    if (risk := worse.risk) and risk.is_my_doing and not risk.is_trifle:
        codes[risk.square] = "opens_for" if risk.opened else "worsens_for"
    there, shut = defaultdict(float, worse.landings), defaultdict(float, better.landings)
    culprits = [square for square in codes if there[square] > _MUCH_RARER * shut[square]]
    if not culprits:
        return None
    square = max(culprits, key=lambda square: there[square] - shut[square])
    return square, codes[square]


def _later(position: Position, better: Move, worse: Move) -> str:
    if position.ends_game(better) != position.ends_game(worse):
        if position.ends_game(worse):
            return "later_ends_early"
        return "later_not_out" if position.goes_out(better) else "later_plays_on"
    if position.ends_game(worse):
        return "later_leftovers"
    if not position.in_bag:
        return "later_endgame"
    if _empties_bag(position, better) != _empties_bag(position, worse):
        return "later_empties_bag" if _empties_bag(position, worse) else "later_leaves_bag"
    return "later_endgame" if _empties_bag(position, worse) else "later_turns"


def _empties_bag(position: Position, move: Move) -> bool:
    return len(move.placements) >= position.in_bag > 0


def _wins_less(position: Position, better: Candidate, worse: Candidate, trade: Trade) -> Message:
    mine, theirs = position.scores or (0, 0)
    lead = mine - theirs + better.move.score
    chances = worse.win_chance or 0, better.win_chance or 0
    code = "wins_less_often"
    if position.ends_game(better.move) != position.ends_game(worse.move):
        code = "wins_less_ends" if position.ends_game(worse.move) else "wins_less_plays_on"
    elif _empties_bag(position, better.move) != _empties_bag(position, worse.move):
        code = "wins_less_empties" if _empties_bag(position, worse.move) else "wins_less_leaves"
    elif not position.in_bag:  # where the chance is that of the opponent's mistake
        code = "wins_less_often"
    elif lead > 0 and chances[1] > 0.5 and trade.gaps.reply >= _NOTABLE:
        code = "wins_less_unguarded"
    elif lead < 0 and chances[1] < 0.5 and trade.gaps.reply <= -_NOTABLE:
        code = "wins_less_closed"
    alike = Message("share", share=chances[0]) == Message("share", share=chances[1])
    odds = Message("chances_near" if alike else "chances", worse=chances[0], better=chances[1])
    return Message(code, odds=odds)
