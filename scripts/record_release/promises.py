"""An answer as a promise, and whether a later answer keeps it.

A promise is the answer itself, to which later ones may add keys. Parts of it are looser:

    {"$like": shape}   the keys and types alone, where strength, a word list or chance decides
    {"$names": text}   any sentence that has this word, where a library chose the words
"""

import math
import re
from collections.abc import Collection, Iterator
from functools import reduce
from typing import Any

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


def promise(answer: Any, loose: Collection[str], path: str = "") -> Any:
    """`loose` has keys, at any depth, and paths such as `.best.moves`. `.` is the whole answer."""
    if (path or ".") in loose or path.rpartition(".")[2] in loose:
        return {"$like": _shape(answer)}
    if isinstance(answer, dict):
        return {key: promise(inner, loose, f"{path}.{key}") for key, inner in answer.items()}
    if isinstance(answer, list):
        return [promise(inner, loose, path) for inner in answer]
    return answer


def breaches(promised: Any, answer: Any, path: str = "") -> Iterator[str]:
    if isinstance(promised, dict) and "$like" in promised:
        yield from _misfits(promised["$like"], answer, path)
    elif isinstance(promised, dict) and "$names" in promised:
        name = rf"\b{re.escape(promised['$names'])}\b"
        if not isinstance(answer, str) or not re.search(name, answer):
            yield f"{path} should name {promised['$names']!r}, but is {answer!r:.200}"
    elif isinstance(promised, dict) and isinstance(answer, dict):
        yield from (f"{path}.{key} is gone" for key in promised if key not in answer)
        for key in filter(answer.__contains__, promised):
            yield from breaches(promised[key], answer[key], f"{path}.{key}")
    elif isinstance(promised, list) and isinstance(answer, list) and len(promised) == len(answer):
        for at, (then, now) in enumerate(zip(promised, answer, strict=True)):
            yield from breaches(then, now, f"{path}[{at}]")
    elif not _is_same(promised, answer):
        yield f"{path} was {promised!r:.200}, but is {answer!r:.200}"


def _is_same(then: Any, now: Any) -> bool:
    if type(then) is float and type(now) in (int, float):
        return math.isclose(then, now, abs_tol=1e-9)
    return type(then) is type(now) and then == now


def _shape(value: Any) -> Any:
    """A list's shape is that of all its items together. None tells nothing."""
    if isinstance(value, dict):
        return {key: _shape(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [reduce(_merged, map(_shape, value), None)]
    return None if value is None else _TYPES[type(value)]


def _merged(first: Any, second: Any) -> Any:
    if first is None or second is None:
        return first or second
    if isinstance(first, dict):
        return {key: _merged(first[key], second[key]) for key in first if key in second}
    if isinstance(first, list):
        return [_merged(first[0], second[0])]
    return "|".join(sorted({*first.split("|"), *second.split("|")}))


def _misfits(shape: Any, value: Any, path: str) -> Iterator[str]:
    if shape is None or value is None:
        return
    if isinstance(shape, dict) and isinstance(value, dict):
        yield from (f"{path}.{key} is gone" for key in shape if key not in value)
        for key in filter(value.__contains__, shape):
            yield from _misfits(shape[key], value[key], f"{path}.{key}")
    elif isinstance(shape, list) and isinstance(value, list):
        yield from dict.fromkeys(m for item in value for m in _misfits(shape[0], item, path))
    else:
        kinds = shape.split("|") if isinstance(shape, str) else []
        kind = _TYPES.get(type(value))
        if kind not in kinds and not (kind == "integer" and "number" in kinds):
            yield f"{path} was like {shape!r:.200}, but is {value!r:.200}"
