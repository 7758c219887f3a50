import pytest

from feudbot import words
from tests.puzzles.examples import DAY, set_clock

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
    post("today", language="da")
    assert post("today", date="2026-1-2").json() == expected | {
        "date": "2026-01-02",
        "language": "da",
    }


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
def test_bad_input_gets_its_reason(post, home, route, body, reason):
    response = post(route, **body)
    assert response.status_code == 400 and reason in response.json()["error"]
    assert not list(home.glob("puzzles/*/*"))
