"""The service's operations as routes: fields from the request, and the answer through a queue."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any, get_args, get_origin

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.picture import advice_picture
from feudbot.service import advice, games, words
from feudbot.service.operations import OPERATIONS
from feudbot.service.owners import TerminalByDefault
from feudbot.service.request import hints_of
from feudbot.service.uploads import FileRequest
from feudbot.steps import Steps
from feudbot.web.bodies import read_file, read_json, read_upload
from feudbot.web.guards import is_from_this_computer
from feudbot.web.negotiation import wants_picture
from feudbot.web.queues import downloads, files, readings, searches
from feudbot.web.refusals import JsonAnswer

UPLOAD = "data"  # the field that a raw body fills
_SWITCHES = ("common", "sure")  # in the query, even beside a JSON body


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    operation: Callable[..., Any]

    @property
    def request_type(self) -> Any:
        return hints_of(self.operation).get("asked")

    @property
    def takes_file(self) -> bool:
        """One that is neither a picture nor a position."""
        return bool(self.request_type) and issubclass(self.request_type, FileRequest)

    def fields(self, place: str) -> dict[str, Any]:
        """The type hints of those that come in the `path`, the `query` or the `body`."""
        hints = hints_of(self.request_type) if self.request_type else {}
        has_json = self.method == "POST" and UPLOAD not in hints

        def place_of(name: str) -> str:
            if f"{{{name}}}" in self.path:
                return "path"
            return "body" if name == UPLOAD or (has_json and name not in _SWITCHES) else "query"

        return {name: hint for name, hint in hints.items() if place_of(name) == place}

    async def answer(self, request: Request) -> Response:
        given = await self._gather_fields(request)
        self._check_owner(request, given)
        as_picture = self.operation is advice.best and wants_picture(request.headers)

        def begin(_stop: Event | None = None) -> Any:
            if not self.request_type:
                return self.operation()
            asked = self.request_type.from_dict(given)
            given.clear()  # so that no picture waits for its search
            return (
                _drawn(advice.report(asked), asked.shade) if as_picture else self.operation(asked)
            )

        queue = (
            readings if UPLOAD in given else downloads if self.operation is words.fetch else None
        )
        queue = files if self.takes_file else queue
        result = await (queue.run(request, begin) if queue else run_in_threadpool(begin))
        if isinstance(result, Generator):
            queue = readings if self.operation is games.sort_into_games else searches
            queue = files if self.takes_file else queue
            result = await queue.run(request, partial(_until_stopped, result))
        return result if isinstance(result, Response) else JsonAnswer(result)

    def _check_owner(self, request: Request, given: dict[str, Any]) -> None:
        """Else anyone on the network could see the terminal's racks, by leaving their id out."""
        may_be_terminal = self.request_type and issubclass(self.request_type, TerminalByDefault)
        if may_be_terminal and given.get("owner") is None and not is_from_this_computer(request):
            raise FeudbotError(Message("owner_needed"))

    async def _gather_fields(self, request: Request) -> dict[str, Any]:
        """All that the request gives its operation, from the body, the query and the path."""
        given, body, query = dict[str, Any](), self.fields("body"), request.query_params
        if self.takes_file:
            with files.place():
                given[UPLOAD] = await read_file(request, self.request_type.check_size)
        elif UPLOAD in body:
            with readings.place():  # from the first byte, so that few pictures are ever in memory
                given[UPLOAD] = await read_upload(request, self.request_type.check_size)
        elif body:
            given = {
                name: sent for name, sent in (await read_json(request)).items() if name in body
            }
        for name, hint in self.fields("query").items():
            if name in query:
                is_list = any(get_origin(kind) is tuple for kind in (hint, *get_args(hint)))
                given[name] = query.getlist(name) if is_list else query[name]
        return given | request.path_params


ROUTES = [Route(name.split()[0], name.split()[1], work) for name, work in OPERATIONS.items()]


def _drawn(steps: Steps[Any], shade: bool) -> Steps[Any]:
    report = yield from steps
    return Response(advice_picture(report, shade=shade), media_type="image/png")


def _until_stopped(steps: Steps[Any], stop: Event) -> Any:
    """Nobody waits for the result of work that was stopped."""
    with closing(steps):
        try:
            while not stop.is_set():
                next(steps)
        except StopIteration as end:
            return end.value
    return None
