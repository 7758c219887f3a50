"""Calling the kernels in a browser, where `scripts/build_app` has compiled them to WebAssembly.

Each takes the address of a row of 64-bit slots, and leaves its result in the first. The others
are its arguments as numba flattens them. They work on numpy's own memory, with no copy.
"""

import ctypes
import struct
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import numpy as np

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

    def call(*arguments: Any) -> Any:
        slots = [*_flattened(kinds, arguments)]
        struct.pack_into(f"<{len(slots)}q", _slots, 8, *slots)
        compiled(_slots)
        return result and result(struct.unpack_from("<d" if result is float else "<q", _slots)[0])

    return call


def _flattened(kinds: Any, values: Any) -> Iterator[int]:
    for kind, value in zip(kinds, values, strict=True):
        if get_origin(kind) is Annotated:
            _, dtype, *dimensions = get_args(kind)
            # numba would check this. Here numpy's plain integers have 32 bits, so it matters more.
            fits = value.dtype == dtype and value.ndim == max(dimensions, default=1)
            if not (fits and value.flags.c_contiguous):
                raise TypeError(f"a kernel cannot take {value.dtype}{value.shape} for {kind}")
            yield from _array(value)
        elif kind is bytes:
            yield from _array(np.frombuffer(value, np.uint8))
        elif kind is float:
            yield struct.unpack("<q", struct.pack("<d", value))[0]
        elif hasattr(kind, "_fields"):
            yield from _flattened(kind.__annotations__.values(), value)
        else:
            yield int(value)


def _array(array: Any) -> tuple[int, ...]:
    return 0, 0, array.size, array.itemsize, array.ctypes.data, *array.shape, *array.strides
