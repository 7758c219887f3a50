"""Arrays that the phone app keeps between its starts, in `static/app/cache.js`.

That checks what it gives back, and drops all that another release has written. So a name need
only cover the input that its array was built from.
"""

from typing import Any

_cache: Any = None


def connect(cache: Any) -> None:
    global _cache
    _cache = cache


def read(name: str) -> memoryview | None:
    """Return a copy of the bytes, which may be changed, or None if they are not kept."""
    found = _cache and _cache.read(name)
    return None if found is None else memoryview(found.to_memoryview())


def write(name: str, data: bytes | memoryview) -> None:
    if _cache:
        _cache.write(name, memoryview(data).cast("B"))
