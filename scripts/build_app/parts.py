"""The parts that come from the package registries, pinned by their hashes."""

import hashlib
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from feudbot import paths
from scripts.build_app.tools import run, tool

PYODIDE, NUMPY = "314.0.8", "2.6.0rc1"
_PYODIDE_HASH = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_NUMPY_HASH = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
_FOR_PYODIDE = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def pyodide_tarball() -> bytes:
    command = [tool("npm"), "pack", "--ignore-scripts", f"pyodide@{PYODIDE}"]
    return _pinned("pyodide", _PYODIDE_HASH, command)


def numpy_wheel() -> bytes:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    return _pinned("numpy", _NUMPY_HASH, [*pip, *_FOR_PYODIDE, f"numpy=={NUMPY}"])


def cached(name: str, sources: Sequence[bytes], build: Callable[[], bytes]) -> bytes:
    """What `build` gave the last time, if that was for the same sources and is still whole."""
    key = hashlib.sha256(b"".join(hashlib.sha256(source).digest() for source in sources))
    path = paths.cache() / "app" / name
    sealed = path.read_bytes() if path.is_file() else b""
    if sealed[:32] == hashlib.sha256(key.digest() + sealed[32:]).digest():
        return sealed[32:]
    data = build()
    paths.write_atomically(path, hashlib.sha256(key.digest() + data).digest(), data)
    return data


def _pinned(name: str, digest: str, command: Sequence[str]) -> bytes:
    def download() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            run(command, cwd=folder)
            data = b"".join(file.read_bytes() for file in Path(folder).iterdir())
        if (found := hashlib.sha256(data).hexdigest()) != digest:
            raise click.ClickException(
                f"The download of {name} has the hash {found}, not {digest}."
            )
        return data

    return cached(name, [digest.encode()], download)
