"""The practice game's routes."""

import httpx
import pytest
from starlette.requests import Request

from feudbot.service.practice import saving
from feudbot.web.guards import Access, is_from_this_computer
from feudbot.web.server import in_background
from tests.play.games import MAST, trial
from tests.service.test_backup import saved
from tests.stored import IDA, current_game, rows

CAT = [[6, 8, "C"], [8, 8, "T"]]


@pytest.fixture
def post(client):
    saving.begin(practice := trial("CATXZQE", MAST, teacher=False, timer=30, flexible=True))
    return lambda route, **body: client.post(
        f"/api/play/{route}", json={"stage": practice.stage} | body
    )


def test_a_new_game_takes_its_settings_and_is_the_terminals_too(client):
    assert client.get("/api/play").json() == {"game": None}
    game = client.post("/api/play/new", json={"settings": {"language": "nl"}, "seed": 4}).json()
    assert (current_game().stage, game["position"]["language"]) == (game["stage"], "nl")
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
    before = rows()
    response = post(route, **body)
    assert (response.status_code, reason in response.json()["error"]) == (400, True)
    assert rows() == before


@pytest.mark.parametrize("elsewhere", [{"X-Forwarded-For": "192.0.2.7"}, {"Host": "pc.example"}])
def test_only_this_computer_may_ask_as_the_terminal(elsewhere):
    saving.begin(trial("CAT"))
    content = saved()
    with in_background(Access(hosts={"pc.example"})) as address:
        client = httpx.Client(base_url=address, headers=elsewhere, trust_env=False)
        answers = [
            client.get("/api/play"),
            client.get("/api/play/games"),
            client.post("/api/play/new", json={"owner": None}),
            client.post("/api/backup/save", json={"kept": {}}),
            client.delete("/api/play/statistics"),
        ]
        assert {(a.status_code, a.json()["code"]) for a in answers} == {(403, "owner_needed")}
        assert client.get("/api/play/games", params={"owner": IDA}).json()["games"] == []
        assert client.post("/api/backup/restore", json=content).is_success


def test_a_loopback_name_does_not_make_another_machine_this_computer():
    def connected_to(address):
        scope = {"type": "http", "headers": [(b"host", b"localhost")], "server": (address, 80)}
        return is_from_this_computer(Request(scope))

    assert (connected_to("127.0.0.1"), connected_to("192.0.2.7")) == (True, False)
