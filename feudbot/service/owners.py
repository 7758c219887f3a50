"""Who asks. There are no accounts: each browser draws a secret id, which owns its documents."""

import hashlib
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from feudbot.service.request import Request
from feudbot.store import TERMINAL

OWNER_ID = "[0-9a-f]{8,24}"
PHONE = "00000000"  # the phone app's one owner, so that no cleared id can lock its player out

OwnerId = Annotated[
    str, Meta(pattern=f"^{OWNER_ID}$", description="A browser's secret id, which it draws once.")
]


class TerminalByDefault:
    """A request that is the terminal's if it names no `owner`, which only this computer may do."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def owner(self) -> str | None: ...

    @property
    def who(self) -> str:
        return self.owner or TERMINAL


class Whose(Request, TerminalByDefault):
    owner: OwnerId | None = None


def label_of(owner: str) -> str:
    """What the terminal calls an owner. It gives no id away."""
    return owner if owner == TERMINAL else hashlib.sha256(owner.encode()).hexdigest()[:6]
