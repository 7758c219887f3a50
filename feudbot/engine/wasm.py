"""Calling the kernels in a browser, where `scripts/build_app` has compiled them to WebAssembly.

Each takes the address of a row of 64-bit slots, and leaves its result in the first. The others
are its arguments as numba flattens them. They work on numpy's own memory, with no copy.
"""

import ctypes
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import numpy as np

Flattener = Callable[[Any], Sequence[int]]  # from a value to its slots

LIBRARY = "kernels.wasm"
_slots = ctypes.create_string_buffer(8 * 256)


def export_name(function: Any) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).with_name(LIBRARY)))


def entry(function: Any) -> Callable[..., Any]:
    *kinds, result = function.__annotations__.values()
    compiled = _library()[export_name(function)]
    compiled.argtypes, compiled.restype = [ctypes.c_void_p], None
    flattened = _each(kinds)

    def call(*arguments: Any) -> Any:
        slots = flattened(arguments)
        struct.pack_into(f"<{len(slots)}q", _slots, 8, *slots)
        compiled(_slots)
        return result and result(struct.unpack_from("<d" if result is float else "<q", _slots)[0])

    return call


def _each(kinds: Iterable[Any]) -> Flattener:
    flatteners = [*map(_flattener, kinds)]

    def flattened(values: Any) -> list[int]:
        slots: list[int] = []
        for flatten, value in zip(flatteners, values, strict=True):
            slots += flatten(value)
        return slots

    return flattened


def _flattener(kind: Any) -> Flattener:
    """Chosen once for each argument, since reading an annotation takes longer than a small call."""
    if get_origin(kind) is Annotated:
        _, dtype, *dimensions = get_args(kind)
        return partial(_array, np.dtype(dtype), max(dimensions, default=1))
    if kind is bytes:
        return lambda value: _array(np.dtype(np.uint8), 1, np.frombuffer(value, np.uint8))
    if kind is float:
        return lambda value: struct.unpack("<q", struct.pack("<d", value))
    if hasattr(kind, "_fields"):
        return _each(kind.__annotations__.values())
    return lambda value: (int(value),)


def _array(dtype: Any, dimensions: int, array: Any) -> tuple[int, ...]:
    # numba would check this. Here numpy's plain integers have 32 bits, so it matters more.
    if array.dtype != dtype or array.ndim != dimensions or not array.flags.c_contiguous:
        raise TypeError(f"a kernel needs {dimensions}-d {dtype}, not {array.dtype}{array.shape}")
    return 0, 0, array.size, array.itemsize, array.ctypes.data, *array.shape, *array.strides
