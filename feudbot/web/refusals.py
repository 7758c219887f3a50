"""Answers and refusals as HTTP responses, in the voice that the request asked for."""

import json
from http import HTTPStatus
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from feudbot.errors import FeudbotError
from feudbot.messages import Message, translated
from feudbot.service.operations import refusal_json

# The refusals that only HTTP has. Each is a kind of its own.
_OWN_STATUSES = {
    "token": HTTPStatus.UNAUTHORIZED,
    "host": HTTPStatus.FORBIDDEN,
    "other_site": HTTPStatus.FORBIDDEN,
    "owner_needed": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "stalled": HTTPStatus.REQUEST_TIMEOUT,
    "too_large": HTTPStatus(413),
    "busy": HTTPStatus.TOO_MANY_REQUESTS,
    "stopped": HTTPStatus.SERVICE_UNAVAILABLE,
}
_STATUSES = _OWN_STATUSES | {
    "stale": HTTPStatus.CONFLICT,
    "gone": HTTPStatus.CONFLICT,
    "unreadable": HTTPStatus.CONFLICT,
    "system": HTTPStatus.INTERNAL_SERVER_ERROR,
}
_HEADERS = {"token": {"WWW-Authenticate": "Bearer"}, "busy": {"Retry-After": "2"}}


class JsonAnswer(JSONResponse):
    def render(self, content: Any) -> bytes:
        text = json.dumps(translated(content), ensure_ascii=False, separators=(",", ":"))
        # Half a surrogate pair, from a file's name or quoted from JSON, goes out as an escape.
        return text.encode("utf-8", "backslashreplace")


def refusal(error: FeudbotError | OSError) -> JsonAnswer:
    refused = refusal_json(error)
    kind = refused["cause"] if refused["cause"] in _OWN_STATUSES else refused["code"]
    status = _STATUSES.get(kind, HTTPStatus.BAD_REQUEST)
    return JsonAnswer({**refused, "code": kind}, status, _HEADERS.get(kind))


async def _answer(request: Request, error: Exception) -> JsonAnswer:
    if isinstance(error, FeudbotError | OSError):
        return refusal(error)
    if not isinstance(error, HTTPException):
        return refusal(FeudbotError(Message("broken_off")))
    # The router and the static files refuse only what they do not have.
    asked = f"{request.method} {request.scope['path']:.80}"
    answer = refusal(FeudbotError(Message("not_found", asked=asked)))
    answer.status_code = error.status_code
    answer.headers.update(error.headers or {})
    return answer


ERROR_HANDLERS = dict.fromkeys((FeudbotError, HTTPException, ClientDisconnect, OSError), _answer)
