"""Puzzle days, which turn at this computer's midnight."""

import math
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from feudbot.errors import FeudbotError
from feudbot.messages import Message


def now() -> datetime:
    """Local time. The puzzles look at no other clock."""
    return datetime.now()


def today() -> date:
    return now().date()


def seconds_left() -> int:
    """Until the next day's puzzles. Timestamps keep it right on the nights when clocks change."""
    moment = now()
    midnight = datetime.combine(moment.date() + timedelta(days=1), time(), moment.tzinfo)
    return math.ceil(midnight.timestamp() - moment.timestamp())


def parse_day(text: str | None) -> date:
    """Today, unless a date is given."""
    if text is None:
        return today()
    if found := re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", text.strip()):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    raise FeudbotError(Message("not_a_date", text=text, today=str(today())))
