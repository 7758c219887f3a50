"""The app's page of sources and licences."""

from collections.abc import Collection
from html import escape
from pathlib import Path

from feudbot import paths
from feudbot.messages import Voice, speaking, translate
from feudbot.messages.catalogue import INTERFACE_LANGUAGES, page_labels
from feudbot.rules import LANGUAGES, TileSet
from scripts.build_app import archives, parts
from scripts.build_app.official import missing_lists

_NOTICES = Path(__file__).parent / "notices"  # Pyodide's package has none of them
_PYODIDE = f"""Pyodide {parts.PYODIDE}, by its contributors: Mozilla Public License 2.0, below.
Its source is at https://github.com/pyodide/pyodide.

It holds Python 3.14, and Emscripten's runtime with the C library musl. Their notices follow.
The libraries inside Python are credited at https://docs.python.org/3.14/license.html.
Here Python's standard library is compiled to bytecode, and a few of its modules are left out."""
_COR = """Det Centrale Ordregister (COR), by Dansk Sprognævn and Det Danske Sprog- og
Litteraturselskab: https://ordregister.dk. CC0 1.0. Only the forms that tiles can spell are kept."""
_ORDBANK = """Norsk Ordbank, Bokmål and Nynorsk, by the University of Bergen and Språkrådet, from
Språkbanken at the National Library of Norway: https://www.nb.no/sprakbanken.
CC BY 4.0: https://creativecommons.org/licenses/by/4.0/. It is changed: only the current forms that
tiles can spell are kept, and the Bokmål ones are added to the bundled Bokmål list, whose words keep
the licence that is given for that list below."""
_STYLE = """body { font: 1rem system-ui; max-width: 50rem; margin: auto; padding: 1rem }
summary, a { display: block; padding: 0.7rem 0 } summary { display: list-item }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.8rem }"""


def licences_page(official: Collection[str], source: str | None) -> str:
    """`official` has the languages whose official lists are built in. `source` is an address."""
    data = archives.from_folder(paths.bundled("dictionaries"))
    templates = archives.from_folder(paths.bundled("templates"))
    texts = {"COR": _COR.encode()} if "da" in official else {}
    texts |= {"Norsk Ordbank": _ORDBANK.encode()} if {"nb", "nn"} & {*official} else {}
    texts |= {_in_both(TileSet.of(code).name): data[f"{code}/LICENSE.txt"] for code in LANGUAGES}
    texts["Noto Mono, Inter, Roboto, Open Sans"] = b"\n".join(
        templates[name] for name in ("README.md", "NotoMono-LICENSE.txt")
    )
    texts["Pyodide"] = _PYODIDE.encode()
    texts |= {n: (_NOTICES / f"{n}.txt").read_bytes() for n in ("Python", "Emscripten", "musl")}
    texts[f"NumPy {parts.NUMPY}"] = _notices_in(parts.numpy_wheel())
    texts[f"charset-normalizer {parts.CHARSET_NORMALIZER}"] = _notices_in(
        parts.charset_normalizer_wheel()
    )
    texts[f"msgspec {parts.MSGSPEC}"] = _notices_in(parts.msgspec_wheel())
    texts[f"fsrs {parts.FSRS}"] = _notices_in(parts.fsrs_wheel())
    texts[f"typing-extensions {parts.TYPING_EXTENSIONS}"] = _notices_in(
        parts.typing_extensions_wheel()
    )
    texts |= {n[9:-4]: data[n] for n in data if n.startswith("licences/")}
    sections = "\n".join(
        f"<details><summary>{escape(name)}</summary><pre>{escape(text.decode())}</pre></details>"
        for name, text in texts.items()
    )
    heading = " · ".join(_label("licences").values())
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>feudbot</title><link rel="icon" href="static/shared/icon.svg"><style>{_STYLE}</style>
<a href="../">← feudbot</a><h1>{heading}</h1>
{_source_link(source)}
{_missing(official)}
{sections}
</html>"""


def _notices_in(wheel: bytes) -> bytes:
    files = archives.from_zip(wheel)
    return b"\n\n".join(files[name] for name in files if "/licenses/" in name)


def _source_link(source: str | None) -> str:
    if not source:
        return ""
    return f'<a id="source" href="{escape(source)}">{" · ".join(_label("source").values())}</a>'


def _missing(official: Collection[str]) -> str:
    if not (missing := missing_lists(official)):
        return ""
    said = (f'<p lang="{code}">{escape(text)}</p>' for code, text in _label("missingLists").items())
    items = (f"<li>{name}: {_in_both(TileSet.of(code).name)}" for code, name in missing.items())
    return f'{"".join(said)}<ul id="missing">{"".join(items)}</ul>'


def _label(name: str) -> dict[str, str]:
    return {code: page_labels(code)["app"][name] for code in INTERFACE_LANGUAGES}


def _in_both(message: str) -> str:
    with speaking(Voice("da")):
        return f"{translate(message).capitalize()} · {message}"
