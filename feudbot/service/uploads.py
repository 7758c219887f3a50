"""Requests whose body is a file that is neither a picture nor a position."""

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.service.request import Request


class FileRequest(Request):
    """Each subclass sets its own limit."""

    MEGABYTES = 1

    data: bytes

    def __post_init__(self) -> None:
        self.check_size(len(self.data))

    @classmethod
    def check_size(cls, size: int, head: bytes = b"") -> None:
        """A front may ask before it has all of the file."""
        if size > cls.MEGABYTES * 2**20:
            raise FeudbotError(Message("upload_too_large", megabytes=cls.MEGABYTES))
