"""The API's sentences follow Accept-Language, and its codes do not."""

import json

import pytest

from tests.web.examples import POSITION, typed

QUICK = {"strategy": "reply", "n": 10}


@pytest.mark.parametrize(
    ("header", "is_danish"),
    [
        ("da", True),
        ("da-DK,da;q=0.9,en;q=0.8", True),
        ("sv, DA;q=0.5", True),
        ("en;q=0.2, da;q=0.7", True),
        ("en-GB,da;q=0.9", False),
        ("da;q=0", False),
        ("*", False),
        (";;,q=", False),
    ],
)
def test_a_refusal_is_in_the_language_that_is_most_wanted(client, header, is_danish):
    refused = client.post("/api/best", json=typed(""), headers={"Accept-Language": header}).json()
    assert refused["error"].startswith("Du har ingen" if is_danish else "The rack is empty")
    assert (refused["code"], refused["cause"]) == ("refused", "rack_empty")


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "/api/nothing", {}),
        ("GET", "/api/rules", {"Host": "stranger.example"}),
        ("GET", "/api/play/square?at=A1", {}),
        ("POST", "/api/best?k=0", {}),
        ("POST", "/api/read", {}),
        ("POST", "/api/words/da/ban", {}),
        ("POST", "/api/words/en/fetch", {}),
    ],
)
def test_every_layer_refuses_in_danish(client, method, path, headers):
    english = client.request(method, path, headers=headers)
    danish = client.request(method, path, headers=headers | {"Accept-Language": "da"})
    assert danish.status_code == english.status_code >= 400
    assert danish.json()["error"] != english.json()["error"]
    assert danish.json() | {"error": ""} == english.json() | {"error": ""}


def test_the_page_is_told_of_no_flag(client):
    refused = client.post("/api/best", json=typed(""), headers={"Feudbot-Front": "page"})
    assert "--rack" not in refused.json()["error"]
    assert "--rack" in client.post("/api/best", json=typed("")).json()["error"]


def test_the_reasons_and_the_picture_are_danish_too(client):
    def ask(**headers):
        return client.post("/api/best", json=POSITION, params=QUICK, headers=headers)

    danish = {"Accept-Language": "da"}
    reasons = [answer.json()["candidates"][0]["reasons"] for answer in (ask(), ask(**danish))]
    assert [r["code"] for r in reasons[0]] == [r["code"] for r in reasons[1]]
    assert reasons[1][0]["message"].startswith("Du beholder")
    assert ask(Accept="image/png").content != ask(Accept="image/png", **danish).content


@pytest.mark.parametrize("path", ["analyze", "games"])
@pytest.mark.parametrize("field", ["message", "kind", "read"])
def test_half_a_surrogate_pair_is_refused_wherever_it_stands(client, path, field):
    doubt = {"kind": "letter", "message": "Odd."} | {field: "\ud800"}
    body = json.dumps({"readings": [{"file": "a", "position": POSITION, "doubts": [doubt]}]})
    answer = client.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()["params"]["field"]) == (400, "readings")


def test_half_a_surrogate_pair_is_refused_in_what_is_only_passed_on_too(client):
    params = {"file": "\ud800", "what": "odd"}
    doubt = {"kind": "letter", "message": "", "code": "about_file", "params": params}
    body = json.dumps({"position": POSITION, "doubts": [doubt]})
    answer = client.post("/api/recheck", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()["params"]["field"]) == (400, "doubts")


def test_a_refusal_that_was_kept_is_said_again_in_the_analysis(client):
    refused = client.post("/api/read", content=b"\x89PNG, but no more").json()
    unread = [{"file": "a.png", **refused}, {"file": "b.png", "error": "From the first release."}]
    body = {"readings": [{"file": "c", "position": POSITION | {"rack": ""}}], "unread": unread}
    errors = client.post("/api/analyze", json=body, headers={"Accept-Language": "da"}).json()[
        "errors"
    ]
    assert errors[0]["error"].startswith("Filen er")
    assert errors[1]["error"] == "From the first release."
