"""One turn of a game in a kernel: the rack, the move, the draw, and what each player has seen."""

from typing import Annotated, TypeAlias

from feudbot.engine.best import Scratch
from feudbot.engine.board import settlement
from feudbot.engine.kernel import Record, Records, inner, record
from feudbot.engine.leaves import timing, value_leaves
from feudbot.engine.plays import NOTHING, PLAY
from feudbot.engine.rack import NO_TILE, sort_rack, split_rack
from feudbot.rules import RACK_SIZE
from feudbot.rules.tiles import MOST_TILES

TURN = record(
    score="i4",
    in_bag="i4",
    leave="f4",
    worth="f4",
    kept=("i1", RACK_SIZE),
)
GAME = record(
    answer=PLAY,  # the first move that was not given
    rng="i8",  # where swapped tiles go in the bag
    head_start="i8",  # the first player's lead before these turns
    lead="i4",  # the first player's, with the leftovers once it is over
    turns="i4",
    passes="i4",
    in_bag="i4",
    last=(TURN, 2),  # each player's latest turn
    outlook="f4",  # the network's outputs after the last turn, for the player who made it
    uncertainty="f4",
    over="?",
    knows_score="?",  # the players know the score, and take a last pass that wins
    racks=("i1", (2, RACK_SIZE)),
    bag=("i1", MOST_TILES + 1),  # drawn from the end
)
Games: TypeAlias = Annotated[Records, GAME]


@inner
def _leftovers(board: Record, game: Record, player: int) -> int:
    points = 0
    for at in range(RACK_SIZE):
        points += board.points[max(0, game.racks[player, at])]
    return points


@inner
def finish_turn(board: Record, game: Record, play: Record, tiles: Records) -> None:
    """Score, draw, and see whether that ends the game. Without places, the tiles are swapped."""
    player = game.turns & 1
    turn, rack = game.last[player], game.racks[player]
    turn.score, turn.in_bag = play.score, game.in_bag
    for tile in tiles:
        for at in range(RACK_SIZE):
            if rack[at] == tile:
                rack[at] = NO_TILE
                break
    held = 0
    for at in range(RACK_SIZE):
        turn.kept[at] = rack[at]
        if rack[at] == NO_TILE and game.in_bag:
            game.in_bag -= 1
            rack[at] = game.bag[game.in_bag]
        held += rack[at] != NO_TILE
    for tile in tiles:
        if not play.places and tile != NO_TILE:
            game.rng = (game.rng * 1103515245 + 12345) % 2**31
            at = game.rng * (game.in_bag + 1) >> 31
            game.bag[game.in_bag] = game.bag[at]
            game.bag[at] = tile
            game.in_bag += 1
    game.passes = 0 if play.places else game.passes + 1
    game.over = not held or game.passes >= board.pass_limit
    gain = play.score
    if game.over:
        mine, theirs = _leftovers(board, game, player), _leftovers(board, game, 1 - player)
        gain += settlement(board, not held, mine, theirs)
    game.lead += -gain if player else gain
    game.turns += 1


@inner
def consider_swaps(rack: Record, leaves: Record, game: Record, best: Record, last: bool) -> None:
    """Swap if that is worth more than the best play, but not as the `last` pass."""
    if not best.places:
        best.value = NOTHING if game.in_bag >= RACK_SIZE else rack.parts[0, 0].leave
    elif not leaves.learned or last:
        return
    for size in range(rack.size if game.in_bag >= RACK_SIZE else 0, 0, -1):
        for place in range(rack.ways[size]):
            part = rack.parts[size, place]
            if part.swap_leave > best.value:
                best.value, best.tally = part.swap_leave, part.tally
                best.score = best.places = 0


@inner
def tiles_of(rack: Record, tally: int, tiles: Records) -> int:
    count = 0
    for kind in range(rack.kinds):
        for _ in range(tally >> 4 * kind & 15):
            tiles[count] = rack.tiles[kind]
            count += 1
    for at in range(count, RACK_SIZE):
        tiles[at] = NO_TILE
    return count


@inner
def weigh_rack(board: Record, game: Record, leaves: Record, rack: Record) -> None:
    player = game.turns & 1
    sort_rack(rack, board, game.racks[player])
    split_rack(rack, board)
    going_out = settlement(board, True, 0, _leftovers(board, game, 1 - player))
    value_leaves(rack, leaves, game.in_bag, going_out)


@inner
def take_turn(board: Record, game: Record, leaves: Record, scratch: Scratch, best: Record) -> None:
    """Make the best play, or change `best` into the swap or pass that is made instead."""
    player, in_bag, rack = game.turns & 1, game.in_bag, scratch.rack[0]
    last, lead = game.passes + 1 >= board.pass_limit, game.head_start + game.lead
    consider_swaps(rack, leaves, game, best, last)
    if last and game.knows_score:
        mine, theirs = _leftovers(board, game, player), _leftovers(board, game, 1 - player)
        if (1 - 2 * player) * lead + settlement(board, False, mine, theirs) > 0:
            best.score = best.places = best.tally = 0
    size, turn = tiles_of(rack, best.tally, scratch.tiles), game.last[player]
    finish_turn(board, game, best, scratch.tiles)
    turn.leave = best.value - best.score
    turn.worth = turn.leave - timing(leaves, in_bag, size if best.places else 0)


@inner
def look(view: Record, board: Record, game: Record, sees_both: bool) -> None:
    """Sort the tiles that are off the board into known and unknown, just after a move."""
    for code in range(32):
        view.known[0, code] = view.known[1, code] = view.pool[code] = 0
    for at in range(game.in_bag):
        view.pool[game.bag[at]] += 1
    for side in range(2):
        player, view.drawn[side] = game.turns + 1 + side & 1, 0
        is_seen = not side or (sees_both and game.turns > 1)
        for at in range(RACK_SIZE):
            tile = game.racks[player, at]
            if is_seen and game.last[player].kept[at] != NO_TILE:
                view.known[side, tile] += 1
            elif tile != NO_TILE:
                view.pool[tile] += 1
                view.drawn[side] += 1
    view.in_bag, view.passes_left = game.in_bag, board.pass_limit - game.passes
    view.sees_both = sees_both and game.turns > 1
