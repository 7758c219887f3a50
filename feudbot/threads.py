"""Work on several cores. With one thread asked for, none is started."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from threading import Event, Thread
from typing import TypeVar

from feudbot.steps import STEP_SECONDS

Job = TypeVar("Job")
Result = TypeVar("Result")
_AHEAD = 32  # jobs queued for each thread


def cores() -> int:
    if sys.platform == "emscripten":  # no thread starts in a browser
        return 1
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def share(work: Callable[[Iterator[Job]], None], jobs: Sequence[Job], threads: int) -> None:
    """Run `work` on several threads, this one among them, all taking from the same jobs.

    This is for a few milliseconds of work, where starting threads would cost too much.
    """
    queue = iter(jobs)
    helpers = [_helpers().submit(work, queue) for _ in range(min(threads, len(jobs)) - 1)]
    try:
        work(queue)
    finally:
        deque(queue, maxlen=0)  # after Ctrl-C, leave the helpers nothing
    for helper in helpers:
        if not helper.cancel():
            helper.result()


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores(), "feudbot")


@contextmanager
def alongside(works: Sequence[Callable[[], object]], halt: Callable[[], None]) -> Iterator[None]:
    """Run each work on a thread while the block runs. `halt` must make them return soon."""
    threads = [Thread(target=work) for work in works]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        halt()
        for thread in threads:
            if thread.ident:
                thread.join()


def each(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int, stop: Event | None = None
) -> Iterator[Result]:
    """Run the jobs on threads, and yield the results in the order of the jobs.

    Ctrl-C waits for the jobs that have begun, so they must be short or else watch `stop`.
    """
    if threads == 1:
        yield from map(work, jobs)
        return
    pool, queued = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for job in jobs:
            queued.append(pool.submit(work, job))
            if len(queued) > _AHEAD * threads:
                yield _result(queued.popleft())
        while queued:
            yield _result(queued.popleft())
    except BaseException:
        if stop:
            stop.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def side_by_side(
    works: Iterable[Generator[None, None, Result]], threads: int
) -> Generator[None, None, list[Result]]:
    """Run the works on threads, in steps. Closing waits only for the steps that have begun."""
    results: list[Result] = []
    if threads == 1:
        for work in works:
            results.append((yield from work))
        return results
    closed = Event()

    def run(work: Generator[None, None, Result]) -> list[Result]:
        try:
            while not closed.is_set():
                next(work)
        except StopIteration as end:
            return [end.value]
        return []

    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = [pool.submit(run, work) for work in works]
            while wait(futures, timeout=STEP_SECONDS / 2).not_done:
                yield None
        finally:
            closed.set()
    return [result for future in futures for result in future.result()]


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], timeout=0.2)  # on Windows, Ctrl-C cannot break an endless wait
    return future.result()
