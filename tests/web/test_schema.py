"""The schema describes every answer, and truly."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from feudbot.service.operations import OPERATIONS
from feudbot.web.schema import openapi
from scripts.record_release.stage import RECORDINGS, Client, media_type, serving

SCHEMA = openapi("0")
RELEASE = json.loads((RECORDINGS / "api-a3ab24f.json").read_text(encoding="utf-8"))


def schema_of(method, path, status):
    for template, methods in SCHEMA["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", r"\\w+", template), path) and method in methods:
            return methods[method]["responses"][status]["content"]["application/json"]["schema"]
    return None


def test_every_operation_has_an_answer_with_a_name(client):
    assert client.get("/openapi.json").json()["paths"] == json.loads(json.dumps(SCHEMA["paths"]))
    for name in OPERATIONS:
        method, path = name.replace("{language}", "da").split()
        assert schema_of(method.lower(), path, "200")["$ref"].endswith("Json"), name
    for named in SCHEMA["components"]["schemas"].values():
        Draft202012Validator.check_schema(named)


@pytest.mark.parametrize("scene", [s for s in RELEASE["scenes"].values() if not s["token"]])
def test_real_answers_fit_it_and_have_no_key_that_it_lacks(scene, home):
    named = SCHEMA["components"]["schemas"].items()
    closed = {"schemas": {name: each | {"additionalProperties": False} for name, each in named}}
    with serving(home, RELEASE, scene["token"]) as address:
        client = Client(address, home)
        for exchange in scene["exchanges"]:
            request, answer = exchange["request"], client.send(exchange["request"])
            path, status = request["url"].partition("?")[0], "200" if answer.is_success else "4XX"
            schema = schema_of(request["method"].lower(), path, status)
            if schema and media_type(answer) == "application/json":
                Draft202012Validator(schema | {"components": closed}).validate(answer.json())
