"""The errors that a user can cause."""


class FeudbotError(Exception):
    """Input was refused. The message names the cause and the way out."""


class NoBoardError(FeudbotError):
    """The picture opened, but there is no Wordfeud board in it."""


class IllegalMoveError(FeudbotError):
    """The rules do not allow this move."""
