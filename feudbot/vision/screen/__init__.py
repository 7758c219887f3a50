"""What the screen says around the board. What cannot be read clearly is left out."""

from feudbot.vision.box import Array, Box
from feudbot.vision.screen.android import read_android
from feudbot.vision.screen.header import find_scores
from feudbot.vision.screen.ios_classic import read_ios_classic
from feudbot.vision.screen.ios_new import read_ios_new
from feudbot.vision.screen.portrait import portrait_in_header
from feudbot.vision.screen.text import Print, Screen

__all__ = ["Screen", "read_screen"]

# In heights of the board. The furthest were 0.50 above it, 0.18 under the rack and 0.48 under it.
_HEADER, _UNDER_RACK, _UNDER_BOARD = 0.7, 0.24, 0.8


def read_screen(picture: Array, board: Box, rack: list[Box], pending: bool = False) -> Screen:
    """Read around the board and the rack's boxes. `pending` says that some tiles lie unplayed."""
    above = Box(board.left, board.top - _HEADER * board.height, board.right, board.top)
    header = Print.of(picture, above, board)
    places = find_scores(header)
    screen = read_ios_new(picture, header, places) if places else None
    if screen is None:
        footer = Print.of(picture, _footer(board, rack), board)
        may_pass = bool(rack) and not pending  # or the first button is Play, or the game is over
        if classic := read_ios_classic(picture, footer, may_pass):
            return classic
        screen = read_android(header, places, footer, may_pass)
    if places is None or places.scores is None:  # so those numbers may be something else
        return screen
    return screen._replace(portrait=portrait_in_header(picture, header, places))


def _footer(board: Box, rack: list[Box]) -> Box:
    if rack and rack[0].top > board.bottom:
        top, depth = rack[0].bottom, _UNDER_RACK
    else:
        top, depth = board.bottom, _UNDER_BOARD
    return Box(board.left, top, board.right, top + depth * board.height)
