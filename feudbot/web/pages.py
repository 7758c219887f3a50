"""The page: one document, which is served at the address of each of its sections."""

import hashlib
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
# Each section's path, by the key of its link's text. In the order of the links.
SECTIONS = {"games": "/", "play": "/play", "puzzles": "/puzzles", "train": "/train"}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_routes() -> Iterator[BaseRoute]:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    yield Mount("/static", StaticFiles(directory=STATIC))
    document = document_html(SECTIONS, "/static")
    for path in SECTIONS.values():
        yield _text_route(path, document, "text/html")
    for language in INTERFACE_LANGUAGES:
        labels = json.dumps(page_labels(language), ensure_ascii=False)
        yield _text_route(f"/labels/{language}.json", labels, "application/json")


def _text_route(path: str, text: str, kind: str) -> Route:
    async def send(_request: Request) -> Response:
        return Response(text, media_type=kind)

    return Route(path, send)


def document_html(addresses: Mapping[str, str], static: str, app_head: str = "") -> str:
    """`addresses` has each section's. With `app_head`, it is the phone app's document."""
    links = (f'<a href="{path}" data-text="{name}"></a>' for name, path in addresses.items())
    templates = (
        f'<template id="{file.parent.name}-template">{file.read_text(encoding="utf-8")}</template>'
        for file in sorted(STATIC.glob("*/view.html"))
    )
    return Template((STATIC / "shell" / "document.html").read_text(encoding="utf-8")).substitute(
        links="".join(links),
        templates="\n".join(templates),
        static=static,
        release=_release(static),
        root=" data-app" if app_head else "",
        head=app_head,
    )


def _release(static: str) -> str:
    """A mark by which the page drops the answers that it has cached from another version."""
    files = sorted(file for file in STATIC.rglob("*") if file.is_file())
    return hashlib.sha256(static.encode() + b"".join(map(Path.read_bytes, files))).hexdigest()[:12]
