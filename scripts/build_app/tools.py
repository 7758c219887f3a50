"""The programs that the build needs."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

ROOT = Path(__file__).resolve().parents[2]
_NODE = "Node.js 20 or later"
_SOURCES = {
    "node": _NODE,
    "npm": _NODE,
    "wasm-ld": "LLVM's linker, version 16 or later: `apt install lld-16`, or `brew install lld`",
}


def check_tools() -> None:
    if lacking := [f"{name} ({_SOURCES[name]})" for name in _SOURCES if not _found(name)]:
        raise click.ClickException(f"The build needs, on the PATH: {'; '.join(lacking)}.")


def tool(name: str) -> str:
    return _found(name) or name


def _found(name: str) -> str | None:
    # Debian numbers its linkers. The tests use 16, so that one is taken where there are several.
    versions = range(16, 31) if name == "wasm-ld" else ()
    return next(filter(None, map(shutil.which, [*(f"{name}-{v}" for v in versions), name])), None)


def run(command: Sequence[str | Path], **options: Any) -> None:
    """Quietly, unless it fails."""
    done = subprocess.run(command, capture_output=True, check=False, **options)
    if done.returncode:
        said = (done.stdout + done.stderr).decode("utf-8", "replace")[-3000:]
        raise click.ClickException(f"{' '.join(map(str, command[:4]))} failed:\n{said}")
