"""The schema describes every answer. `routes.Api` holds real answers to it."""

import json
import re

from jsonschema import Draft202012Validator

from feudbot.service.operations import OPERATIONS
from feudbot.web.schema import openapi

SCHEMA = openapi("0")


def schema_of(method, path, status):
    for template, methods in SCHEMA["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", r"\\w+", template), path) and method in methods:
            return methods[method]["responses"][status]["content"]["application/json"]["schema"]
    return None


def test_every_operation_has_an_answer_with_a_name(client):
    assert client.get("/openapi.json").json()["paths"] == json.loads(json.dumps(SCHEMA["paths"]))
    for name in OPERATIONS:
        method, path = name.replace("{language}", "da").split()
        assert "$ref" in schema_of(method.lower(), path, "200"), name
    for named in SCHEMA["components"]["schemas"].values():
        Draft202012Validator.check_schema(named)
