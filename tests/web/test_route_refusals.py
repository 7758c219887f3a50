"""The status and `code` of refusals. Most are a route's good request with one field spoilt."""

import io
import json

import pytest
from PIL import Image, ImageDraw, ImageFilter

from scripts.drawn_games import saved
from tests.web.examples import SCREENSHOT, typed
from tests.web.routes import GOOD, HOWL, LEFT_OUT, OWNED_GAME, POSITION, READINGS, RULE

(READING,) = READINGS["readings"]
STEPS = ["preview", "turn", "reply", "hint", "clock", "allow", "strike"]
GRIDS = [f"POST /api/puzzle/free-grid/{step}" for step in ("keep", "score", "check", "hand-in")]
VERDICTS = [f"POST /api/words/en/{verb}" for verb in ("ban", "allow", "undo")]
DOUBT_OFF_THE_BOARD = {"kind": "letter", "message": "Hm.", "square": [99, 0]}


def each(routes, faults):
    return dict.fromkeys(routes, faults)


# Fields of the wrong type or size, with the values that are refused. The refusal names the field.
MALFORMED = {
    "POST /api/read": {"passes": [-1, "one"]},
    "POST /api/best": {
        "k": [0, 1.5],
        "n": [0],
        "seed": ["x"],
        "shade": [2],
        "seconds": [0, "soon"],
    },
    "POST /api/moves": {"sort": ["best"], "limit": [-1, 100_000]},
    "POST /api/threats": {"square": [LEFT_OUT], "block": ["maybe"]},
    "POST /api/recheck": {"position": [LEFT_OUT, []], "doubts": [[DOUBT_OFF_THE_BOARD]]},
    "POST /api/typed": {"text": [LEFT_OUT, 3], "square": [[7]], "direction": ["up"]},
    "POST /api/games/add": {"owner": [LEFT_OUT, "terminal"], "file": ["x" * 256]},
    "POST /api/games/correct": {
        "id": [LEFT_OUT],
        "correction": [{"tiles": [[7, 7]]}, {"rack_slot": 7}, {"passes": -1}, {"scores": [1]}],
    },
    "POST /api/games/review": {"game": [LEFT_OUT], "judge": [-1, 1.5]},
    "POST /api/games/set": {"game": [LEFT_OUT], "resigned": ["both"]},
    **each(
        ["POST /api/games", "POST /api/analyze"],
        {
            "readings": [
                *(LEFT_OUT, [], "a.png", [3], [READING] * 101, [{"position": POSITION}]),
                [READING | {"file": "x" * 256}],
                [READING | {"position": []}],
                [READING | {"doubts": [DOUBT_OFF_THE_BOARD]}],
            ]
        },
    ),
    "GET /api/words/en/check": {"word": [LEFT_OUT, ""]},
    "GET /api/words/en/find": {"limit": [0, 5001]},
    "GET /api/words/en/short": {"length": [1, 4]},
    **each(VERDICTS, {"words": [LEFT_OUT, "cat", [3], None, ["cat"] * 1001]}),
    "POST /api/words/en/use": {"dictionary": [LEFT_OUT]},
    "POST /api/words/en/import": {"force": ["maybe"]},
    "POST /api/backup/aside/use": {"name": [LEFT_OUT, 3]},
    "POST /api/play/new": {"seed": ["x", 1.5], "settings": [[]], "position": ["H8"]},
    "POST /api/play/preview": {"placements": [[[7, 7]], [[7.5, 7, "A"]], [[7, 7, "A"]] * 8]},
    "POST /api/play/turn": {"kind": [LEFT_OUT], "tiles": ["AB"]},
    "POST /api/play/clock": {"stage": [3, "x" * 41], "seconds": ["inf", None]},
    "POST /api/play/allow": {"words": [LEFT_OUT, []]},
    "POST /api/play/strike": {"word": [LEFT_OUT, ["qa"]]},
    "GET /api/play/square": {"at": [LEFT_OUT]},
    "GET /api/play/analysis": {"player": [2]},
    "GET /api/play/games": {"owner": ["me", "terminal"]},
    "POST /api/transfer/offer": {"owner": [LEFT_OUT, "terminal"]},
    "POST /api/transfer/accept": {"owner": [LEFT_OUT], "code": [LEFT_OUT, "A" * 41]},
    "GET /api/puzzle/archive": {"puzzle": [LEFT_OUT, "chess"]},
    "POST /api/play/games/rename": {"name": [LEFT_OUT], "game": [LEFT_OUT, "abc"]},
    "POST /api/puzzle/today": {"date": [20270314]},
    "POST /api/puzzle/three-plays": {"level": [None]},
    "POST /api/puzzle/three-plays/preview": {"placements": [LEFT_OUT]},
    "POST /api/puzzle/three-plays/play": {"placements": [RULE * 2]},
    **each(GRIDS, {"grid": [LEFT_OUT, [[2, 2, "H"]]]}),
    "POST /api/puzzle/free-grid/hand-in": {"grid": [LEFT_OUT], "name": [LEFT_OUT]},
}

# Requests that are well formed, but that the rules or the game refuse.
REFUSED = {
    "POST /api/read": [{"rack": "ABCDEFGH"}, {"fix": "Z99"}],
    "POST /api/moves": [{"square": "Z99"}, {"word": "c4t"}, {"first": "A1=C"}],
    "POST /api/threats": [{"square": "Z99"}],
    "POST /api/typed": [{"text": "h2o"}],
    "POST /api/games/start": [{"language": "xx"}],
    "POST /api/games/correct": [
        *({"correction": {"language": code}} for code in ("xx", "da")),
        *({"correction": {"tiles": [tile]}} for tile in ([15, 0, "A"], [-1, 0, "."], [0, 0, "1"])),
        *({"correction": {"bonuses": [[0, 0, bonus]]}} for bonus in ("x", "", "dd")),
        *({"correction": more} for more in ({"rack": "A" * 8}, {"passes": 3})),
        {"correction": {"reading": {"position": {}}}},
        {"correction": {"reading": {"position": POSITION, "unplayed": [[0, 99]]}}},
        {"saved": False, "draft": {"id": "a"}},
    ],
    "POST /api/games/set": [{"name": "x" * 41}, {"dictionary": "strict"}, {"game": "nothing"}],
    "POST /api/games/rack": [{"turn": 0}, {"turn": 9}, {"rack": "ZZZ"}, {"rack": ""}],
    "POST /api/games": [{"readings": [READING | {"position": typed(language="xx")}]}],
    "GET /api/words/en/find": [{"pattern": "", "rack": ""}],
    **each(VERDICTS, [{"words": ["h2o"]}]),
    "POST /api/words/en/use": [{"dictionary": "strict"}],
    "POST /api/backup/aside/delete": [{"name": "nothing"}],
    "POST /api/play/new": [
        *({"settings": s} for s in ({"timer": "3"}, {"teacher": 1}, {"opponent": "cat"})),
        *({"settings": {"names": names}} for names in ("Bo", ["A", "B"])),
        {"position": typed("")},
    ],
    "POST /api/play/turn": [
        {"placements": [[6, 8, "Q"]]},
        {"placements": [[7, 7, "C"]]},
        {"kind": "swap"},
    ],
    "GET /api/play/square": [{"at": "Z99"}],
    "POST /api/puzzle/three-plays/play": [{"placements": RULE[:3]}],
    "GET /api/puzzle/three-plays/answers": [{"level": "silly"}],
    **{
        f"GET /api/puzzle/free-grid{part}": [{"date": "2027-02-30"}]
        for part in ("", "/standings", "/bot")
    },
    **each(GRIDS, [{"grid": [[2, 2, "H", 99]]}, {"grid": [HOWL[0], HOWL[0]]}]),
    "POST /api/puzzle/free-grid/hand-in": [{"grid": [[2, 2, "H", 99]]}, {"name": ""}],
}


def kind_of(answer):
    assert answer.json().keys() >= {"error", "code", "cause", "params"}, answer.request
    return answer.status_code, answer.json()["code"]


@pytest.mark.parametrize("route", MALFORMED)
def test_a_malformed_field_is_refused_by_name(api, route):
    ask = api.prepared(route)
    for name, values in MALFORMED[route].items():
        for value in values:
            answer = ask(**{name: value})
            assert answer.is_error and kind_of(answer) == (400, "refused"), (name, value)
            assert f'"{name}' in answer.json()["error"], (name, value)


@pytest.mark.parametrize("route", REFUSED)
def test_what_the_rules_forbid_is_refused(api, route):
    ask = api.prepared(route)
    for changes in REFUSED[route]:
        answer = ask(**changes)
        assert answer.is_error and kind_of(answer) == (400, "refused"), changes


@pytest.mark.parametrize(
    "route",
    ["POST /api/games", "POST /api/words/en/ban", "POST /api/play/new", "POST /api/puzzle/today"],
)
def test_a_body_must_be_an_object_that_is_sent_as_json(api, route):
    text = json.dumps(GOOD[route].fields)
    for request in (
        {"json": []},
        {"headers": {"Content-Type": "application/json"}},
        {"content": text},
        {"content": text, "headers": {"Content-Type": "application/x-www-form-urlencoded"}},
    ):
        assert kind_of(api.send(route, **request)) == (400, "refused"), request


def test_a_switch_in_the_query_is_checked_beside_a_json_body(api):
    answer = api.send("POST /api/analyze", json=READINGS, params={"common": "maybe"})
    assert kind_of(answer) == (400, "refused")


@pytest.mark.parametrize(
    "fault", [{"rack": None}, {"board": ["..."]}, {"scores": [1]}, {"passes": 9}], ids=str
)
def test_a_position_that_cannot_be(api, fault):
    assert kind_of(api.send("POST /api/read", json=POSITION | fault)) == (400, "refused")


def test_an_unknown_language_in_the_path(api):
    for route in (route for route in GOOD if "/api/words/" in route):
        good, (method, path) = GOOD[route], route.split()
        path = "/api/words/xx" + path[len("/api/words/en") :]
        in_query = method == "GET" or good.file
        request = (
            {"params": good.fields, "content": good.file} if in_query else {"json": good.fields}
        )
        code = "not_fetched" if path.endswith("/fetch") else "refused"
        assert kind_of(api.send(f"{method} {path}", **request)) == (400, code), route


@pytest.mark.parametrize("language", ["en", "da"], ids=["it has none", "no answer"])
def test_an_official_list_that_cannot_be_fetched(api, language):
    assert kind_of(api.send(f"POST /api/words/{language}/fetch")) == (400, "not_fetched")


def spoilt_screenshot(code):
    screen = Image.open(io.BytesIO(SCREENSHOT)).convert("RGB")
    (width, height), pen = screen.size, ImageDraw.Draw(screen)
    match code:
        case "no_board":
            pen.rectangle((0, 0, width, height), "gray")
        case "cut_off":
            screen = screen.crop((0, 0, width * 2 // 3, height))
        case "edge_missing":
            pen.rectangle((0, 0, width // 15, height), "black")
        case "covered":
            pen.rectangle((width // 5, height * 0.45, width * 0.8, height * 0.57), "white")
        case "too_small":
            screen = screen.reduce(5)
        case "blurred":
            screen = screen.filter(ImageFilter.GaussianBlur(width / 150))
    return saved(screen)


@pytest.mark.parametrize(
    "code", ["no_board", "cut_off", "edge_missing", "covered", "too_small", "blurred"]
)
def test_a_picture_that_cannot_be_read(api, code):
    assert kind_of(api.send("POST /api/read", content=spoilt_screenshot(code))) == (400, code)


def test_a_refusal_is_json_even_if_a_picture_was_asked_for(api):
    answer = api.send("POST /api/best", content=b"", headers={"Accept": "image/png"})
    assert kind_of(answer) == (400, "refused")


@pytest.mark.parametrize("route", ["POST /api/read", "POST /api/words/en/ban"])
def test_a_body_that_is_too_large(api, route):
    assert kind_of(api.send(route, content=b" " * 2**20)) == (413, "too_large")


@pytest.mark.parametrize("step", STEPS)
def test_a_step_needs_the_games_stage(api, step):
    ask = api.prepared(f"POST /api/play/{step}")
    assert kind_of(ask(stage=LEFT_OUT)) == (400, "refused")
    assert kind_of(ask(stage="an old one")) == (409, "stale")


def test_without_a_game_a_question_about_it_is_stale(api):
    assert kind_of(api.send("GET /api/play/square", params={"at": "H8"})) == (409, "stale")
    assert kind_of(api.send("POST /api/play/clock", json={"stage": "none"})) == (409, "stale")


def test_a_deleted_game_is_gone(api):
    api.prepared("POST /api/play/games/delete")().raise_for_status()
    assert kind_of(api.send("GET /api/play/games/file", params=OWNED_GAME)) == (409, "gone")


def test_a_game_is_analysed_only_after_its_end_and_played_only_before(api):
    resignation = api.a_game().fields | {"kind": "resign"}
    assert kind_of(api.send("GET /api/play/analysis")) == (400, "refused")
    stage = api.send("POST /api/play/turn", json=resignation).json()["stage"]
    for route in "POST /api/play/turn", "POST /api/play/hint":
        assert kind_of(api.send(route, json={"stage": stage, "kind": "pass"})) == (400, "refused")


def test_damaged_files_are_unreadable_but_a_new_game_starts(api, home):
    (home / "practice").mkdir(parents=True)
    (home / "practice" / "game.json").write_text("{", encoding="utf-8")
    assert kind_of(api.send("GET /api/play")) == (409, "unreadable")
    assert api.prepared("POST /api/play/new")().is_success


def test_a_folder_in_the_place_of_the_store_is_the_systems_fault(api, home):
    home.mkdir()
    (home / "feudbot.db").mkdir()
    assert kind_of(api.prepared("POST /api/play/new")()) == (500, "system")


@pytest.mark.parametrize(
    ("route", "status"),
    [("GET /api/nothing", 404), ("GET /static/nothing.js", 404), ("PUT /api/rules", 405)],
)
def test_what_is_not_served(api, route, status):
    assert kind_of(api.client.request(*route.split())) == (status, "not_found")


def test_an_unknown_host_name(api):
    assert kind_of(api.send("GET /api/rules", headers={"Host": "other.example"})) == (403, "host")
