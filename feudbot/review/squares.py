"""From a reading and a square to the answer to "what can they do there?"."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.review.consult import WordChoice, consult, position_to_advise, with_opponent
from feudbot.review.report import Report
from feudbot.rules import EMPTY, Move, Position, Square, parse_square, square_name
from feudbot.rules.reading import Reading
from feudbot.steps import finish, paced
from feudbot.strategy.advice import Advice
from feudbot.strategy.blocking import Block, best_block
from feudbot.strategy.thinking import Thinking
from feudbot.strategy.threats import Lookout, Threat


@dataclass(frozen=True)
class SquareReport:
    position: Position
    threat: Threat
    unsure: tuple[str, ...]  # in the threat's plays
    block: Block | None = None
    is_searched: bool = False  # for a block, so that None means that there is none


def empty_square(name: str, position: Position) -> Square:
    row, column = square = parse_square(name, position.rules.size)
    if position.board[row][column] != EMPTY:
        raise FeudbotError(Message("threat_square_taken", at=square_name(square)))
    return square


def square_steps(
    reading: Reading,
    square: Square,
    words: WordChoice,
    thinking: Thinking,
    *,
    mine: Move | None = None,
    block: bool = True,
    advice: Advice | None = None,
) -> Generator[None, None, SquareReport]:
    """Find the threat through a square, and with `block` my best block, which is slow.

    `mine` is the move in mind, which may open the square.

    What can be refused is refused at once, before the first step.
    """
    position = position_to_advise(reading)
    thinking.check()
    lexicon = words.lexicon(position.language)
    thinking = with_opponent(thinking, reading, lexicon)
    lookout = Lookout(position, square, lexicon, thinking)

    def steps() -> Generator[None, None, SquareReport]:
        threat = yield from lookout.threat(mine)
        made = dict.fromkeys(word for play in threat.words for word in play.words)
        unsure = tuple(word for word in made if not lexicon.is_sure(word))
        if not (block and threat.is_real):
            return SquareReport(position, threat, unsure)
        found = yield from best_block(position, lexicon, thinking, lookout, advice)
        return SquareReport(position, threat, unsure, found, is_searched=True)

    return paced(steps())


def consult_with_square(
    reading: Reading, name: str, words: WordChoice, thinking: Thinking, moves: Sequence[str]
) -> tuple[Report, SquareReport]:
    """Return the advice, and the threats after the first rated move or else the best."""
    square = empty_square(name, reading.position)
    report = consult(reading, words, thinking, moves=moves)
    advice = report.advice
    mine = (*advice.yours, *advice.candidates)[0].move
    return report, finish(square_steps(reading, square, words, thinking, mine=mine, advice=advice))
