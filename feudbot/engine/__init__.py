"""The compiled kernels: move generation, replies, playouts and the endgame search."""

from feudbot.engine.moves import MoveList, legal_moves
from feudbot.engine.replies import best_replies

__all__ = ["MoveList", "best_replies", "legal_moves"]
