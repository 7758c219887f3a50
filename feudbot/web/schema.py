"""The OpenAPI frame around msgspec's schemas of the service's requests and answers."""

import inspect
from collections.abc import Generator
from typing import Any, get_args, get_origin

import msgspec

from feudbot.render.json.advice import Json
from feudbot.service import advice
from feudbot.service.operations import RefusalJson
from feudbot.service.request import hints_of
from feudbot.web.routes import ROUTES, UPLOAD, Route

_JSON = "application/json"
_FILE = {"type": "string", "format": "binary"}


def openapi(version: str) -> Json:
    requests = [route.request_type for route in ROUTES if route.request_type]
    types = [RefusalJson, *requests, *map(_answer_type, ROUTES)]
    references, named = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(types, references, strict=True))
    paths: Json = {}
    for route in ROUTES:
        operation = _operation(route, schemas)
        if route.request_type:
            name = schemas[route.request_type]["$ref"].rpartition("/")[2]
            operation |= _request(route, named[name])
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    info = {"title": "feudbot", "version": version}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": named}}


def _answer_type(route: Route) -> Any:
    returned = hints_of(route.operation)["return"]
    return get_args(returned)[2] if get_origin(returned) is Generator else returned


def _operation(route: Route, schemas: dict[Any, Json]) -> Json:
    function = route.operation
    topic = function.__module__.rpartition(".")[2]
    answer = {_JSON: {"schema": schemas[_answer_type(route)]}}
    if function is advice.best:
        answer["image/png"] = {"schema": _FILE}
    return {
        "operationId": f"{topic}_{function.__name__}",
        "tags": [topic],
        "description": inspect.getdoc(function),
        "parameters": [],
        "responses": {
            "200": {"description": "The answer", "content": answer},
            "4XX": {"description": "Refused", "content": {_JSON: {"schema": schemas[RefusalJson]}}},
        },
    }


def _request(route: Route, schema: Json) -> Json:
    """The request's fields, shared out among the path, the query and the body."""
    fields, required = schema["properties"], schema["required"]
    parameters = [
        {"name": name, "in": place, "required": name in required, "schema": fields[name]}
        for place in ("path", "query")
        for name in route.fields(place)
    ]
    in_body = route.fields("body")
    if not in_body:
        return {"parameters": parameters}
    if route.takes_file:
        kinds, body = ["application/octet-stream"], dict[str, Any](_FILE)
    elif UPLOAD in in_body:
        kinds = ["image/*", "text/plain", _JSON]
        body = _FILE | {"description": fields[UPLOAD]["description"]}
    else:
        kinds = [_JSON]
        body = {
            "type": "object",
            "properties": {name: fields[name] for name in in_body},
            "required": [name for name in required if name in in_body],
        }
    content = {kind: {"schema": body} for kind in kinds}
    return {"parameters": parameters, "requestBody": {"required": True, "content": content}}
