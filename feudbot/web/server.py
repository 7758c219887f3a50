"""Running the application under uvicorn."""

import asyncio
import errno
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

import uvicorn
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from feudbot.errors import FeudbotError
from feudbot.messages import Message, speaking
from feudbot.web.app import create_app
from feudbot.web.guards import Access
from feudbot.web.negotiation import voice_for
from feudbot.web.refusals import refusal

LOOPBACK = "127.0.0.1"
_EVERYWHERE = "0.0.0.0"


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """Take the port before anything slow is done. Port 0 is any that is free."""
    try:
        listening = socket.create_server((_EVERYWHERE if lan else LOOPBACK, port))
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        cause = Message("port_in_use") if is_taken else os.strerror(error.errno or 0)
        raise FeudbotError(Message("port_refused", port=port, cause=cause)) from None
    # Connections inherit this. Without it, Nagle's algorithm holds an answer's body back until the
    # client acknowledges the headers, which takes about 40 ms on a connection that is used again.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def create_server(access: Access) -> uvicorn.Server:
    config = uvicorn.Config(
        _stopping_calmly(create_app(access)),
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,  # which would print the token
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def _stopping_calmly(app: ASGIApp) -> ASGIApp:
    """Ctrl-C cancels the requests at work, for which uvicorn would print a traceback each."""

    async def calm_app(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except asyncio.CancelledError:
            with speaking(voice_for(Headers(scope=scope))):
                answer = refusal(FeudbotError(Message("stopped")))
            with suppress(RuntimeError):  # the answer had already begun
                await answer(scope, receive, send)

    return calm_app


@contextmanager
def in_background(access: Access | None = None) -> Iterator[str]:
    """A server on a free port of loopback, for tests and scripts. Gives its address."""
    server = create_server(access or Access())
    with listen(0) as listening:
        address = f"http://{LOOPBACK}:{listening.getsockname()[1]}"
        thread = Thread(target=server.run, args=([listening],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
