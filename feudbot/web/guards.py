"""Who is let in: a known host name, feudbot's own page, and on the home network the token."""

import html
import secrets
from collections.abc import Callable, Collection, MutableMapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from feudbot.errors import FeudbotError
from feudbot.messages import Message, current_voice, speaking, translate
from feudbot.web.negotiation import voice_for
from feudbot.web.refusals import refusal

COOKIE = "feudbot_token"
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers keep one
LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
_PROXY_HEADERS = ("forwarded", "via", "x-real-ip")
_PAGE_HEAD = (
    '<!doctype html><html lang="{}"><meta charset="utf-8"><title>feudbot</title>'
    '<meta name="viewport" content="width=device-width">'
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the token is in the page's address
    "X-Content-Type-Options": "nosniff",
    "Vary": "Accept, Accept-Language",
    "Cache-Control": "no-cache",  # so that an upgrade never meets half of the old page
}


@dataclass(frozen=True)
class Access:
    token: str | None = None  # None lets in whoever can connect
    hosts: Collection[str] = ()  # besides loopback and the address that was connected to
    latest: Callable[[], str | None] | None = None  # gives the token, if it can be replaced
    trusts_loopback: bool = False  # this computer's own requests need no token


class Guards:
    """Middleware that stands before every route and file."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)

        async def send_with_headers(message: MutableMapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(MutableHeaders(scope=message), request)
            await send(message)

        with speaking(voice_for(request.headers)):
            why_not = self._why_not(request)
            answer = _turn_away(request, why_not) if why_not else self._app
            await answer(scope, receive, send_with_headers)

    def _why_not(self, request: Request) -> Message | None:
        host = host_name(request.headers.get("host", ""))
        if not host or host not in {*LOOPBACK_NAMES, *self._access.hosts, _connected_to(request)}:
            return Message("host", host=host)
        if _is_from_elsewhere(request):
            return Message("other_site")
        is_own = self._access.trusts_loopback and is_from_this_computer(request)
        needs_token = self._access.token and not is_own
        if needs_token and not any(map(self._is_token, _offered_tokens(request))):
            return Message("token")
        return None

    def _is_token(self, offered: str) -> bool:
        if not (offered and offered.isascii()):
            return False
        token = self._access.latest() if self._access.latest else self._access.token
        return token is not None and secrets.compare_digest(offered, token)

    def _add_headers(self, headers: MutableHeaders, request: Request) -> None:
        headers.update(_HEADERS)
        if self._is_token(token := request.query_params.get("token", "")):
            lasting = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
            headers.append("Set-Cookie", f"{COOKIE}={token}; {lasting}")


def host_name(address: str) -> str:
    """`Laptop.local:8000` is `laptop.local`. What is no address at all is the empty name."""
    try:
        parts = urlsplit(f"//{address}")
    except ValueError:
        return ""
    is_bare = parts.netloc == address and "@" not in address
    return (parts.hostname or "").rstrip(".") if is_bare else ""


def is_from_this_computer(request: Request) -> bool:
    """The `Host` header alone proves nothing, as another machine may write what it likes there."""
    names = {host_name(request.headers.get("host", "")), _connected_to(request)}
    return names <= LOOPBACK_NAMES and not _is_forwarded(request)


def _connected_to(request: Request) -> str:
    return str((request.scope.get("server") or ("",))[0])


def _turn_away(request: Request, why: Message) -> Response:
    """Someone who opens an old bookmark gets a page to read, not JSON."""
    answer = refusal(FeudbotError(why))
    if "text/html" not in request.headers.get("accept", ""):
        return answer
    page = f"{_PAGE_HEAD.format(current_voice().language)}<p>{html.escape(translate(why))}</p>"
    headers = {name: value for name, value in answer.headers.items() if "content" not in name}
    return HTMLResponse(page, answer.status_code, headers)


def _is_from_elsewhere(request: Request) -> bool:
    """Another site may link to a page, but do nothing else."""
    headers = request.headers
    if (origin := headers.get("origin")) is not None:
        return origin.partition("://")[2].lower() != headers["host"].lower()
    is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    is_page = is_link and not request.scope["path"].startswith("/api/")
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_page


def _is_forwarded(request: Request) -> bool:
    """A proxy may put the loopback address in `Host`, but it usually says that it is one."""
    return any(
        name.startswith("x-forwarded-") or name in _PROXY_HEADERS for name in request.headers
    )


def _offered_tokens(request: Request) -> list[str]:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    return [
        request.query_params.get("token", ""),
        request.cookies.get(COOKIE, ""),
        bearer.strip() if scheme.lower() == "bearer" else "",
    ]
