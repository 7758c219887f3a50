"""What is said about the threats through a square, and about my best block."""

from collections.abc import Iterator
from dataclasses import replace

from feudbot.messages import Message
from feudbot.render.sentences.moves import describe, named
from feudbot.render.sentences.risk import threat_clause
from feudbot.render.sentences.trade import VISIBLE_GAP, whole_points
from feudbot.review.squares import SquareReport
from feudbot.rules import Position, square_name
from feudbot.strategy.trade import is_as_good


def faced(report: SquareReport) -> Position:
    """Return the position with the board on which the threats are played."""
    position, after = report.position, report.threat.after
    if after is None:
        return position
    board, rack = position.board_with(after.placements), position.rack_without(after.tiles)
    return replace(position, board=board, rack=rack)


def summary(report: SquareReport) -> Message:
    position, threat = report.position, report.threat
    at = square_name(threat.square)
    if not threat.words:
        return Message("threat_none" if position.in_bag else "threat_none_known", at=at)
    if not threat.is_real:
        code = "threat_rare" if position.in_bag else "threat_small"
        return Message(code, at=at, points=threat.points)
    said = threat_clause(position, at, threat.share, threat.points, threat.words[0])
    if threat.after:
        return Message("threat_after", move=named(position, threat.after), threat=said)
    return Message("threat_now", threat=said)


def examples(report: SquareReport) -> Iterator[Message]:
    position, plays = faced(report), []
    for play in report.threat.words:
        said, is_sure = describe(position, play), set(play.words).isdisjoint(report.unsure)
        plays.append(said if is_sure else Message("threat_word_unsure", move=said))
    if plays:
        yield Message("threat_words", words=plays)


def blocking(report: SquareReport) -> Iterator[Message]:
    """Describe my best block. Nothing is said if none was looked for."""
    block, opened = report.block, report.threat.is_my_doing
    if block is None:
        if report.is_searched:
            yield Message("block_none")
        return
    move = describe(report.position, block.candidate.move)
    yield Message("block_is_best" if block.is_best else "block_best", move=move, opened=opened)
    if block.share:
        yield Message("block_leaves", share=block.share)
    if block.candidate.unsure:
        yield Message("may_reject", words=block.candidate.unsure)
    if block.is_best:
        return
    if is_as_good(block.best, block.candidate):
        yield Message("close_to_best")
    elif block.behind >= VISIBLE_GAP:
        yield Message("behind_best", points=whole_points(block.behind))
    else:
        yield Message("wins_less")
