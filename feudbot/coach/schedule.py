"""When a card comes back. FSRS decides, from the first answer on each day that it was asked."""

import time
from collections.abc import Mapping
from datetime import UTC, date, datetime
from functools import cache

import fsrs


def today() -> date:
    """Return the player's own day, which turns at their midnight."""
    return date.fromtimestamp(time.time())


def due_day(answers: Mapping[date, bool]) -> date | None:
    """Return the day on which a card is next due, or None if it has never been answered."""
    if not answers:
        return None
    card = fsrs.Card(card_id=0)
    for day, is_correct in sorted(answers.items()):
        rating = fsrs.Rating.Good if is_correct else fsrs.Rating.Again
        midnight = datetime(day.year, day.month, day.day, tzinfo=UTC)
        card, _ = _scheduler().review_card(card, rating, midnight)
    return card.due.date()


@cache
def _scheduler() -> fsrs.Scheduler:
    """Training is once a day, so it has no steps of minutes. Without fuzz, all devices agree."""
    return fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
