"""The service's operations, one step at a time, for `static/app/worker.js` to schedule.

Each reply is JSON with one of `answer`, `refusal`, or `draft` (the best so far, or null). A
refusal comes with `lacks`, the name of a part such as `da`, when it would help to load that.
"""

import json
import re
from collections.abc import Callable, Generator
from typing import Any

from feudbot.errors import FeudbotError
from feudbot.messages import Voice, speaking, translated
from feudbot.service.operations import OPERATIONS, refusal_json
from feudbot.service.owners import PHONE
from feudbot.service.request import hints_of
from feudbot.steps import Steps
from feudbot.vision import handover
from feudbot.words import NotDownloadedError

_ROUTES = {re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", name): work for name, work in OPERATIONS.items()}


class Job:
    """`route` is such as `POST /api/best`. `sent` is JSON of its query and its body."""

    def __init__(self, route: str, sent: str, language: str) -> None:
        self._operation, in_path = _operation(route)
        self._kind: Any = hints_of(self._operation).get("asked")
        query, body = json.loads(sent)
        if self._kind and "data" in hints_of(self._kind):  # a position in JSON is a file too
            body = {"data": json.dumps(body).encode()}
        self._fields = query | (body or {}) | in_path | {"owner": PHONE}
        self._voice, self._steps = Voice(language, "page"), self._work()
        self._too_large: FeudbotError | None = None

    def has_room_for(self, head: Any, size: int) -> bool:
        """Asked before a file is copied to the heap, which never shrinks again."""
        try:
            self._kind.check_size(size, head.to_bytes())
        except FeudbotError as error:
            self._too_large = error
        return self._too_large is None

    def take(self, file: Any) -> bool:
        """The file to work on. If it is a picture to decode, the worker must now hand that over."""
        self._fields["data"] = file.to_bytes()
        return handover.may_decode(self._fields["data"])

    def step(self) -> str:
        with speaking(self._voice):
            try:
                reply = {"draft": next(self._steps)}
            except StopIteration as end:
                reply = {"answer": end.value}
            except NotDownloadedError as error:
                reply = {"refusal": refusal_json(error), "lacks": error.part}
            except (FeudbotError, OSError) as error:
                reply = {"refusal": refusal_json(error)}
            return json.dumps(translated(reply))

    def cancel(self) -> None:
        self._steps.close()

    def _work(self) -> Steps[Any]:
        if self._too_large:
            raise self._too_large
        result = self._operation(*[self._kind.from_dict(self._fields)] if self._kind else [])
        self._fields.clear()  # so that no picture waits for its search
        return (yield from result) if isinstance(result, Generator) else result


def _operation(route: str) -> tuple[Callable[..., Any], dict[str, str]]:
    for pattern, operation in _ROUTES.items():
        if found := re.fullmatch(pattern, route):
            return operation, found.groupdict()
    raise LookupError(route)
