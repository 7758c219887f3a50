"""Small games, laid by hand."""

from dataclasses import replace
from functools import cache

from feudbot import Lexicon, Position
from feudbot.games.record import Shot
from feudbot.review.reading import as_reading
from feudbot.rules import Rules, TileSet, judge, parse_square
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Reading
from feudbot.strategy.thinking import Thinking

RULES = Rules(TileSet.of("da"))
GREEDY = Thinking("greedy", threads=1)


@cache
def danish():
    return Lexicon.load("da")


def start(rack):
    return Position(RULES, RULES.empty_board(), tuple(rack), (0, 0))


def move(position, at, tiles):
    """Such as "H8>" and "HUS", with a dot for a tile that is there already."""
    (row, column), across = parse_square(at[:-1]), at[-1] == ">"
    squares = [(row, column + i) if across else (row + i, column) for i in range(len(tiles))]
    laid = [(*square, tile) for square, tile in zip(squares, tiles, strict=True) if tile != "."]
    return judge(replace(position, rack=tuple(rack_tile(tile) for *_, tile in laid)), laid)


def after(position, rack, *plays):
    """The position after plays such as ("me", "H8>", "HUS"), with this rack."""
    for player, at, tiles in plays:
        made, (mine, theirs) = move(position, at, tiles), position.scores
        scores = (mine + made.score, theirs) if player == "me" else (mine, theirs + made.score)
        squares = tuple(placement[:2] for placement in made.placements)
        position = Position(
            position.rules, position.board_with(made.placements), (), scores, squares
        )
    return replace(position, rack=tuple(rack))


def shots(*positions):
    return [Shot(f"{at}.png", as_reading(position)) for at, position in enumerate(positions)]


def shot(position, **seen):
    return Shot("new.png", Reading(position, **seen))


def unmarked(position):
    """A screenshot on my turn, with no highlight."""
    return shot(replace(position, last_move=()), unmarked=True, my_turn=True)


def told(game):
    return [(turn.player, turn.move.word if turn.move else turn.kind) for turn in game.turns]


FIRST = start("HUSEAKL")
SECOND = after(FIRST, "EAKLBRT", ("me", "H8>", "HUS"), ("opponent", "J8v", ".OFA"))
THIRD = after(SECOND, "EABRTIN", ("me", "I11>", "K.L"), ("opponent", "K11v", ".YGTE"))
