"""Running jobs in other processes, where the Python between the kernels runs side by side too."""

import logging
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from logging.handlers import QueueHandler
from queue import Empty
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from feudbot.errors import FeudbotError
from feudbot.messages import Message, Voice, current_voice, speaking
from feudbot.threads import cores

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.queues import Queue

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_A_WORKER = 6  # with fewer, a worker takes longer to start than it saves
_AHEAD = 8  # jobs queued for each worker: enough to hide a slow one, and memory stays flat
_MOST_WORKERS = 61  # as Windows allows
_progress = logging.getLogger("feudbot.progress")


def in_order(
    work: Callable[[Job], Result], jobs: Sequence[Job], most: int | None
) -> Generator[Result, None, None]:
    """Yield the results in the order of the jobs, each as soon as those before it are done."""
    workers = min(most or cores(), len(jobs) // _JOBS_A_WORKER, _MOST_WORKERS)
    if workers <= 1:
        yield from map(work, jobs)
        return
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    log, queued = _Log(context.Queue()), deque[Future[Result]]()
    with ProcessPoolExecutor(workers, context, _start, (lifeline, log.queue)) as pool:
        try:
            for job in jobs:
                queued.append(pool.submit(_in_voice, current_voice(), work, job))
                while queued and (queued[0].done() or len(queued) > _AHEAD * workers):
                    yield log.wait_for(queued.popleft())
            while queued:
                yield log.wait_for(queued.popleft())
        except BrokenProcessPool:
            raise FeudbotError(Message("worker_ended")) from None
        finally:
            held.close()


def _in_voice(voice: Voice, work: Callable[[Job], Result], job: Job) -> Result:
    with speaking(voice):
        return work(job)


class _Unformatted(QueueHandler):
    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        return record  # formatting would turn its message into plain English


class _Log:
    """What the workers say of their slow steps, such as compiling, passed on once."""

    def __init__(self, queue: "Queue[logging.LogRecord]") -> None:
        self.queue, self.said = queue, set[str]()

    def wait_for(self, future: Future[Result]) -> Result:
        while not wait([future], timeout=0.2).done:  # on Windows, Ctrl-C needs the timeout
            with suppress(Empty):
                record = self.queue.get_nowait()
                if record.getMessage() not in self.said:
                    self.said.add(record.getMessage())
                    _progress.handle(record)
        return future.result()


def _start(lifeline: "Connection", log: "Queue[logging.LogRecord]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    _progress.setLevel(logging.INFO)
    _progress.addHandler(_Unformatted(log))
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: "Connection") -> None:
    """The parent's end closes when it is done, and also when it is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
