"""A threat in words: the same beside a move as in the answer about its square."""

from feudbot.messages import Message
from feudbot.rules import Move, Position, square_name
from feudbot.strategy.advice import Risk


def threat_clause(
    position: Position, at: str, share: float, points: int, play: Move | None
) -> Message:
    """Say what the opponent can do. With an empty bag their rack is known, and so is their play."""
    if position.in_bag:
        return Message("threat_share", share=share, points=points, at=at)
    if play and len(play.tiles) == len(position.unseen):
        return Message("threat_goes_out", at=at)
    return Message("threat_known", points=play.score if play else points, at=at)


def risk_sentence(position: Position, risk: Risk) -> Message:
    """Say that a move opens a bonus square, or makes it more dangerous."""
    threat = threat_clause(position, Message("that_square"), risk.share, risk.points, risk.example)
    if play := risk.example:
        code = "risk_example" if position.in_bag else "risk_word"
        threat = Message(code, threat=threat, word=play.word, points=play.score)
    bonus, at = Message(f"bonus_{risk.bonus}"), square_name(risk.square)
    deed = Message("opens" if risk.opened else "worsens", bonus=bonus, at=at, threat=threat)
    return Message("risk", risk=deed)
