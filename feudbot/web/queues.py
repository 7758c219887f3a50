"""Slow work waits its turn off the event loop, so that the page stays responsive."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from feudbot.errors import FeudbotError
from feudbot.messages import Message

Result = TypeVar("Result")
DEPTH = 8  # the job at work, and those that wait


class Queue:
    """One job at a time, in order of arrival. Only the event loop may call it."""

    def __init__(self, jobs: str) -> None:
        self._jobs = jobs
        self._worker = ThreadPoolExecutor(1, jobs)
        self.length = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        if self.length >= DEPTH:
            jobs = Message(f"jobs_{self._jobs}")
            raise FeudbotError(Message("busy", count=DEPTH, jobs=jobs))
        self.length += 1
        try:
            yield
        finally:
            self.length -= 1

    async def run(self, request: Request, work: Callable[[Event], Result]) -> Result:
        """The result of `work(stop)`. Call it after the request's body has been read.

        When the client leaves, a job that waits is dropped, and one at work has `stop` set.
        """
        with self.place():
            stop = Event()
            job = asyncio.wrap_future(self._worker.submit(copy_context().run, work, stop))
            watch = asyncio.create_task(_cancel_when_gone(request, job))
            try:
                return await job
            except asyncio.CancelledError:
                if watch.done():
                    raise ClientDisconnect from None
                raise
            finally:
                stop.set()
                watch.cancel()
                del job, watch  # or an error would hold this frame, and the frame the error


async def _cancel_when_gone(request: Request, job: asyncio.Future[Result]) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    job.cancel()


searches = Queue("searches")  # each uses every core
readings = Queue("uploads")  # apart, so that a board shows while another request thinks
downloads = Queue("downloads")
files = Queue("files")  # word lists and saved data, which would hold up a screenshot for seconds
