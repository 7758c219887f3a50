"""The decorators that compile a function, and the disk cache behind them.

A kernel's annotations are its signature: `int`, `float`, `bool`, `bytes`, a NamedTuple, or a
contiguous array as `Annotated[Records, DTYPE]`, with its dimensions after the type if it has
several. `KERNELS` lists those that are imported.
Only this file knows numba, and it loads numba when a kernel is first called.
"""

import contextlib
import hashlib
import logging
import pickle
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache, wraps
from pathlib import Path
from types import FunctionType
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

from feudbot import paths
from feudbot.engine import wasm
from feudbot.messages import Message

Function = TypeVar("Function", bound=Callable[..., Any])
Record: TypeAlias = Any  # one element of a structured array; a kernel gets it by reference
Records: TypeAlias = NDArray[Any]
Numbers: TypeAlias = Annotated[NDArray[np.int64], np.int64]

KERNELS: list[Any] = []  # the plain functions behind those that Python calls
_INNER: list[Any] = []
_IN_ANY_ORDER: list[Any] = []
_UNUSED_SECONDS = 30 * 24 * 3600
_dispatchers: dict[Any, Any] = {}
_lock = threading.Lock()


def record(**fields: Any) -> np.dtype[Any]:
    """Return a structured type. Use signed integers, since numba makes floats of mixed ones."""
    return np.dtype(list(fields.items()), align=True)


def lowest_bit(mask: int) -> int:
    """Return the number of the lowest bit that is set. In a kernel it is one instruction."""
    return (mask & -mask).bit_length() - 1


def kernel(function: Function) -> Function:
    """Mark a function that Python calls. It runs without the GIL and cannot allocate."""
    KERNELS.append(function)
    return cast(Function, wraps(function)(lambda *arguments: _ready(function)(*arguments)))


def inner(function: Function) -> Function:
    """Mark a function that only kernels call, which saves compiling its wrapper."""
    _INNER.append(function)
    return function


def in_any_order(function: Function) -> Function:
    """Let a function's floats be added in any order, so that several can be added at once."""
    _IN_ANY_ORDER.append(function)
    return function


def compile_kernels(*kernels: Any) -> None:
    """Compile or load these, or all of them, now rather than at their first call."""
    for function in [kernel.__wrapped__ for kernel in kernels] or KERNELS:
        _ready(function)


def llvm_code() -> Iterator[tuple[str, str, str]]:
    """Yield each kernel's name in WebAssembly, its symbol and its code. Use an empty cache."""
    for function in KERNELS:
        [compiled] = _ready(function).overloads.values()
        symbol = compiled.fndesc.llvm_func_name
        yield wasm.export_name(function), symbol, compiled.library.get_llvm_str()


def example(annotation: Any) -> Any:
    """Return a value of the type that a kernel's annotation declares."""
    if get_origin(annotation) is Annotated:
        _, dtype, *dimensions = get_args(annotation)
        return np.zeros((1,) * max(dimensions, default=1), dtype)
    if hasattr(annotation, "_fields"):
        return annotation(*map(example, annotation.__annotations__.values()))
    return annotation and annotation()


@cache
def _ready(function: Any) -> Any:
    if paths.IN_BROWSER:
        return wasm.entry(function)
    import numba

    *arguments, result = (numba.typeof(example(a)) for a in function.__annotations__.values())
    with _lock:
        dispatcher = _dispatcher(function)
        if not dispatcher.signatures:
            dispatcher.compile(result(*arguments))
            dispatcher.disable_compile()
    return dispatcher


def _globals_of(function: Any) -> dict[str, Any]:
    scope = function.__globals__
    return {name: scope[name] for name in function.__code__.co_names if name in scope}


def _dispatcher(function: Any) -> Any:
    """numba's wrapper for a copy of the function, in which each callee is wrapped too."""
    import numba
    from numba.cpython.unsafe.numbers import trailing_zeros

    def widened(kind: Any) -> Any:
        return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)

    if function in _dispatchers:
        return _dispatchers[function]
    scope = {"__name__": function.__module__, **_globals_of(function)}
    options = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    liberties = {"reassoc"} if function in _IN_ANY_ORDER else False
    wrap = numba.njit(no_cpython_wrapper=function in _INNER, fastmath=liberties, **options)
    dispatcher = _dispatchers[function] = wrap(FunctionType(function.__code__, scope))
    for name, value in _globals_of(function).items():
        if value is lowest_bit:
            scope[name] = trailing_zeros
        elif callable(value):
            scope[name] = _dispatcher(getattr(value, "__wrapped__", value))
    # Without this, numba compiles a callee again for each constant and each width of integer.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: template(tuple(map(widened, args)), named)
    if folder := _folder(f"{numba.__version__} {numba.config.BOUNDSCHECK}", _package(function)):
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
        dispatcher._cache._cache_file = _SealedFiles(folder, function.__name__)
    return dispatcher


def _package(function: Any) -> Path:
    return Path(function.__globals__["__file__"]).parent


def _fingerprint(compiler: str, package: Path = Path(__file__).parent) -> str:
    """Hash all that a package compiles in, since numba misses a change in another file."""
    digest = hashlib.sha256(f"{sys.version} {compiler} {np.__version__}".encode())
    for source in [Path(__file__), *sorted(package.glob("*.py"))]:
        digest.update(source.read_bytes())
    own = [function for function in KERNELS + _INNER if _package(function) == package]
    for function in sorted(own, key=lambda f: (f.__module__, f.__name__)):
        for value in _globals_of(function).values():
            if not callable(value):
                digest.update(repr(np.asarray(value).tolist()).encode())
    return digest.hexdigest()[:16]


@cache
def _folder(compiler: str, package: Path) -> Path | None:
    folder = paths.cache() / "kernels" / _fingerprint(compiler, package)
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
    logging.getLogger("feudbot.progress").info(Message("compiling_engine"))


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
        from numba.core.serialize import dumps

        data = dumps(compiled)
        with contextlib.suppress(OSError):
            paths.write_atomically(self._path(key), hashlib.sha256(data).digest(), data)
