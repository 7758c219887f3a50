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
    """Run the steps to the end, and return their result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def shown_as(
    steps: Steps[Result], show: Callable[[Result], Other | None]
) -> Generator[Other | None, None, Result]:
    """Pass each best so far through `show`, but not the result. It is for `yield from`."""
    with closing(steps):
        while True:
            try:
                best = next(steps)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield None if best is None else show(best)


def mapped(steps: Steps[Result], convert: Callable[[Result], Other]) -> Steps[Other]:
    """Convert each best so far, and the result."""
    return convert((yield from shown_as(steps, convert)))


def unshown(steps: Steps[Result]) -> Generator[None, None, Result]:
    """Yield None in place of each best so far. It is for `yield from`."""
    return shown_as(steps, lambda _: None)


def paced(steps: Steps[Result]) -> Generator[None, None, Result]:
    """Join very short steps into steps of about STEP_SECONDS, which show nothing."""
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
