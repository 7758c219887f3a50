"""The errors that a user can cause."""

from feudbot.messages import Message


class FeudbotError(Exception):
    """Input was refused. The message names the cause and the way out."""

    @property
    def message(self) -> str:
        """This can be given to `translate`. In feudbot's own errors it is a `Message`."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else str(self)

    @property
    def code(self) -> str:
        """The code names the cause for programs, such as `no_board`."""
        return self.message.code if isinstance(self.message, Message) else "refused"


class NoBoardError(FeudbotError):
    """The picture opened, but there is no Wordfeud board in it."""


class IllegalMoveError(FeudbotError):
    """The rules do not allow this move."""
