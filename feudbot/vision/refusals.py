"""Why a picture is not read, and what to do instead."""

NO_BOARD = "There is no Wordfeud board in this picture: use a colour screenshot of the whole game."
CUT_OFF = (
    "The board is zoomed in or cut off: zoom out until all 15 × 15 squares show, "
    "and take a new screenshot."
)
RIM_MISSING = (
    "The board's edge is cut off or covered: zoom out, close any dialog, and take a new screenshot."
)
COVERED = (
    "Something, such as a dialog, covers part of the board: close it and take a new screenshot."
)
TOO_SMALL = "The board is too small to read: use the screenshot at the size the phone saved it."
UNREADABLE = (
    "The tiles are too blurred to read, or not upright: use the screenshot as the phone saved it."
)
