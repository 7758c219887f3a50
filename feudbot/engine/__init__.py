"""The compiled kernels, behind one front: moves, replies, playouts and the endgame search.

Other packages import only from here. They give and get values of `rules`, and arrays of numbers in
which a tile is its `TileSet.code` and -1 pads a rack. What a kernel could not hold is refused,
here or by those values' constructors.
"""

from feudbot.engine.kernel import compile_kernels, llvm_code
from feudbot.engine.leaves import LATE, SCORE_ONLY, STAGE_STARTS, Leaves
from feudbot.engine.moves import MoveList, legal_moves, valued_moves, valued_parts
from feudbot.engine.playouts import TO_THE_END, Deals, Outcomes, Playouts
from feudbot.engine.rack import rack_codes
from feudbot.engine.replies import Replies, Through, best_replies, replies_steps
from feudbot.engine.solver import Solution, Solver

__all__ = [
    "LATE",
    "SCORE_ONLY",
    "STAGE_STARTS",
    "TO_THE_END",
    "Deals",
    "Leaves",
    "MoveList",
    "Outcomes",
    "Playouts",
    "Replies",
    "Solution",
    "Solver",
    "Through",
    "best_replies",
    "compile_kernels",
    "legal_moves",
    "llvm_code",
    "rack_codes",
    "replies_steps",
    "valued_moves",
    "valued_parts",
]
