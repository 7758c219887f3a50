"""Pacing a strategy: its many short steps are joined into a few that a front can show.

A strategy yields wherever it can stop. What it yields is a function that builds its best so far,
or None for nothing new, so only what is shown gets built.
"""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import TypeAlias

from feudbot.steps import STEP_SECONDS, Other, Result, Steps, shown_as

Drafts: TypeAlias = Generator[Callable[[], Result] | None, None, Result]


def paced(drafts: Drafts[Result]) -> Steps[Result]:
    """Yield the first draft at once, and then the latest one about every STEP_SECONDS."""
    latest, shown = None, False
    start = now = time.monotonic()
    with closing(drafts):
        while True:
            try:
                latest = next(drafts) or latest
            except StopIteration as end:
                result: Result = end.value
                return result
            before, now = now, time.monotonic()
            # The next step will take about as long as this one did.
            if (latest and not shown) or now + (now - before) >= start + STEP_SECONDS:
                yield latest() if latest else None
                latest, shown = None, shown or bool(latest)
                start = now = time.monotonic()


def drafting(
    steps: Steps[Result], build: Callable[[Result], Other]
) -> Generator[Callable[[], Other] | None, None, Result]:
    """Turn each best so far into a draft, which `build` makes only if it is shown."""
    return shown_as(steps, lambda best: partial(build, best))
