"""A guess at an endgame from the plays that are on the board now: a race to go out.

Each part of a player's first rack has a number, such that numbers add up as the tiles do. In the
endgame a play's `tally` holds that number. A *haul* is what some turns score, less what the tiles
that are left would cost if the other player then went out.
"""

from feudbot.engine.kernel import Record, Records, inner, record
from feudbot.rules import RACK_SIZE

PARTS = 1 << RACK_SIZE
NEVER = -(1 << 17)  # the worth of what cannot be done
# How early a proof tries a play, in points: by what the tiles that it keeps can do.
_OUT_NEXT, _OUT_IN_TWO_PLACES, _OUT_IN_TWO_TURNS, _EACH_TILE = 10, 15, 3, -5

# The best of some plays, and the best that lies elsewhere.
CHOICE = record(worth=("i4", 2), area=("i4", 2))
SIDE = record(
    kinds="i4",  # as in a RACK
    tiles=("i4", RACK_SIZE),
    steps=("i4", RACK_SIZE),  # by kind: the number of one tile
    # By number, for the whole search:
    is_split=("i1", PARTS),
    tallies=("i4", PARTS),
    masks=("i4", PARTS),  # a bit for each tile of the first rack; like tiles fill from below
    points=("i4", PARTS),
    sizes=("i4", PARTS),
    numbers=("i4", PARTS),  # by any mask
    # By number, for the latest position:
    exactly=(CHOICE, PARTS),  # plays of just these tiles, by score
    within=(CHOICE, PARTS),  # plays of some of them, by haul
    out_in_two=("i4", PARTS),
    haul_in_two=("i4", PARTS),
    ready=("i1", PARTS),  # whether the last three are worked out
)


@inner
def number_parts(side: Record, rack: Record, board: Record) -> int:
    """Number each part of a rack, and return the whole rack's number."""
    count = bits = side.tallies[0] = side.masks[0] = side.points[0] = side.sizes[0] = 0
    for kind in range(rack.kinds):
        step = side.steps[kind] = count + 1
        side.tiles[kind] = rack.tiles[kind]
        for _ in range(rack.tally >> 4 * kind & 15):
            for mask in range(1 << bits):
                side.numbers[mask | 1 << bits] = side.numbers[mask] + step
            for _ in range(step):
                count += 1
                side.tallies[count] = side.tallies[count - step] + (1 << 4 * kind)
                side.masks[count] = side.masks[count - step] | 1 << bits
                side.points[count] = side.points[count - step] + board.points[rack.tiles[kind]]
                side.sizes[count] = side.sizes[count - step] + 1
            bits += 1
    side.kinds = rack.kinds
    for part in range(PARTS):
        side.is_split[part] = False
    return count


@inner
def _area_of(play: Record) -> int:
    """The rows, and from bit 16 the columns, of a box that touches that of any play beside it."""
    along, across = play.places | play.places << 1, 3 << (play.line & 15)
    area: int = along | across << 16 if play.line & 16 else across | along << 16
    return area if play.places else 0


@inner
def _clash(area: int, other: int) -> bool:
    both = area & other
    return (both & 0xFFFF != 0) & (both >> 16 != 0)


@inner
def _offer(choice: Record, worth: int, area: int) -> None:
    if worth <= choice.worth[1]:
        return
    apart = not _clash(area, choice.area[0])
    if worth > choice.worth[0]:
        if apart:
            choice.worth[1], choice.area[1] = choice.worth[0], choice.area[0]
        choice.worth[0], choice.area[0] = worth, area
    elif apart:
        choice.worth[1], choice.area[1] = worth, area


@inner
def _beside(choice: Record, area: int) -> int:
    """The best that a play in this area leaves alone."""
    worth: int = choice.worth[1] if _clash(area, choice.area[0]) else choice.worth[0]
    return worth


@inner
def survey(side: Record, plays: Records, rack: int) -> None:
    """Begin on a position, with this side's plays."""
    for part in range(rack + 1):
        choice, side.ready[part] = side.exactly[part], False
        choice.worth[0] = choice.worth[1] = NEVER
        choice.area[0] = choice.area[1] = 0
    for play in plays:
        if play.score > side.exactly[play.tally].worth[1]:
            _offer(side.exactly[play.tally], play.score, _area_of(play))


@inner
def _plan(side: Record, rack: int, factor: int) -> None:
    """Work out what a part can do in one turn and in two, and so for all the parts within it."""
    whole, mask = side.masks[rack], 0
    while True:
        kept = side.numbers[mask]
        if not side.ready[kept]:
            _plan_part(side, kept, factor)
        if mask == whole:
            return
        mask = mask - whole & whole


@inner
def _plan_part(side: Record, rack: int, factor: int) -> None:
    within, whole = side.within[rack], side.masks[rack] | 0
    within.worth[0] = within.worth[1] = haul = -factor * side.points[rack]
    within.area[0] = within.area[1] = 0
    out, mask = side.exactly[rack].worth[0] | 0, whole
    while mask:
        part = side.numbers[mask]
        first, rest, mask = side.exactly[part], rack - part, mask - 1 & whole
        if first.worth[0] == NEVER:
            continue
        for nth in range(2):
            score, area = first.worth[nth], first.area[nth]
            _offer(within, score - factor * side.points[rest], area)
            out = max(out, score + _beside(side.exactly[rest], area))
            haul = max(haul, score + _beside(side.within[rest], area))
    side.out_in_two[rack], side.haul_in_two[rack], side.ready[rack] = out, haul, True


@inner
def guess_at(
    play: Record, mine: Record, kept: int, theirs: Record, other: int, factor: int
) -> tuple[int, int]:
    """Guess what a play gains if they cannot go out at once, and how soon it ends the game.

    In turn, each player goes out or goes on, whichever is better. Both sides must be surveyed.
    """
    if not theirs.ready[other]:
        _plan(theirs, other, factor)
    if not mine.ready[kept]:
        _plan(mine, kept, factor)
    area = _area_of(play)
    answer, follow = _beside(theirs.within[other], area), _beside(mine.within[kept], area)
    # What the play takes from a player's next turn, it takes from their next two as well.
    their_loss, my_loss = (
        theirs.within[other].worth[0] - answer,
        mine.within[kept].worth[0] - follow,
    )
    later = mine.haul_in_two[kept] - my_loss - theirs.haul_in_two[other]
    later = min(later, follow - theirs.out_in_two[other]) + their_loss
    out = _beside(mine.exactly[kept], area)
    haste = _EACH_TILE * mine.sizes[kept] + _OUT_IN_TWO_TURNS * (mine.out_in_two[kept] >= 0)
    if out >= 0:
        haste += _OUT_NEXT + _OUT_IN_TWO_PLACES * (mine.exactly[kept].worth[1] >= 0)
    return play.score + max(later, out - answer) - (play.places == 0), haste  # a pass loses a tie
