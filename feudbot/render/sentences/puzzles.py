"""What is said about the puzzles, in the terminal and on the page."""

from feudbot.messages import Message
from feudbot.play.puzzles.progress import ThreePlaysProgress
from feudbot.play.puzzles.top_five import Placing
from feudbot.render.sentences.moves import describe_play
from feudbot.rules import Move, square_name


def hints(move: Move) -> list[Message]:
    """Each reveals more: a square; the size and the score; the answer."""
    if not move.placements:
        return [Message("puzzle_hint_pass")] * 3
    return [
        Message("puzzle_hint_square", at=square_name(move.placements[0][:2])),
        Message("puzzle_hint_size", count=len(move.tiles), points=move.score),
        Message("puzzle_hint_answer", move=describe_play(move, move.word)),
    ]


def verdict(finished: ThreePlaysProgress) -> Message:
    if finished.par_game is None:
        return Message("par_unknown")
    score, computer = finished.game.score, finished.par_game.score
    par = finished.deal.par(computer)
    if score <= par:
        said = Message("par_missed", par=par, short=par + 1 - score)
    else:
        over, lead = score - par, score - computer
        said = Message("computer_beaten" if lead > 0 else "par_beaten", over=over, lead=lead)
    return Message("puzzle_aided", verdict=said, count=finished.hints) if finished.hints else said


def outcome(placing: Placing) -> Message:
    return Message(f"handed_in_{placing.outcome}", rank=placing.rank)
