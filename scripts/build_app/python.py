"""What the worker loads: Pyodide, the libraries, feudbot and the word lists."""

import json
import re
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from feudbot import paths
from feudbot.rules import LANGUAGES
from feudbot.words import list_files
from scripts.build_app import archives, parts
from scripts.build_app.archives import Files
from scripts.build_app.kernels import build_kernels
from scripts.build_app.tools import ROOT, run, tool

_HERE = Path(__file__).parent
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NOT_IN_NUMPY = re.compile(
    r"dist-info|/(tests|f2py|fft|testing|include|_examples|_pyinstaller)/|_tests\.|\.(pyi|pxd|a)$"
    r"|/lapack_lite\."
)
_NOT_IN_CHARSET_NORMALIZER = re.compile(r"dist-info|/(cli/|__main__|py\.typed)")
_NOT_IN_MSGSPEC = re.compile(r"dist-info|\.pyi$|py\.typed")
_NOT_IN_FSRS = re.compile(r"dist-info|/optimizer\.py|py\.typed")  # the optimizer needs torch
_NOT_IN_LIBRARY = re.compile(r"^(_pyrepl|unittest|wsgiref|xmlrpc|imaplib|mailbox|pdb)\b")
_OTHER_FRONTS = re.compile(r"^(cli|web)/")
_BELOW_KERNELS = re.compile(r"((engine|vision|words|rules)/.*|\w+)\.py")


def pyodide() -> Files:
    package = archives.from_tar(parts.pyodide_tarball())
    library = _without(_NOT_IN_LIBRARY, archives.from_zip(package["package/python_stdlib.zip"]))
    files = {name: package[f"package/{name}"] for name in _RUNTIME}
    # Pyodide's own packages are not in the app, and each start would read the list of them.
    lock = json.loads(package["package/pyodide-lock.json"]) | {"packages": {}}
    files["pyodide-lock.json"] = json.dumps(lock).encode()
    return files | {"python_stdlib.zip": _compiled("library", library, archives.to_zip)}


def numpy() -> bytes:
    files = _without(_NOT_IN_NUMPY, archives.from_zip(parts.numpy_wheel()))
    return _compiled("numpy-bytecode", files, archives.to_gzipped_tar)


def charset_normalizer() -> bytes:
    files = _without(
        _NOT_IN_CHARSET_NORMALIZER, archives.from_zip(parts.charset_normalizer_wheel())
    )
    return _compiled("charset-normalizer-bytecode", files, archives.to_gzipped_tar)


def msgspec() -> bytes:
    files = _without(_NOT_IN_MSGSPEC, archives.from_zip(parts.msgspec_wheel()))
    return _compiled("msgspec-bytecode", files, archives.to_gzipped_tar)


def fsrs() -> bytes:
    """This includes typing-extensions, which fsrs imports."""
    files = archives.from_zip(parts.fsrs_wheel())
    files |= archives.from_zip(parts.typing_extensions_wheel())
    return _compiled("fsrs-bytecode", _without(_NOT_IN_FSRS, files), archives.to_gzipped_tar)


def feudbot() -> bytes:
    files = _without(_OTHER_FRONTS, archives.from_folder(ROOT / "feudbot"))
    sources = [files[name] for name in files if _BELOW_KERNELS.fullmatch(name)]
    sources += [(_HERE / "kernels.py").read_bytes(), version("numba").encode()]
    files["engine/kernels.wasm"] = parts.cached("kernels", sources, build_kernels)
    data = ["templates/glyphs.npz", "dictionaries/network.npz", "dictionaries/opponents.json"]
    data += [f"dictionaries/{code}/values.json" for code in LANGUAGES]
    files |= {name: (ROOT / name).read_bytes() for name in data}
    return _compiled("feudbot", archives.under("feudbot", files), archives.to_gzipped_tar)


def word_lists(language: str, official: Files) -> dict[str, bytes]:
    """A language's parts by name: the lists, and the forms, which are loaded only when asked for.

    `official` has the files that replace bundled ones.
    """
    files = archives.from_folder(paths.bundled("dictionaries") / language) | official
    grouped: dict[str, Files] = {}
    for name in filter(lambda name: name.endswith(".gz"), files):
        path = f"feudbot/dictionaries/{language}/{name}"
        grouped.setdefault(list_files.part_of(Path(path)), {})[path] = files[name]
    return {part: archives.to_tar(held) for part, held in grouped.items()}


def _without(unwanted: re.Pattern[str], files: Files) -> Files:
    return {name: data for name, data in files.items() if not unwanted.search(name)}


def _compiled(name: str, files: Files, pack: Callable[[Files], bytes]) -> bytes:
    """Compiling the source would take most of each start. Only Pyodide's Python can do it here."""
    script = _HERE / "bytecode.js"

    def build() -> bytes:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            archives.to_folder(archives.from_tar(parts.pyodide_tarball()), folder)
            archives.to_folder(files, folder / "files")
            module = (folder / "package" / "pyodide.mjs").as_uri()
            run([tool("node"), script, module, folder / "files"])
            return pack(archives.from_folder(folder / "files"))

    sources = [path.encode() + data for path, data in files.items()]
    return parts.cached(name, [*sources, script.read_bytes(), parts.PYODIDE.encode()], build)
