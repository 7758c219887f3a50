from datetime import timedelta
from itertools import count

import pytest

from feudbot import words
from feudbot.messages import Message
from feudbot.service import settings
from tests.puzzles.examples import DAY, set_clock
from tests.service.test_backup import entries
from tests.stored import BO, IDA, ask, rows

RULE = [[3, 3 + at, letter] for at, letter in enumerate("RULE")]
HOWL = [[0, 0, "H", 7], [0, 1, "O", 7], [0, 2, "w", 1], [0, 3, "L", 5]]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    set_clock(monkeypatch)


@pytest.fixture
def post(client):
    return lambda route, **body: client.post(f"/api/puzzle/{route}", json=body)


def test_today_is_the_servers_in_the_language_last_used(post):
    expected = {"date": str(DAY), "today": str(DAY), "language": "en", "seconds_left": 43200}
    assert post("today").json() == expected
    settings.remember_language("da")
    assert post("today", date="2026-1-2").json() == expected | {
        "date": "2026-01-02",
        "language": "da",
    }


def test_a_visit_leaves_the_last_language_alone(post):
    assert post("today", language="da").json()["language"] == "da"
    assert post("today").json()["language"] == "en"


def test_a_hand_in_can_be_repeated_even_after_midnight(post, monkeypatch):
    def outcome(grid=HOWL, name="Bo"):
        result = post("free-grid/hand-in", date=str(DAY), grid=grid, name=name).json()
        return result["outcome"], result["rank"]

    assert outcome() == outcome() == ("ranked", 1)
    assert outcome(HOWL[:3]) == ("not_improved", 1)
    set_clock(monkeypatch, DAY + timedelta(days=1))
    assert outcome() == ("in_time", 1)
    assert outcome(name="Åse") == ("closed", None)


def test_each_kept_deal_gets_its_result_whatever_the_others_are(post):
    def result(puzzle, **parts):
        """Of the parts that an earlier release kept, for an owner of their own."""
        owner, level = f"{next(owners):016}", ".easy" if puzzle == "three-plays" else ""
        names = {"turns": "three-plays", "grid": "free-grid"}
        kept = {f"puzzle.{names.get(p, p)}.{DAY}.en{level}": v for p, v in parts.items()}
        ask("POST /api/backup/take-in", owner=owner, data=entries(kept))
        archive = ask("GET /api/puzzle/archive", owner=owner, puzzle=puzzle)
        [played] = archive["played"]
        assert archive["current"] == (played["result"] == "won")
        return played["result"], played["score"]

    owners, game = count(), post("three-plays").json()
    won, score = {"turns": game["computer_turns"]}, game["computer_score"]
    short = {"turns": [RULE, [], []]}
    games = won, won | {"hints": 1}, won | {"par": 7}, short, short | {"par": won["turns"]}
    games += {"turns": [[], [], []]}, {"turns": [RULE]}, {"turns": 7}
    assert [result("three-plays", **game) for game in games] == [
        *(("won", score), ("helped", score), ("won", score)),
        *(("unjudged", 10), ("lost", 10), ("lost", 0), ("begun", 10), ("unreadable", None)),
    ]
    best = {"best": {"grid": HOWL}}
    grids = {"grid": HOWL}, {"grid": HOWL[:1]} | best, {"grid": HOWL[:1]}, {"best": 7}
    expected = [("won", 40), ("won", 40), ("begun", None), ("unreadable", None)]
    assert [result("free-grid", **grid) for grid in grids] == expected


def test_progress_is_its_owners_and_a_request_without_one_files_nothing(post, client):
    def play(**owner):
        post("three-plays/hint", **owner)
        post("three-plays/play", placements=RULE, **owner)
        for step in "keep", "check":
            post(f"free-grid/{step}", grid=HOWL, **owner)

    def progress(owner):
        game = post("three-plays", owner=owner).json()
        grid = client.get("/api/puzzle/free-grid", params={"owner": owner}).json()
        return game["turns"], game["hints"], grid["grid"], grid["best"] and grid["best"]["score"]

    play()
    assert rows() == {}
    play(owner=IDA), play(owner=IDA)
    assert (progress(IDA), progress(BO)) == (([RULE], 1, HOWL, 40), ([], 0, [], None))
    assert post("three-plays/play", placements=[], owner=IDA).json()["turns"] == [RULE]


def test_a_ban_reaches_the_computer_but_not_a_play_already_made(post):
    game = post("three-plays/play", placements=RULE).json()
    assert (game["score"], game["rack"], game["turns"]) == (10, "TIESTYE", [RULE])
    words.ban("en", ["RULE"])
    assert post("three-plays", turns=[RULE]).json()["score"] == 10
    assert "not in the word list" in post("three-plays/preview", placements=RULE).json()["reason"]
    words.ban("en", [post("three-plays/hint").json()["word"]])
    assert post("three-plays").json()["computer_score"] != game["computer_score"]


def test_the_server_does_the_scoring(post, client):
    result = post("free-grid/hand-in", grid=HOWL, name="Bo", score=999).json()
    assert (result["score"], result["outcome"], result["rank"]) == (40, "ranked", 1)
    standings = client.get("/api/puzzle/free-grid/standings").json()
    assert standings == {"top": [{"name": "Bo", "score": 40}], "winners": [], "problems": []}


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("today", {"date": "soon"}, "is not a date"),
        ("today", {"language": "../en"}, "is not a Wordfeud language"),
        ("three-plays", {"hints": -1}, '"hints" is refused'),
        ("three-plays", {"level": "mean"}, "is not a level"),
        ("three-plays", {"turns": [[]] * 4}, '"turns" is refused'),
        ("three-plays", {"turns": [[[9, 9, "R"]]]}, "runs off the board"),
        ("three-plays/play", {"turns": [[]] * 3, "placements": []}, "All three plays"),
        ("three-plays/hint", {"turns": [[]] * 3}, "All three plays"),
        ("three-plays/play", {"placements": [[3, 3, "Q"]]}, "The rack lacks Q"),
        ("free-grid/score", {"grid": [[0, 0, "H", 700]]}, "no H worth 700"),
        ("free-grid/score", {"grid": [[0, 0]]}, "is refused"),
        ("free-grid/hand-in", {"grid": HOWL[::2], "name": "Bo"}, "H on A1 stands alone"),
        ("free-grid/hand-in", {"grid": HOWL, "name": "x" * 21}, "1 to 20 characters"),
    ],
)
def test_bad_input_gets_its_reason(post, route, body, reason):
    response = post(route, **body, owner=IDA)
    assert response.status_code == 400 and reason in response.json()["error"]
    assert rows() == {}


def test_a_game_that_was_stored_without_its_par_is_not_lost_and_gets_none(post):
    last = post("three-plays/play", turns=[RULE, []], placements=[]).json()
    stored = post("three-plays", turns=last["turns"]).json()
    assert (stored["computer_turns"], stored["verdict"]) == (None, Message("par_unknown"))
    kept = post("three-plays", turns=last["turns"], computer_turns=last["computer_turns"]).json()
    assert kept["verdict"] == last["verdict"] != stored["verdict"]
