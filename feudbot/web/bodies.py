"""Limits on a request's body, enforced while it streams in."""

import asyncio
from collections.abc import Awaitable
from http import HTTPStatus

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from feudbot.errors import FeudbotError
from feudbot.review.reading import read_position
from feudbot.rules.typed import MAX_POSITION_BYTES
from feudbot.vision import MAX_IMAGE_BYTES, looks_like_picture
from feudbot.web.refusals import Refusal

SECONDS_OF_SILENCE = 30.0
_HEAD = 64  # bytes that tell a picture from text
_OWN_LIMIT = "feudbot.own_limit"  # in the scope of a request that `read_upload` watches


class BodyLimit:
    """Middleware that holds every body but an upload to 1 MB, so that routes need not."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_POSITION_BYTES and not scope.get(_OWN_LIMIT):
                raise _too_large("The request is over the limit of 1 MB: send less at a time.")
            return message

        await self._app(scope, counted, send)


async def read_upload(request: Request) -> bytes:
    """The raw body, a screenshot or a typed position. It is only ever held in memory."""
    request.scope[_OWN_LIMIT] = True
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise FeudbotError("The file came in a form: send it as the request's whole body.")
    declared = int(request.headers.get("content-length", 0))
    body, chunks = bytearray(), request.stream()
    while chunk := await _in_time(anext(chunks, b"")):
        body += chunk
        head = bytes(body[:_HEAD])
        limit = MAX_IMAGE_BYTES if looks_like_picture(head) else MAX_POSITION_BYTES
        if len(head) == _HEAD and max(declared, len(body)) > limit:
            raise _too_large(_why_refused(head.ljust(limit + 1)))
    return bytes(body)


async def _in_time(chunk: Awaitable[bytes]) -> bytes:
    try:
        return await asyncio.wait_for(chunk, SECONDS_OF_SILENCE)
    except TimeoutError:
        sentence = "The upload stalled: check the network, and send it again."
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "stalled", sentence) from None


def _why_refused(oversized: bytes) -> str:
    """The reader's own sentence, as on the command line."""
    try:
        read_position(oversized)
    except FeudbotError as error:
        return str(error)
    raise AssertionError("the reader took a file over its limit")


def _too_large(sentence: str) -> Refusal:
    return Refusal(HTTPStatus(413), "too_large", sentence)
