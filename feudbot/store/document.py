"""What every stored value has: a format number, a check of its meaning, and a rule for merging."""

from typing import ClassVar, Self, TypeVar

import msgspec

from feudbot.errors import FeudbotError
from feudbot.messages import Message


class Document(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """A subclass is one kind of document. A new format of it needs a step in `service.upgrades`."""

    KIND: ClassVar[str]
    FORMAT: ClassVar[int] = 1

    format: int = FORMAT
    id: str

    def check(self) -> None:
        """Raise a `FeudbotError` if the fields have the right types, but cannot be true."""

    def heading(self) -> msgspec.Struct | None:
        """What a list needs of it. It is stored beside the document, to be read without it."""
        return None

    def merged(self, theirs: Self) -> Self | None:
        """The one document that stands for this copy and another, or None if both must be kept."""
        return self


Kind = TypeVar("Kind", bound=Document)


class StoreError(FeudbotError):
    """The store cannot be used just now, whatever was asked of it."""


class UnreadableError(FeudbotError):
    """A document is damaged, or from a later feudbot."""

    def __init__(self, kind: type[Document], id: str, *, is_later: bool = False) -> None:
        fault = Message("file_from_later" if is_later else "file_damaged")
        self.what = Message(f"document_{kind.KIND}", id=id)
        self.is_later = is_later
        super().__init__(Message("document_unreadable", what=self.what, fault=fault))


class _Header(msgspec.Struct):
    format: int


def decoded(kind: type[Kind], id: str, body: bytes, *, check: bool = True) -> Kind:
    """The document in this JSON. Without `check`, only its types are checked, which is quick.

    Any other exception than those below is a fault in feudbot, and must not pass for damage.
    """
    try:
        found = msgspec.json.decode(body, type=_Header).format
        if found == kind.FORMAT:
            document = msgspec.json.decode(body, type=kind)
            require(document.id == id)
            if check:
                document.check()
            return document
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, FeudbotError):
        raise UnreadableError(kind, id) from None
    raise UnreadableError(kind, id, is_later=found > kind.FORMAT)


def require(holds: object) -> None:
    """For `Document.check`."""
    if not holds:
        raise FeudbotError(Message("file_damaged"))
