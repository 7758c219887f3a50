"""The parts that come from the package registries, pinned by their hashes."""

import hashlib
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from feudbot import paths
from scripts.build_app.tools import run, tool

PYODIDE, NUMPY, CHARSET_NORMALIZER, MSGSPEC = "314.0.8", "2.6.0", "3.5.3", "0.23.0"
FSRS, TYPING_EXTENSIONS = "6.3.4", "4.16.0"
_PLATFORM = "pyemscripten_2026_0_wasm32"
_PYODIDE_HASH = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_NUMPY_HASH = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_CHARSET_NORMALIZER_HASH = "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132"
_MSGSPEC_HASH = "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"
_FSRS_HASH = "53c9f3fa971cbb7cc8e16e920b7cb83720e82e9139d0b622a3954cd2444e36b1"
_TYPING_EXTENSIONS_HASH = "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"


def pyodide_tarball() -> bytes:
    return npm_tarball("pyodide", PYODIDE, _PYODIDE_HASH)


def npm_tarball(name: str, version: str, digest: str) -> bytes:
    return _pinned(name, digest, [tool("npm"), "pack", "--ignore-scripts", f"{name}@{version}"])


def numpy_wheel() -> bytes:
    return _wheel("numpy", NUMPY, _PLATFORM, _NUMPY_HASH)


def charset_normalizer_wheel() -> bytes:
    return _wheel("charset-normalizer", CHARSET_NORMALIZER, "any", _CHARSET_NORMALIZER_HASH)


def msgspec_wheel() -> bytes:
    return _wheel("msgspec", MSGSPEC, _PLATFORM, _MSGSPEC_HASH)


def fsrs_wheel() -> bytes:
    return _wheel("fsrs", FSRS, "any", _FSRS_HASH)


def typing_extensions_wheel() -> bytes:
    return _wheel("typing-extensions", TYPING_EXTENSIONS, "any", _TYPING_EXTENSIONS_HASH)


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


def _wheel(name: str, version: str, platform: str, digest: str) -> bytes:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    target = ["--python-version=3.14", f"--platform={platform}"]
    return _pinned(name, digest, [*pip, *target, f"{name}=={version}"])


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
