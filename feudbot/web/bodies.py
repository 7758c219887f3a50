"""Limits on a request's body, enforced while it streams in."""

import asyncio
import io
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import Request

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.typed import MAX_POSITION_BYTES

SECONDS_OF_SILENCE = 30.0
_HEAD = 64  # bytes that tell a picture from text


async def read_json(request: Request) -> dict[str, Any]:
    body, chunks = bytearray(), request.stream()
    while chunk := await _in_time(anext(chunks, b"")):
        body += chunk
        if len(body) > MAX_POSITION_BYTES:
            raise FeudbotError(Message("too_large"))
    # Another site's form cannot send this type.
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        data = json.loads(body) if body and re.fullmatch(r"application/(.+\+)?json", kind) else None
    except (ValueError, RecursionError):
        raise FeudbotError(Message("body_not_json")) from None
    if not isinstance(data, dict):
        raise FeudbotError(Message("body_not_object"))
    return data


async def read_upload(request: Request, check_size: Callable[[int, bytes], None]) -> bytes:
    """The raw body, a screenshot or a typed position. It is only ever held in memory."""
    declared = _declared_size(request)
    body, head, chunks = io.BytesIO(), b"", request.stream()
    while chunk := await _in_time(anext(chunks, b"")):
        body.write(chunk)
        head += chunk[: _HEAD - len(head)]
        if len(head) == _HEAD:
            check_size(max(declared, body.tell()), head)
    return body.getvalue()


async def read_file(request: Request, check_size: Callable[[int], None]) -> bytes:
    """The raw body, for an operation with a limit of its own."""
    check_size(_declared_size(request))
    return await read_upload(request, lambda size, _head: check_size(size))


def _declared_size(request: Request) -> int:
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise FeudbotError(Message("file_in_form"))
    return int(request.headers.get("content-length", 0))


async def _in_time(chunk: Awaitable[bytes]) -> bytes:
    try:
        return await asyncio.wait_for(chunk, SECONDS_OF_SILENCE)
    except TimeoutError:
        raise FeudbotError(Message("stalled")) from None
