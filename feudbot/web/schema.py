"""The OpenAPI schema, from the type hints of the service's requests and answers."""

import inspect
import math
from collections.abc import Generator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from feudbot.render.json.advice import Json
from feudbot.service import advice
from feudbot.service.operations import RefusalJson
from feudbot.service.request import Bounds, Request, hints_of, required_in
from feudbot.web.routes import ROUTES, UPLOAD, Route

_FILE = {"type": "string", "format": "binary"}
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def openapi(version: str) -> Json:
    named: Json = {}
    paths: Json = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, named)
    info = {"title": "feudbot", "version": version}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": named}}


def _operation(route: Route, named: Json) -> Json:
    function, answer = route.operation, hints_of(route.operation)["return"]
    answer = get_args(answer)[2] if get_origin(answer) is Generator else answer
    topic, needed = function.__module__.rpartition(".")[2], route.request_type
    needed = required_in(needed) if needed else []
    content = {"application/json": {"schema": _schema(answer, named)}}
    content |= {"image/png": {"schema": _FILE}} if function is advice.best else {}
    refusal = {"application/json": {"schema": _schema(RefusalJson, named)}}
    operation: Json = {
        "operationId": f"{topic}_{function.__name__}",
        "tags": [topic],
        "description": inspect.getdoc(function),
        "parameters": [
            {"name": name, "in": place, "required": name in needed, "schema": _schema(hint, named)}
            for place in ("path", "query")
            for name, hint in route.fields(place).items()
        ],
        "responses": {
            "200": {"description": "The answer", "content": content},
            "4XX": {"description": "Refused", "content": refusal},
        },
    }
    if body := route.fields("body"):
        kinds = ["image/*", "text/plain"] * (UPLOAD in body) + ["application/json"]
        kinds = ["application/octet-stream"] if route.takes_file else kinds
        schema = _schema(body[UPLOAD], named) if UPLOAD in body else _object(body, needed, named)
        content = {kind: {"schema": schema} for kind in kinds}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _schema(hint: Any, named: Json) -> Json:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Annotated, NotRequired):
        schema = _schema(parts[0], named)
        for part in parts[1:]:
            schema |= _bounds(part, schema) if isinstance(part, Bounds) else {"description": part}
        return schema
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(part, named) for part in parts]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin is list or Ellipsis in parts:
        return {"type": "array", "items": _schema(parts[0], named)}
    if origin is tuple:
        items = [_schema(part, named) for part in parts]
        return {"type": "array", "prefixItems": items, "minItems": len(items), "items": False}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(parts[1], named)}
    if is_typeddict(hint) or issubclass(hint, Request):
        if hint.__name__ not in named:
            needed = hint.__required_keys__ if is_typeddict(hint) else required_in(hint)
            named[hint.__name__] = _object(hints_of(hint), needed, named)
        return {"$ref": f"#/components/schemas/{hint.__name__}"}
    return {} if hint is Any else dict(_FILE) if hint is bytes else {"type": _TYPES[hint]}


def _object(hints: Json, needed: Any, named: Json) -> Json:
    properties = {name: _schema(hint, named) for name, hint in hints.items()}
    return {
        "type": "object",
        "properties": properties,
        "required": [n for n in hints if n in needed],
    }


def _bounds(bounds: Bounds, schema: Json) -> Json:
    ending = {"string": "Length", "array": "Items"}.get(schema.get("type", ""), "imum")
    least = "exclusiveMinimum" if bounds.above else f"min{ending}"
    return {least: bounds.least} | ({f"max{ending}": bounds.most} if bounds.most < math.inf else {})
