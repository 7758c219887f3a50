"""The shapes that the bot fills with words in Free Grid. Each has 25 squares.

A crossing tile counts twice, and a word of five or six tiles is usually tripled, so the best shapes
are lattices of such words. The later ones are looser, for hard days and small word lists.
"""

from feudbot.play.puzzles.free_grid import SIZE, runs
from feudbot.rules.judge import Run

Frame = tuple[Run, ...]  # the places of its words, in the order in which they are filled

_DRAWINGS = """
.#.....  ......  #.....  .#...#.  ######  #####.  .#..#..  .#.#.#..  ######.  #####.####
.######  ######  ######  .#####.  #.#.#.  #.#.#.  #######  ########  ..#....  ..........
.#.#.#.  .#.#.#  #.#..#  .#.#.#.  ######  ######  .#..#..  .#.#.#..  .######  #####.###.
.#####.  ######  ######  ######.  #.#.#.  #.#.#.  ######.  ########  ..#....  ..........
.#.#.#.  .#.#.#  #.#..#  .#.#.#.  ######  #####.  .#..#..  .#.#.#..  #####..  #####.###.
######.  ######  ######  .######  #.....  #.#.#.  ######.  ........  ..#....  ..........
.....#.  .....#  ......  .......  ......  ......  .......  ........  .#####.  ..........
"""


def _frame(drawing: tuple[str, ...]) -> Frame:
    top, left = (SIZE - len(drawing)) // 2, (SIZE - len(drawing[0])) // 2
    squares = {
        (top + row, left + column)
        for row, line in enumerate(drawing)
        for column, sign in enumerate(line)
        if sign == "#"
    }
    # The word that crosses most goes next, so that a dead end shows early.
    waiting, order = list(runs(squares)), list[Run]()
    while waiting:
        order.append(max(waiting, key=lambda run: (len(set(run) - squares), len(run))))
        waiting.remove(order[-1])
        squares -= set(order[-1])
    return tuple(order)


FRAMES = tuple(map(_frame, zip(*map(str.split, _DRAWINGS.strip().splitlines()), strict=True)))
