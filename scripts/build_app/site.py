"""The app's files. All but those at the top have a hash of their content in their path."""

import hashlib
import json
import re
from typing import Any

from feudbot.messages.catalogue import INTERFACE_LANGUAGES, page_labels
from feudbot.rules import LANGUAGES
from feudbot.service.rules import rules
from feudbot.web.pages import SECTIONS, STATIC, document_html
from scripts.build_app import archives, python
from scripts.build_app.archives import Files
from scripts.build_app.icons import INK, icon
from scripts.build_app.licences import licences_page
from scripts.build_app.official import missing_lists

SERVICE_WORKER = "service-worker.js"
RELEASE = "self.release = "  # how that file begins
_ADDRESSES = {name: f"{path[1:]}.html" if path != "/" else "./" for name, path in SECTIONS.items()}
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
  <script src="{page}/static/app/launch.js"></script>
  <meta name="theme-color" content="{ink}" media="(prefers-color-scheme: dark)">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="{page}/icons/apple.png">"""
_POLICY = (
    "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval';"
    " base-uri 'none'"
)


def site(official: dict[str, Files], source: str | None = None) -> Files:
    """`official` has the lists that replace bundled ones, by language. `source` is an address."""
    runtime = python.pyodide()
    folder = f"pyodide-{_name(*runtime.values())}"
    libraries = {
        "numpy": python.numpy(),
        "charset-normalizer": python.charset_normalizer(),
        "msgspec": python.msgspec(),
        "fsrs": python.fsrs(),
    }
    packages = _named(libraries | {"feudbot": python.feudbot()})
    packed = {
        name: data
        for code in LANGUAGES
        for name, data in python.word_lists(code, official.get(code, {})).items()
    }
    lists = _named(packed)
    paths = dict(zip(packed, lists, strict=True))
    parts = {
        "pyodide": f"{folder}/",
        "packages": [*packages],
        "words": {name: path for name, path in paths.items() if name in LANGUAGES},
        "forms": {name: path for name, path in paths.items() if name not in LANGUAGES},
        "missing": missing_lists(official),
    }
    engine = archives.under(folder, runtime) | packages | lists
    return with_page(engine, _page(parts, licences_page(official, source)))


def with_page(engine: Files, page: Files) -> Files:
    folder = f"page-{_name(*(name.encode() + data for name, data in page.items()))}"
    script, hashed = page[f"static/app/{SERVICE_WORKER}"], engine | archives.under(folder, page)
    head = _HEAD.format(policy=_POLICY, ink=INK, page=folder)
    document = document_html(_ADDRESSES, f"{folder}/static", head)
    top = {address.replace("./", "index.html"): document for address in _ADDRESSES.values()}
    top["manifest.webmanifest"] = _json(_manifest(folder)).decode()
    release = {
        "pages": top,
        "hashes": {name: hashlib.sha256(data).hexdigest() for name, data in hashed.items()},
        "first": [
            name for name in hashed if re.match(rf"{folder}/.*\.(js|json|css|svg|html)$", name)
        ],
    }
    # In this order a folder that is being served never names a file that it lacks.
    files = hashed | {name: text.encode() for name, text in top.items()}
    return files | {SERVICE_WORKER: RELEASE.encode() + _json(release) + b";\n" + script}


def _page(parts: dict[str, Any], licences: str) -> Files:
    static = archives.from_folder(STATIC)
    return {
        **archives.under("static", {n: static[n] for n in static if not n.endswith(".html")}),
        **{f"labels/{code}.json": _json(page_labels(code)) for code in INTERFACE_LANGUAGES},
        "parts.json": _json(parts),
        "rules.json": _json({**rules(), "last_language": None}),
        "licences.html": licences.encode(),
        "icons/192.png": icon(192),
        "icons/512.png": icon(512),
        "icons/masked.png": icon(512, is_masked=True),
        "icons/apple.png": icon(180, is_masked=True),
    }


def _manifest(folder: str) -> dict[str, Any]:
    icons = ("192", 192, "any"), ("512", 512, "any"), ("masked", 512, "maskable")
    return {
        "name": "feudbot",
        "start_url": "./",
        "display": "standalone",
        "background_color": INK,
        "theme_color": INK,
        "icons": [
            {"src": f"{folder}/icons/{name}.png", "sizes": f"{side}x{side}", "purpose": purpose}
            for name, side, purpose in icons
        ],
        "share_target": {
            "action": "share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "screenshots", "accept": ["image/*"]}]},
        },
    }


def _named(packed: dict[str, bytes]) -> Files:
    """Not `.gz`, which some hosts would have the browser unpack on the way."""
    return {f"parts/{name}-{_name(data)}.bin": data for name, data in packed.items()}


def _name(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
