"""A plain static server on loopback, for trying the phone app as a host would serve it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any


class StaticHost(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.asked: list[str] = []  # each request's path
        self.withheld: tuple[str, ...] = ()  # a path that holds one of these gets a 404

    def handle_error(self, *_: Any) -> None:
        """A browser may hang up."""


class _Handler(SimpleHTTPRequestHandler):
    server: StaticHost

    def do_GET(self) -> None:
        self.server.asked.append(self.path)
        del self.headers["If-Modified-Since"]  # which counts whole seconds
        if any(part in self.path for part in self.server.withheld):
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def hosted(folder: Path, port: int = 0) -> Iterator[StaticHost]:
    with StaticHost(folder, port) as host:
        Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
