"""The pages. Each is a folder under `static`, with `page.html`, `page.css` and `page.js`."""

import json
import mimetypes
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Template

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from feudbot.messages.catalogue import INTERFACE_LANGUAGES, page_labels

STATIC = Path(__file__).with_name("static")
# Each path's folder, whose name is also the key of its link's text. In the order of the links.
PAGES = {"/": "advice", "/play": "play", "/puzzles": "puzzles"}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_routes() -> Iterator[BaseRoute]:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    yield Mount("/static", StaticFiles(directory=STATIC))
    addresses = {name: path for path, name in PAGES.items()}
    for path, name in PAGES.items():
        yield _text_route(path, page_html(name, addresses, "/static"), "text/html")
    for language in INTERFACE_LANGUAGES:
        labels = json.dumps(page_labels(language), ensure_ascii=False)
        yield _text_route(f"/labels/{language}.json", labels, "application/json")


def _text_route(path: str, text: str, kind: str) -> Route:
    async def send(_request: Request) -> Response:
        return Response(text, media_type=kind)

    return Route(path, send)


def page_html(name: str, addresses: Mapping[str, str], static: str, app_head: str = "") -> str:
    """With `app_head`, it is a page of the phone app."""
    links = "".join(
        f'<a href="{path}" data-text="{other}" aria-current="{_current(other == name)}"></a>'
        for other, path in addresses.items()
    )
    frame = Template((STATIC / "shared" / "frame.html").read_text(encoding="utf-8"))
    main = (STATIC / name / "page.html").read_text(encoding="utf-8")
    root = " data-app" if app_head else ""
    return frame.substitute(
        name=name, links=links, main=main, static=static, root=root, head=app_head
    )


def _current(is_current: bool) -> str:
    return "page" if is_current else "false"
