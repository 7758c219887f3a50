"""Games played on by score plus leave, for simulation, for learning and for the arena."""

from typing import Annotated, NamedTuple

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import Boards, lay, settlement
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, record
from feudbot.engine.leaves import LeaveTables, timing, value_leaves
from feudbot.engine.plays import NOTHING, Plays
from feudbot.engine.rack import NO_TILE, Tiles, sort_rack, split_rack
from feudbot.engine.spots import Spots, add_spots, is_stale
from feudbot.rules import RACK_SIZE
from feudbot.rules.tiles import MOST_TILES

UNTIL_THE_BAG_IS_EMPTY = -1

TURN = record(score="i4", in_bag="i4", leave="f4", worth="f4", kept=("i1", RACK_SIZE))
GAME = record(
    rng="i8",  # where swapped tiles go in the bag
    head_start="i8",  # the first player's lead before these turns
    scores=("i4", 2),
    lead="i4",  # the first player's, with the leftovers once it is over
    turns="i4",
    passes="i4",
    in_bag="i4",
    last=(TURN, 2),  # each player's latest turn
    over="?",
    wary="?",  # the players know the score, and take a last pass that wins
    racks=("i1", (2, RACK_SIZE)),
    bag=("i1", MOST_TILES + 1),  # drawn from the end
)


class Workspace(NamedTuple):
    boards: Boards  # the one that all games start from, and the one in play
    first_spots: Spots
    spots: Spots
    best: Plays


@kernel
def begin(index: Numbers, boards: Boards, first: Plays, spots: Spots) -> int:
    """Lay the first move, if there is one, and list the spots."""
    for play in first:
        lay(index, boards[0], play)
    for line in range(32):
        boards[0].changed[line] = -1
    return add_spots(boards[0], RACK_SIZE, spots, 0)


@inner
def _leftovers(board: Record, game: Record, player: int) -> int:
    points = 0
    for at in range(RACK_SIZE):
        points += board.points[max(0, game.racks[player, at])]
    return points


@inner
def _finish_turn(board: Record, game: Record, play: Record, tiles: Records) -> None:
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
    game.scores[player] += play.score
    gain = play.score
    if game.over:
        mine, theirs = _leftovers(board, game, player), _leftovers(board, game, 1 - player)
        gain += settlement(board, not held, mine, theirs)
    game.lead += -gain if player else gain
    game.turns += 1


@inner
def _consider_swaps(rack: Record, leaves: Record, game: Record, best: Record, last: bool) -> None:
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
def _tiles_of(rack: Record, tally: int, tiles: Records) -> int:
    count = 0
    for kind in range(rack.kinds):
        for _ in range(tally >> 4 * kind & 15):
            tiles[count] = rack.tiles[kind]
            count += 1
    for at in range(count, RACK_SIZE):
        tiles[at] = NO_TILE
    return count


@inner
def _renew_spots(board: Record, old: Records, count: int, spots: Records) -> int:
    kept = 0
    for at in range(count):
        spots[kept] = old[at]
        kept += not is_stale(board, old[at])
    return add_spots(board, RACK_SIZE, spots, kept)


@kernel
def play_games(
    index: Numbers,
    table: Workspace,
    scratch: Scratch,
    first: Plays,
    first_tiles: Tiles,
    games: Annotated[Records, GAME],
    first_leaves: LeaveTables,
    second_leaves: LeaveTables,
    turns: int,
    lay_all: bool,
    log: Annotated[Records, TURN, 2],
) -> None:
    """Each turn is the best by score plus leave. Only with `lay_all` is a game's last one laid."""
    boards, board, rack, best = table.boards[1:], table.boards[1], scratch.rack[0], table.best[0]
    for number in range(len(games)):
        game, spots, count = games[number], table.first_spots, len(table.first_spots)
        boards[0] = table.boards[0]
        for play in first:
            _finish_turn(board, game, play, first_tiles)
        going = not game.over and (turns != UNTIL_THE_BAG_IS_EMPTY or game.in_bag > 0)
        while going:
            player, in_bag = game.turns & 1, game.in_bag
            leaves, turn = (second_leaves if player else first_leaves)[0], game.last[player]
            sort_rack(rack, board, game.racks[player])
            split_rack(rack, board)
            mine, theirs = rack.parts[rack.size, 0].points, _leftovers(board, game, 1 - player)
            value_leaves(rack, leaves, in_bag, settlement(board, True, 0, theirs))
            best_plays(index, boards, spots, count, scratch, table.best)
            last, lead = game.passes + 1 >= board.pass_limit, game.head_start + game.lead
            _consider_swaps(rack, leaves, game, best, last)
            if (
                last
                and game.wary
                and (1 - 2 * player) * lead + settlement(board, False, mine, theirs) > 0
            ):
                best.score = best.places = best.tally = 0
            size = _tiles_of(rack, best.tally, scratch.tiles)
            _finish_turn(board, game, best, scratch.tiles)
            turn.leave = best.value - best.score
            turn.worth = turn.leave - timing(leaves, in_bag, size if best.places else 0)
            if game.turns <= log.shape[1]:
                log[number, game.turns - 1] = turn
            until_empty = turns == UNTIL_THE_BAG_IS_EMPTY
            going = game.in_bag > 0 if until_empty else game.turns < turns or not game.in_bag
            going &= not game.over
            if going or lay_all:
                lay(index, board, best)
                spots, count = table.spots, _renew_spots(board, spots, count, table.spots)
