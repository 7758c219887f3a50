"""The decorators that compile a function, and the disk cache behind them."""

import contextlib
import hashlib
import logging
import pickle
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from feudbot import paths

Function = TypeVar("Function", bound=Callable[..., Any])
Record: TypeAlias = Any  # one element of a structured array; a kernel gets it by reference
Records: TypeAlias = NDArray[Any]
Numbers: TypeAlias = NDArray[np.int64]

lowest_bit: Callable[[int], int] = trailing_zeros
_UNUSED_SECONDS = 30 * 24 * 3600


def record(**fields: Any) -> np.dtype[Any]:
    """A structured type. Its integers are signed: numba makes floats of mixed ones."""
    return np.dtype(list(fields.items()), align=True)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL and cannot allocate."""
    return cast(Function, _compiled(function))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, which saves compiling its wrapper."""
    return cast(Function, _compiled(function, no_cpython_wrapper=True))


def recursive(result: Any, *examples: Any) -> Callable[[Function], Function]:
    """Compile a kernel that calls itself, now. Cached without a signature, it could crash."""

    def compile_now(function: Function) -> Function:
        dispatcher = _compiled(function)
        with numba.core.typeinfer.register_dispatcher(dispatcher):
            dispatcher.compile(numba.typeof(result)(*map(numba.typeof, examples)))
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compile_now


def _compiled(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = numba.njit(
        nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options
    )(function)
    # Without this, numba compiles a callee again for each constant and each width of integer.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: template(tuple(map(_widened, args)), named)
    if folder := _folder():
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
        dispatcher._cache._cache_file = _SealedFiles(folder, function.__name__)
    return dispatcher


def _widened(kind: Any) -> Any:
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


@cache
def _folder() -> Path | None:
    """Named by the sources, since numba misses a change to a callee in another file."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {np.__version__}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    folder = paths.cache() / "kernels" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        for other in folder.parent.iterdir():
            if other.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder


@cache
def _announce() -> None:
    logging.getLogger("feudbot.progress").info("Compiling the engine, which is needed only once")


class _SealedFiles:
    """Stands in for numba's cache files: a checksum keeps damaged machine code from running."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name

    def _path(self, key: Any) -> Path:
        signature, processor = key[:2]
        digest = hashlib.sha256(f"{signature} {processor}".encode()).hexdigest()
        return self.folder / f"{self.name}-{digest[:16]}"

    def load(self, key: Any) -> Any:
        with contextlib.suppress(OSError):
            sealed = self._path(key).read_bytes()
            if hashlib.sha256(sealed[32:]).digest() == sealed[:32]:
                return pickle.loads(sealed[32:])
        _announce()
        return None

    def save(self, key: Any, compiled: Any) -> None:
        data = dumps(compiled)
        with contextlib.suppress(OSError):
            paths.write_atomically(self._path(key), hashlib.sha256(data).digest(), data)
