"""The practice game's routes."""

import pytest

from feudbot.play import current, storage
from tests.play.games import MAST, trial

CAT = [[6, 8, "C"], [8, 8, "T"]]


@pytest.fixture
def post(client):
    current.begin(practice := trial("CATXZQE", MAST, teacher=False, timer=30, flexible=True))
    return lambda route, **body: client.post(
        f"/api/play/{route}", json={"stage": practice.stage} | body
    )


def test_a_new_game_takes_its_settings_and_is_the_terminals_too(client):
    assert client.get("/api/play").json() == {"game": None}
    game = client.post("/api/play/new", json={"settings": {"language": "nl"}, "seed": 4}).json()
    assert (current.loaded().stage, game["position"]["language"]) == (game["stage"], "nl")
    assert client.get("/api/play/options").json()["defaults"]["language"] == "nl"


def test_a_preview_gives_the_score_or_the_problem(post):
    assert post("preview", placements=CAT).json()["move"]["score"] == 6
    assert post("preview", placements=[[6, 8, "X"]]).json()["unknown"] == ["XA"]
    assert "must touch" in post("preview", placements=[[0, 0, "C"]]).json()["problem"]


def test_a_turn_counts_once_and_the_reply_follows(post):
    game = post("turn", kind="play", placements=CAT, seconds=31).json()
    assert ([turn["points"] for turn in game["turns"]], game["to_move"]) == ([-10, 6], 1)
    again = post("turn", kind="pass")
    assert (again.status_code, again.json()["code"]) == (409, "stale")
    assert "computer's turn" in post("turn", kind="pass", stage=game["stage"]).json()["error"]
    assert post("reply", stage=game["stage"]).json()["to_move"] == 0


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("turn", {"kind": "dance"}, '"kind" is refused'),
        ("turn", {"kind": "play", "placements": [[99, 0, "C"]]}, "off the board"),
        ("turn", {"kind": "play", "placements": [[6, 8, ""]]}, "not a letter"),
        ("turn", {"kind": "play", "placements": [[6, 8, "?"]]}, "not a letter"),
        ("turn", {"kind": "swap", "tiles": ["<b>"]}, "rack lacks"),
        ("clock", {"seconds": -1}, '"seconds" is refused'),
        ("allow", {"words": ["A1"]}, "cannot be spelt"),
        ("strike", {"word": "MAST"}, "latest move"),
        ("new", {"settings": {"board": 7}}, "one of standard"),
        ("new", {"position": {}}, 'no "language"'),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(post, route, body, reason):
    before = storage.file_named("game").read_bytes()
    response = post(route, **body)
    assert (response.status_code, reason in response.json()["error"]) == (400, True)
    assert storage.file_named("game").read_bytes() == before
