"""The API answers as the commands do."""

import errno
import io
import json

import pytest
from PIL import Image

from feudbot.service import advice, settings
from feudbot.vision.headers import is_own_picture
from scripts.drawn_games import saved
from tests.cli.running import run
from tests.stored import files_in, rows
from tests.web.examples import POSITION, SCREENSHOT, played, typed

QUICK = {"strategy": "reply", "n": 10}
BAD_FILES = {
    "empty": b"",
    "text": b"Dear Santa",
    "cut short": SCREENSHOT[:2000],
    "no board": saved(Image.new("RGB", (400, 800), "teal")),
    "broken JSON": b'{"board": [',
    "deep JSON": b'{"board":' + b"[" * 100_000,
    "wrong tile": json.dumps(typed("Q")).encode(),
    "no rack": json.dumps(typed("")).encode(),
    "huge text": b"." * 1_000_001,
}


@pytest.mark.parametrize("data", [SCREENSHOT, json.dumps(POSITION).encode()], ids=["png", "json"])
def test_best_answers_as_the_command_does(client, data):
    command = run("best", "-", "--json", "--strategy", "reply", "-n", "10", stdin=data)
    assert client.post("/api/best", content=data, params=QUICK).json() == json.loads(command.stdout)


def test_each_parameter_is_the_option_of_its_name(client):
    given = {"language": "en", "rack": "RETINA_", "fix": "H8=B", "scores": "3-9", "passes": 1}
    given |= {"without": "BUSTER", "strategy": "reply", "seed": 4}
    options = [part for name, value in given.items() for part in (f"--{name}", str(value))]
    data = json.dumps(typed()).encode()
    command = run("best", "-", "--json", "--common", "-k", "3", "-n", "5", *options, stdin=data)
    answer = client.post("/api/best", content=data, params=given | {"common": 1, "k": 3, "n": 5})
    assert answer.json() == json.loads(command.stdout)


def test_read_answers_as_the_command_does_and_remembers_the_language(client):
    answer = client.post("/api/read", content=SCREENSHOT).json()
    assert settings.last_language() == client.get("/api/rules").json()["last_language"] == "da"
    assert answer == json.loads(run("read", "-", "--json", stdin=SCREENSHOT).stdout)


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("image/png", "image/png"),
        ("image/*, */*;q=0.8", "image/png"),
        ("application/json;q=0.5, image/png", "image/png"),
        ("application/json, image/png", "application/json"),
        ("image/png;q=0", "application/json"),
        ("*/*", "application/json"),
    ],
)
def test_the_accept_header_chooses_between_json_and_the_picture(client, accept, kind):
    answer = client.post("/api/best", json=POSITION, params=QUICK, headers={"Accept": accept})
    assert answer.headers["content-type"] == kind
    if kind == "image/png":
        assert is_own_picture(answer.content)
        assert Image.open(io.BytesIO(answer.content)).height > 1000


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_the_sentence_of_the_command_line(client, name):
    answer = client.post("/api/best", content=BAD_FILES[name])
    assert answer.status_code == (413 if name == "huge text" else 400)
    assert answer.json()["error"] == run("best", "-", stdin=BAD_FILES[name]).stderr.strip()


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("seconds=31", "30"),
        ("seconds=nan", "seconds"),
        ("k=51", "50"),
        ("n=2001", "2000"),
        ("passes=3", "passes"),
        ("common=perhaps", "common"),
        ("strategy=psychic", "is not a strategy"),
        ("language=xx", "is not a Wordfeud language"),
        ("scores=many", "is not two scores"),
        ("fix=Z99=A", "is not a square"),
    ],
)
def test_a_bad_parameter_is_named(client, query, named):
    answer = client.post(f"/api/best?{query}", json=POSITION)
    assert (answer.status_code, answer.json()["code"]) == (400, "refused")
    assert named in answer.json()["error"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("read", '{"language": "\\ud800", "board": [], "rack": "\\ud800"}'),
        ("words/da/ban", '{"words": ["\\ud800"]}'),
        ("words/da/ban", '{"words": "HUS"}'),
        ("words/da/ban", "[" * 100_000),
        ("words/xx/ban", '{"words": []}'),
        ("words/en/fetch", ""),
        ("analyze", '{"readings": []}'),
        ("analyze", '{"readings": [{"file": "\\ud800", "position": {}}]}'),
        ("games", '{"readings": [{"file": "a", "position": {"language": 1e999}}]}'),
    ],
    ids=lambda text: text[:20],
)
def test_odd_json_is_refused_with_a_sentence(client, path, body):
    answer = client.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 400
    assert answer.json()["error"].endswith(".")


def test_a_form_is_told_to_send_the_file_itself(client):
    answer = client.post("/api/best", files={"file": SCREENSHOT})
    assert "whole body" in answer.json()["error"]


def test_a_wrong_address_or_method_points_to_the_schema(client):
    for answer, status in [(client.get("/api/nothing"), 404), (client.get("/api/best"), 405)]:
        assert answer.status_code == status
        assert "/openapi.json" in answer.json()["error"]
    best = client.get("/openapi.json").json()["paths"]["/api/best"]["post"]
    assert set(best["responses"]["200"]["content"]) == {"application/json", "image/png"}
    assert "image/*" in best["requestBody"]["content"]


@pytest.mark.parametrize(
    "path", ["/", "/labels/da.json", "/static/shared/base.css", "/openapi.json", "/api/rules"]
)
def test_head_is_answered_where_get_is(client, path):
    answer = client.head(path)
    assert (answer.status_code, answer.content) == (200, b"")


def test_a_fault_of_the_computer_is_a_500_that_names_it(client, monkeypatch):
    def fail(*_args, **_options):
        raise OSError(errno.ENOSPC, "No space left on device", "index")

    monkeypatch.setattr(advice, "consult_steps", fail)
    answer = client.post("/api/best", json=POSITION)
    assert answer.status_code == 500
    assert answer.json()["error"].endswith("No space left on device (index).")


def test_no_picture_is_kept(client, home):
    assert client.post("/api/best", content=SCREENSHOT, params=QUICK).is_success
    assert (files_in(home), [*rows()]) == ({}, [("household", "settings", "settings")])


def test_a_ban_holds_until_it_is_undone(client):
    def best():
        answer = client.post("/api/best", json=POSITION, params={"strategy": "greedy"})
        return answer.json()["candidates"][0]["word"]

    word = best()
    banned = client.post("/api/words/da/ban", json={"words": [word.lower()]})
    assert banned.json()["words"] == client.get("/api/words/da").json()["banned"] == [word]
    assert best() != word
    client.post("/api/words/da/undo", json={"words": [word]})
    assert best() == word


def test_positions_are_sorted_into_games_and_a_twin_stays_with_its_game(client):
    named = {f"{seed}-{turn}": played(seed)[turn][0] for turn in (6, 2, 4) for seed in (1, 2)}
    named["2-6 again"] = named["2-6"]
    readings = [{"file": name, "position": position.to_dict()} for name, position in named.items()]
    games = client.post("/api/games", json={"readings": readings}).json()["games"]
    assert sorted(game["files"] for game in games) == [
        ["1-2", "1-4", "1-6"],
        ["2-2", "2-4", "2-6", "2-6 again"],
    ]


def test_positions_that_are_many_turns_apart_are_still_one_game(client):
    readings = [{"file": str(at), "position": played(1)[at][0].to_dict()} for at in (20, 4, 12)]
    games = client.post("/api/games", json={"readings": readings}).json()["games"]
    assert games == [{"files": ["4", "12", "20"]}]


def test_answers_from_read_can_be_analysed(client):
    turns = played(1)[:3]
    readings = [
        client.post("/api/read", json=position.to_dict()).json() | {"file": str(at)}
        for at, (position, _) in enumerate(turns[::2])
    ]
    (game,) = client.post("/api/analyze", json={"readings": readings}).json()["games"]
    assert [turn["word"] for turn in game["turns"]] == [move.word for _, move in turns[:2]]
    assert game["turns"][0]["best_score"] >= turns[0][1].score


def test_json_sent_under_curls_usual_type_is_told_which_header_it_needs(client):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = client.post("/api/words/da/ban", content='{"words": ["HUS"]}', headers=headers)
    assert answer.status_code == 400
    assert "Content-Type: application/json" in answer.json()["error"]


def test_the_name_of_a_position_is_that_of_its_game(client, searched):
    readings = [{"file": str(at), "position": played(1)[at][0].to_dict()} for at in (4, 6)]
    readings.append(readings[0] | {"file": "twin", "game_name": "Ida"})
    for route in "games", "analyze":
        (game,) = client.post(f"/api/{route}", json={"readings": readings}).json()["games"]
        assert game["name"] == "Ida"
