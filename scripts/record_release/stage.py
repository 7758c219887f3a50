"""The server and the client, the same for recording and for replaying.

This is all that either knows of feudbot's inside. It is imported late, since the recorder first
chooses which checkout that is.
"""

import io
import json
import os
import socket
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from unittest.mock import patch

import httpx
from PIL import Image, ImageDraw, ImageFilter

ROOT = Path(__file__).resolve().parents[2]
RECORDINGS = ROOT / "tests" / "released"
PATIENCE = 300  # seconds; a busy machine may be compiling the engine
LOOPBACK = "127.0.0.1"
Json = dict[str, Any]


@contextmanager
def serving(home: Path, setting: Mapping[str, Any], token: str | None = None) -> Iterator[str]:
    """A server on a new data folder, with the setting's clock and word lists. Gives its address."""
    from feudbot.web.guards import Access
    from feudbot.web.server import in_background
    from feudbot.words import import_list

    now = datetime.fromisoformat(setting["now"])
    with (
        patch.dict(os.environ, FEUDBOT_HOME=str(home)),
        patch("feudbot.play.puzzles.days.now", lambda: now),
    ):
        for language, words in setting["words"].items():
            write(home, {"imported.list": "\n".join(words.split())})
            import_list(home / "imported.list", language)
        with in_background(Access(token=token) if token else None) as address:
            yield address


def write(home: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")


class Client:
    """Sends recorded requests.

    Besides `method`, `url` and `headers`, a request may have a body as `json`, `text` (with
    `repeat`) or `picture`, and what comes before it: `files` in the data folder, a `download`
    that feudbot may fetch, or so many uploads `held` open. In `json`, `{"$last": "key.0"}` stands
    for that part of the latest answer that had it.
    """

    def __init__(self, address: str, home: Path) -> None:
        self._address, self._home = address, home
        self._last: Json = {}

    def send(self, request: Json) -> httpx.Response:
        write(self._home, request.get("files", {}))
        headers = {"Content-Type": "application/json"} if "json" in request else {}
        with ExitStack() as stack:
            if request["url"].endswith("/fetch"):
                stack.enter_context(_offering(request.get("download", "")))
            for _ in range(request.get("held", 0)):
                stack.enter_context(self._held_upload())
            answer = httpx.request(
                request["method"],
                self._address + request["url"],
                headers=headers | request.get("headers", {}),
                content=self._body(request),
                timeout=PATIENCE,
                trust_env=False,
                verify=False,  # there is no TLS, and loading the certificates is slow
            )
        if answer.is_success and media_type(answer) == "application/json":
            self._last |= answer.json()
        return answer

    def _body(self, request: Json) -> bytes:
        if "picture" in request:
            return picture(request["picture"])
        if "json" in request:
            return json.dumps(self._filled(request["json"])).encode()
        text: str = request.get("text", "") * request.get("repeat", 1)
        return text.encode()

    def _filled(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if "$last" not in value:
            return {key: self._filled(inner) for key, inner in value.items()}
        found: Any = self._last
        for key in value["$last"].split("."):
            found = found[int(key) if key.isdigit() else key]
        return found

    @contextmanager
    def _held_upload(self) -> Iterator[None]:
        head = f"Host: {LOOPBACK}\r\nContent-Length: 100\r\nExpect: 100-continue"
        port = httpx.URL(self._address).port
        with socket.create_connection((LOOPBACK, port), PATIENCE) as connection:
            connection.sendall(f"POST /api/read HTTP/1.1\r\n{head}\r\n\r\n".encode())
            connection.recv(100)  # the server asks for the body once the upload has its place
            yield


def media_type(answer: httpx.Response) -> str:
    kind: str = answer.headers.get("content-type", "")
    return kind.partition(";")[0]


def picture(name: str) -> bytes:
    """The fixture's screenshot, `whole` or spoilt in the named way."""
    file = ROOT / "fixtures" / "danish.png"
    if name == "whole":
        return file.read_bytes()
    if name == "damaged":
        return file.read_bytes()[:2000]
    with Image.open(file) as opened:
        screen = opened.convert("RGB")
    width, height = screen.size
    pen = ImageDraw.Draw(screen)
    match name:
        case "grey":
            pen.rectangle((0, 0, width, height), "gray")
        case "cropped":
            screen = screen.crop((0, 0, width * 2 // 3, height))
        case "rimless":
            pen.rectangle((0, 0, width // 15, height), "black")
        case "covered":
            pen.rectangle((width // 5, height * 0.45, width * 0.8, height * 0.57), "white")
        case "tiny":
            screen = screen.reduce(5)
        case "blurred":
            screen = screen.filter(ImageFilter.GaussianBlur(width / 150))
    saved = io.BytesIO()
    screen.save(saved, "PNG")
    return saved.getvalue()


@contextmanager
def _offering(text: str) -> Iterator[None]:
    """Whatever feudbot downloads is this text, from loopback. No other host can be looked up."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if text else 404)
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *_: Any) -> None:
            pass

    look_up = socket.getaddrinfo
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def only_loopback(host: str, *more: Any, **named: Any) -> Any:
        if host != LOOPBACK:
            raise OSError(f"a replay may not reach {host}")
        return look_up(host, *more, **named)

    with HTTPServer((LOOPBACK, 0), Handler) as site:
        address = f"http://{LOOPBACK}:{site.server_port}"
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            with (
                patch("urllib.request.urlopen", lambda *_, **__: opener.open(address)),
                patch("socket.getaddrinfo", only_loopback),
            ):
                yield
        finally:
            site.shutdown()
