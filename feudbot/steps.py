"""Long work as a generator, so that a front without threads can show it and call it off.

It yields its best so far about every 100 ms, or None while it has nothing to show, and returns
its result. A front cancels it by closing it between two steps.
"""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Other = TypeVar("Other")
Steps: TypeAlias = Generator[Result | None, None, Result]

STEP_SECONDS = 0.1


def finish(steps: Steps[Result]) -> Result:
    """Run them to the end."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def shown_as(
    steps: Steps[Result], show: Callable[[Result], Other | None]
) -> Generator[Other | None, None, Result]:
    """For `yield from` in other work: each best so far goes through `show`, the result does not."""
    with closing(steps):
        while True:
            try:
                best = next(steps)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield None if best is None else show(best)


def mapped(steps: Steps[Result], convert: Callable[[Result], Other]) -> Steps[Other]:
    """The same work, with each best so far and the result converted."""
    return convert((yield from shown_as(steps, convert)))


def unshown(steps: Steps[Result]) -> Generator[None, None, Result]:
    """The same, for work that has nothing of its own to show meanwhile."""
    return shown_as(steps, lambda _: None)


def paced(steps: Steps[Result]) -> Generator[None, None, Result]:
    """For work that can stop far more often than a front needs, and has nothing to show."""
    with closing(steps):
        while True:
            due = time.perf_counter() + STEP_SECONDS
            try:
                next(steps)
                while time.perf_counter() < due:
                    next(steps)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield None
