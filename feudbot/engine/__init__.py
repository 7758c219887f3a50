"""The compiled kernels, behind one front: moves, replies, playouts and the endgame search.

Other packages import only from here. They give and get values of `rules`, and arrays of numbers in
which a tile is its `TileSet.code` and -1 pads a rack. What a kernel could not hold is refused,
here or by those values' constructors.
"""

from feudbot.engine.alternatives import hindsight
from feudbot.engine.indexes import hold_index
from feudbot.engine.kernel import compile_kernels, llvm_code
from feudbot.engine.last_draws import MOST_IN_BAG, PASSING_WIDTH
from feudbot.engine.leaves import LATE, SCORE_ONLY, STAGE_STARTS, Leaves
from feudbot.engine.lookahead import Lookahead, Reach
from feudbot.engine.moves import MoveList, legal_moves, valued_moves, valued_parts
from feudbot.engine.network import LAYERS, Network
from feudbot.engine.playouts import TO_THE_END, Deals, Outcomes, Playouts, alike, appraise
from feudbot.engine.rack import rack_codes
from feudbot.engine.replies import Replies, Through, best_replies, replies_steps
from feudbot.engine.solver import Solution, Solver

__all__ = [
    "LATE",
    "LAYERS",
    "MOST_IN_BAG",
    "PASSING_WIDTH",
    "SCORE_ONLY",
    "STAGE_STARTS",
    "TO_THE_END",
    "Deals",
    "Leaves",
    "Lookahead",
    "MoveList",
    "Network",
    "Outcomes",
    "Playouts",
    "Reach",
    "Replies",
    "Solution",
    "Solver",
    "Through",
    "alike",
    "appraise",
    "best_replies",
    "compile_kernels",
    "hindsight",
    "hold_index",
    "legal_moves",
    "llvm_code",
    "rack_codes",
    "replies_steps",
    "valued_moves",
    "valued_parts",
]
