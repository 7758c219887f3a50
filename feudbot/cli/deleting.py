"""Whether a game's cards are deleted with it."""

from collections.abc import Callable

from feudbot.cli.word_languages import is_at_terminal
from feudbot.cli.word_lists import YES
from feudbot.messages import Message


def takes_cards(flag: bool | None, count: Callable[[], int], may_ask: bool = True) -> bool:
    """Without a flag, ask if there are cards and somebody to ask. Ctrl-C then deletes nothing."""
    if flag is not None or not (may_ask and is_at_terminal()) or not (cards := count()):
        return bool(flag)
    from feudbot.cli import keyboard

    return (keyboard.read_line(Message("delete_cards_too", count=cards)) or "").lower() in YES
