"""Which game a request is about, and who asks."""

import re
from typing import Annotated

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import kept
from feudbot.play.current import GameKey
from feudbot.service.request import Request

Owner = Annotated[
    str, Meta(description="8 to 24 hex digits that a browser draws once, in place of an account.")
]
GameId = Annotated[str, Meta(description="The game's `id`, of 8 to 24 hex digits.")]


class Whose(Request):
    owner: Annotated[
        str | None, Meta(description="A browser's id. Left out, the stored game is meant.")
    ] = None


class WhichGame(Whose):
    game: Annotated[str | None, Meta(description="The `id` of one of that owner's games.")] = None

    @property
    def key(self) -> GameKey | None:
        if self.owner is None and self.game is None:
            return None
        return GameKey(checked_id("game", self.game), checked_id("owner", self.owner))


def checked_id(field: str, text: str | None) -> str:
    if text is None or not re.fullmatch(kept.ID, text):
        fault = Message("field_missing" if text is None else "field_not_id")
        raise FeudbotError(Message("field_refused", field=field, fault=fault))
    return text
