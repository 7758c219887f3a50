"""The requests to record, in scenes. Each scene has a server and a data folder of its own."""

import json
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from scripts.record_release.promises import promise
from scripts.record_release.stage import ROOT, Client, Json, media_type, serving

# Lists so small that every answer follows from the rules, whatever becomes of the bundled ones.
SETTING = {
    "now": "2027-03-14T12:00:00+00:00",
    "words": {
        "da": "hus huse huset kaffe kaffer kaffes sø søer ske sker se ser er et te en havn hav "
        "cirka cikade cider karbid bad bade ride dates lineær ål ås ar ad af da de is",
        "en": "rule rules yes easy star try mast masts cat cats act exact tax at as am an ma me "
        "em ta to it is so us um my mi mo mu os es et ut ti te si sh hm st",
        "nb": "hus sjø",
        "nn": "hus sjø",
    },
}
TOKEN = "a-token-for-the-recording"
_HEADERS = ("retry-after", "www-authenticate", "set-cookie")
_SAMPLED = "expected_reply leave_value win_chance close_to_next risk landings"
_JUDGED = "best cost found_best best_share costliest study"
_STAGE = {"$last": "stage"}
_COR = "COR.1\thus\t\tsb.itk.pl.ubest\thuse\tN\nCOR.2\tÅrhus\t\tprop\tÅrhus\tN\n"


def typed(rack: str = "KAFFERS", language: str = "da", centre: str = "HUS", **fields: Any) -> Json:
    """A position with one word, which starts on H8."""
    board = ["." * 15] * 15
    board[7] = f"{'.' * 7}{centre}".ljust(15, ".")
    return {"language": language, "rack": rack, "board": board, **fields}


def two_turns() -> list[Json]:
    """HUS, my KAFFES down to its S, and their ER across from its E."""
    first = typed(scores=[0, 9], last_move={"squares": [[7, 7], [7, 8], [7, 9]]})
    board = list(first["board"])
    for row, tiles in enumerate(["K", "A", "F", "F", "ER"], 2):
        board[row] = f"{'.' * 9}{tiles}".ljust(15, ".")
    later = {"board": board, "rack": "RETSØAD", "scores": [19, 11]}
    return [first, first | later | {"last_move": {"squares": [[6, 10]]}}]


def _ask(line: str, body: Any = None, **more: Any) -> Json:
    """`loose` and `names` say how little of the answer is promised. The rest is the request."""
    method, url = line.split()
    return {"method": method, "url": url} | ({} if body is None else {"json": body}) | more


def _bad_bodies(line: str, good: Json) -> Iterator[Json]:
    as_json = {"Content-Type": "application/json"}
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    yield _ask(line, text='{"', headers=as_json)
    yield _ask(line, [])
    yield _ask(line, headers=as_json)
    yield _ask(line, text=json.dumps(good))
    yield _ask(line, text=json.dumps(good), headers=form)


def _reading() -> Iterator[Json]:
    read = "POST /api/read"
    danish = json.loads((ROOT / "fixtures" / "danish.json").read_text(encoding="utf-8"))
    yield _ask("GET /api/rules")
    yield _ask(read, picture="whole")
    yield _ask(read, danish)
    yield _ask(read, text=json.dumps(typed(passes=1, colour="red")))
    yield _ask(read, {key: value for key, value in typed("ÆØÅ").items() if key != "language"})
    yield _ask(f"{read}?language=EN&rack=ab_&fix=A1%3DZ&fix=B1%3DZ&scores=1-2&passes=2", typed())
    yield _ask(f"{read}?passes=1.0&colour=red", typed())
    for name in "grey", "cropped", "rimless", "covered", "tiny", "blurred", "damaged":
        yield _ask(read, picture=name)
    for query in "language=xx", "rack=ABCDEFGH", "fix=Z99", "scores=many":
        yield _ask(f"{read}?{query}", typed())
    for query in "passes=3", "passes=-1", "passes=one":
        yield _ask(f"{read}?{query}", typed(), names="passes")
    for fault in {"rack": None}, {"rack": "Q"}, {"board": ["..."]}, {"scores": [1]}, {"passes": 9}:
        yield _ask(read, typed() | fault)
    yield _ask(read)
    yield _ask(read, text='{"board": ')
    yield _ask(read, text="x", headers={"Content-Type": "multipart/form-data; boundary=x"})
    yield _ask(read, text=" ", repeat=2**20 + 1)
    yield _ask(read, typed(), held=8)


def _advice() -> Iterator[Json]:
    best, greedy = "POST /api/best", "POST /api/best?strategy=greedy&n=10"
    yield _ask(f"{greedy}&k=3", picture="whole", loose=_SAMPLED)
    yield _ask(f"{greedy}&k=1&without=kaffes&without=KAFFE&seed=-3", typed(), loose=_SAMPLED)
    yield _ask(f"{best}?strategy=GREEDY&k=1.0&n=%2B5&common=no&shade=0", typed(), loose=_SAMPLED)
    for truth in "yes", "on", "1", "True":
        yield _ask(f"{greedy}&k=1&common={truth}", typed(), loose=".")
    chosen = "candidates best_sure warnings"
    for query in "n=10&seconds=0.1", "strategy=reply&n=10", "strategy=equity&n=10&seconds=1e1":
        yield _ask(f"{best}?{query}", typed(scores=[10, 20]), loose=chosen)
    yield _ask(best, _endgame(), loose=f"{chosen} line")
    for accept in "image/png", "application/json;q=0.5, image/*":
        yield _ask(f"{greedy}&shade=true", typed(), headers={"Accept": accept})
    yield _ask(best, picture="grey", headers={"Accept": "image/png"})
    yield _ask(f"{best}?strategy=psychic", typed(), names="psychic")  # it lists the strategies
    yield _ask(greedy, typed(""))
    for query in ("k=0", "k=51", "k=1.5", "n=0", "n=2001", "seed=x", "common=maybe", "shade=2"):
        yield _ask(f"{best}?{query}", typed(), names=query.partition("=")[0])
    for seconds in "0", "31", "nan", "soon":
        yield _ask(f"{best}?seconds={seconds}", typed(), names="seconds")


def _endgame() -> Json:
    """All tiles but the two racks lie in the middle rows, and make no words."""
    from feudbot.rules import TileSet

    tiles = "".join(tile * count for tile, count in TileSet.of("en").bag().items())
    for tile in "CATSEXA" + "MUSTORY":
        tiles = tiles.replace(tile, "", 1)
    squares = ("." * 75 + tiles.replace("?", "e")).ljust(225, ".")
    board = [squares[at : at + 15] for at in range(0, 225, 15)]
    return {"language": "en", "rack": "CATSEXA", "board": board, "scores": [300, 290]}


def _games() -> Iterator[Json]:
    first, second = two_turns()
    doubt = {"kind": "letter", "message": "Look at I8.", "square": [7, 8], "read": "U"}
    lenient = doubt | {"square": ["7", 8.0], "rack_slot": "3", "at": "I8", "alternatives": ["V"]}
    readings = [
        {"file": "b.png", "position": second, "doubts": [doubt, {"kind": "new", "message": "Hm."}]},
        {"file": "a.png", "position": first, "doubts": [lenient], "language_guessed": "no"},
        {"file": "twin.png", "position": first, "id": 7, "notes": ["unasked"]},
    ]
    other = {"file": "c.png", "position": typed("RULES", "en", "MAST")}
    yield _ask("POST /api/games", {"readings": [*readings, other], "colour": "red"})
    yield _ask("POST /api/analyze", {"readings": readings}, loose=_JUDGED)
    yield _ask("POST /api/analyze?common=yes", {"readings": [other]}, loose="games")
    yield _ask("POST /api/analyze?common=maybe", {"readings": [other]}, names="common")
    for line in "POST /api/games", "POST /api/analyze":
        yield _ask(line, {}, names="readings")
        for wrong in [], "a.png", [3]:
            yield _ask(line, {"readings": wrong}, names="readings")
        yield _ask(line, {"readings": [{"file": "", "position": {}}] * 101}, names="readings")
        yield _ask(line, {"readings": [{"position": first}]}, names="file")
        yield _ask(line, {"readings": [other | {"file": "x" * 256}]}, names="file")
        yield _ask(line, {"readings": [other | {"position": []}]}, names="position")
        astray = other | {"doubts": [doubt | {"square": [99, 0]}]}
        yield _ask(line, {"readings": [astray]}, names="square")
        yield _ask(line, {"readings": [other | {"position": typed(language="xx")}]})
    yield from _bad_bodies("POST /api/games", {"readings": [other]})


def _words() -> Iterator[Json]:
    yield _ask("POST /api/words/da/ban", {"words": ["hus", "Søer"], "colour": "red"})
    yield _ask("POST /api/words/DA/allow", {"words": ["blåbær"]})
    yield _ask("GET /api/words/da")
    yield _ask("POST /api/words/da/undo", {"words": ["hus", "havn"]})
    yield _ask("POST /api/words/da/ban", {"words": []})
    yield _ask("GET /api/words/sv", loose="source size experimental")
    yield _ask("GET /api/words/xx")
    for verb in "ban", "allow", "undo":
        line = f"POST /api/words/da/{verb}"
        yield _ask(f"POST /api/words/xx/{verb}", {"words": ["hus"]})
        yield _ask(line, {"words": ["h2o"]})
        for body in {}, {"words": "hus"}, {"words": [3]}, {"words": None}:
            yield _ask(line, body, names="words")
    yield _ask("POST /api/words/da/ban", {"words": [""] * 1001}, names="words")
    yield from _bad_bodies("POST /api/words/da/ban", {"words": ["hus"]})
    yield _ask("POST /api/words/da/ban", text=" ", repeat=2**20 + 1)
    yield _ask("POST /api/words/da/dismiss")
    yield _ask("POST /api/words/xx/dismiss")
    yield _ask("POST /api/best?strategy=greedy&k=1&n=10", typed(), loose=_SAMPLED)
    yield _ask("POST /api/words/en/fetch", names="English")
    yield _ask("POST /api/words/da/fetch")
    yield _ask("POST /api/words/da/fetch", download="<html>")
    yield _ask("POST /api/words/da/fetch", download=_COR)
    yield _ask("GET /api/words/da")


def _step(route: str, loose: str = "stage", names: str = "", **fields: Any) -> Json:
    return _ask(f"POST /api/play/{route}", {"stage": _STAGE} | fields, loose=loose, names=names)


def _two_players() -> Iterator[Json]:
    new = "POST /api/play/new"
    settings = {"opponent": "person", "names": ["Åse", "Bo"], "teacher": False, "timer": 60}
    cat = [[6, 8, "C"], [8, 8, "T"]]
    yield _ask("GET /api/play")
    yield _ask("GET /api/play/options", loose="choices")
    yield _ask("GET /api/play/square?at=H8")
    yield _ask("POST /api/play/clock", {"stage": "none"})
    yield _ask(new, {}, loose=".")
    small = {"language": "en", "board": "small", "rules": "classic", "tempo": 1}
    yield _ask(new, {"settings": settings | small, "seed": "3", "colour": "red"}, loose="stage")
    start = {"settings": settings | {"flexible": True}, "position": typed("CEQTXA?", "en", "MAST")}
    yield _ask(new, start | {"seed": 3.0}, loose="stage")
    yield _step("preview", placements=cat)
    yield _step("preview", placements=[["6", 8.0, "c"], [8, 8, "Q"]], colour="red")
    yield _step("preview", placements=[[0, 0, "C"]])
    yield _step("preview")
    yield _step("turn", kind="play", placements=[[6, 8, "Q"]])
    yield _step("turn", kind="play", placements=[[7, 7, "C"]])
    yield _step("turn", kind="swap")
    yield _step("turn", kind="swap", tiles=["Z"])
    yield _step("allow", words=["h2o"])
    yield _step("strike", word="MAST")
    yield _step("allow", words=["qa"])
    yield _step("clock", seconds="61.5")
    yield _step("turn", kind="play", placements=cat, seconds=62)
    yield _ask("GET /api/play/square?at=i8", loose="text url")
    yield _step("turn", kind="pass")
    yield _step("turn", kind="swap", tiles=["Q"])
    yield _ask("GET /api/play", loose="stage")
    yield _ask("GET /api/play/analysis")
    yield _step("turn", kind="resign")
    yield _step("turn", kind="pass")
    yield _step("hint")
    yield _ask("GET /api/play/analysis?player=0", loose=_JUDGED)
    whole = {"settings": settings | {"language": "en"}, "seed": 1}
    yield _ask(new, whole, loose="stage")
    yield _step("turn", kind="resign")
    yield _ask("GET /api/play/statistics")
    yield _ask("DELETE /api/play/statistics")


def _computer() -> Iterator[Json]:
    settings = {"opponent": "skilled", "flexible": True, "hints": 1, "hint_style": "word"}
    start = {"settings": settings, "position": typed("CEQTXA?", "en", "MAST"), "seed": 3}
    yield _ask("POST /api/play/new", start, loose="stage")
    yield _step("turn", kind="play", placements=[[6, 8, "C"], [8, 8, "T"]])
    yield _step("turn", kind="pass")
    yield _step("reply", loose=".")
    yield _step("strike", loose=".", word={"$last": "strikable.0"})
    yield _step("reply", loose=".")
    yield _step("hint", loose=".")


def _bad_practice() -> Iterator[Json]:
    new = "POST /api/play/new"
    yield _ask(new, {"settings": {"language": "en", "opponent": "person"}, "seed": 1}, loose=".")
    yield _step("allow", words=["qa"])
    for settings in {"timer": "3"}, {"teacher": 1}, {"names": "Bo"}, {"names": ["A", "B"]}:
        yield _ask(new, {"settings": settings})
    yield _ask(new, {"settings": {"opponent": "cat"}}, names="opponent")  # it lists the levels
    yield _ask(new, {"position": typed("")})
    for field, value in ("seed", "x"), ("seed", 1.5), ("settings", []), ("position", "H8"):
        yield _ask(new, {field: value}, names=field)
    yield from _bad_bodies("POST /api/play/clock", {"stage": "old"})
    needed: Json = {"kind": "pass", "words": ["qa"], "word": "qa"}
    for route in "preview", "turn", "reply", "hint", "clock", "allow", "strike":
        yield _step(route, stage="old", **needed)
        yield _ask(f"POST /api/play/{route}", needed, names="stage")
    faults: list[tuple[str, str, Any]] = [
        ("clock", "stage", 3),
        ("clock", "stage", "x" * 41),
        ("clock", "seconds", -1),
        ("clock", "seconds", "inf"),
        ("clock", "seconds", None),
        ("preview", "placements", [[7, 7]]),
        ("preview", "placements", [[7.5, 7, "A"]]),
        ("preview", "placements", [[7, 7, "A"]] * 8),
        ("turn", "kind", "cheat"),
        ("turn", "tiles", "AB"),
        ("allow", "words", []),
        ("strike", "word", ["qa"]),
    ]
    for route, field, value in faults:
        yield _step(route, names=field, **needed | {field: value})
    for route, field in ("turn", "kind"), ("allow", "words"), ("strike", "word"):
        yield _step(route, names=field)
    yield _ask("GET /api/play/square", names="at")
    yield _ask("GET /api/play/square?at=Z99")
    yield _ask("GET /api/play/analysis?player=2", names="player")
    damaged = {"practice/game.json": "{", "practice/statistics.json": "{"}
    yield _ask("GET /api/play", files=damaged, names="game.json")
    yield _ask("GET /api/play/statistics", names="statistics.json")
    yield _ask(new, {"seed": 1}, loose=".")


def _three_plays() -> Iterator[Json]:
    today, game = "POST /api/puzzle/today", "POST /api/puzzle/three-plays"
    answers = "GET /api/puzzle/three-plays/answers"
    rule = [[3, 3 + at, tile] for at, tile in enumerate("RULE")]
    yield _ask(today, {})
    yield _ask(game, {})
    yield _ask(game, {"date": "2027-03-13", "language": "da", "level": "hard", "colour": "red"})
    yield _ask(f"{game}/preview", {"placements": [["3", 3.0, "R"], *rule[1:]]})
    yield _ask(f"{game}/preview", {"placements": rule[:2]})
    yield _ask(f"{game}/play", {"placements": rule})
    yield _ask(f"{game}/play", {"turns": [rule, []], "placements": []})
    yield _ask(f"{game}/hint", {"turns": [rule]})
    yield _ask(f"{answers}?date=2027-03-14&level=easy&colour=red", loose=".best.moves .best.board")
    yield _ask(today, {"date": " 2027-3-1", "language": "DA"})
    yield _ask(today, {"date": None, "language": None})
    yield _ask(today, {"language": "en"})
    yield _ask(today, {"date": "tomorrow"})
    yield _ask(today, {"language": "xx"})
    yield _ask(today, {"date": 20270314}, names="date")
    yield from _bad_bodies(today, {})
    yield _ask(game, {"level": "silly"})
    yield _ask(game, {"level": None}, names="level")
    yield _ask(game, {"turns": [[[0, 0, "Q"]]]})
    yield _ask(game, {"turns": [[]] * 4}, names="turns")
    yield _ask(f"{game}/preview", {}, names="placements")
    yield _ask(f"{game}/play", {"placements": rule * 2}, names="placements")
    yield _ask(f"{game}/play", {"placements": rule[:3]})
    yield _ask(f"{game}/hint", {"turns": [[]] * 3})
    yield _ask(f"{answers}?level=silly")


def _free_grid() -> Iterator[Json]:
    get, post = "GET /api/puzzle/free-grid", "POST /api/puzzle/free-grid"
    havn = [[2, 2, "H", 3], [2, 3, "A", 7], [2, 4, "V", 2], [2, 5, "N", 6]]
    grid = {"language": "da", "grid": havn}
    yesterday = {"format": 1, "top": [{"name": "Bo", "grid": []}]}
    yield _ask(get)
    yield _ask(f"{get}?language=da&date=2027-03-14&colour=red")
    yield _ask(f"{post}/score", grid | {"grid": [["2", 2.0, "H", "3"], *havn[1:], [3, 3, "e", 7]]})
    for tiles in havn, [], [*havn[:2], [8, 8, "V", 2], [0, 0, "?", 7]]:
        yield _ask(f"{post}/check", grid | {"grid": tiles})
    for name in " Åse ", "åse":
        yield _ask(f"{post}/hand-in", grid | {"name": name})
    files = {"puzzles/top-five/2027-03-13-da.json": json.dumps(yesterday)}
    yield _ask(f"{get}/standings?language=da", files=files)
    yield _ask(f"{get}/bot?language=da", loose=".")
    for route in "", "/standings", "/bot":
        yield _ask(f"{get}{route}?date=2027-02-30")
    for route in "score", "check", "hand-in":
        yield _ask(f"{post}/{route}", {"name": "Bo"}, names="grid")
        yield _ask(f"{post}/{route}", {"name": "Bo", "grid": [[2, 2, "H"]]}, names="grid")
        yield _ask(f"{post}/{route}", grid | {"name": "Bo", "grid": [[2, 2, "H", 99]]})
    yield _ask(f"{post}/score", grid | {"grid": [havn[0], havn[0]]})
    yield _ask(f"{post}/hand-in", grid, names="name")
    yield _ask(f"{post}/hand-in", grid | {"name": ""})
    yield _ask(f"{post}/hand-in", grid | {"name": "Bo", "grid": havn[:2]})


def _guards() -> Iterator[Json]:
    line = "GET /api/play/statistics"
    for page in "/", "/play", "/puzzles":
        yield _ask(f"GET {page}")
    yield _ask(line, headers={"Host": "localhost", "Origin": "http://localhost"})
    yield _ask(line, headers={"Host": "elsewhere.example"})
    yield _ask("GET /", headers={"Host": "elsewhere.example", "Accept": "text/html"})
    yield _ask(line, headers={"Sec-Fetch-Site": "cross-site"})
    yield _ask("GET /", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    yield _ask("DELETE /api/play/statistics", headers={"Origin": "http://elsewhere.example"})
    for wrong in "GET /api/nothing", "GET /static/nothing.js", "GET /api/best", "PUT /api/rules":
        yield _ask(wrong)
    in_the_way = {"practice": "a file, where a folder should be"}
    yield _ask("POST /api/play/new", {}, files=in_the_way, loose="error")


def _token(routes: list[str]) -> Iterator[Json]:
    line = "GET /api/play/statistics"
    yield _ask(f"{line}?token={TOKEN}")
    yield _ask(line, headers={"Authorization": f"Bearer {TOKEN}"})
    yield _ask(line, headers={"Cookie": f"feudbot_token={TOKEN}"})
    yield _ask(f"{line}?token=an-old-one")
    yield _ask("GET /", headers={"Accept": "text/html"})
    for route in routes:
        yield _ask(re.sub(r"\{\w+\}", "en", route))


def record() -> Json:
    with tempfile.TemporaryDirectory() as home, serving(Path(home), SETTING) as address:
        paths = Client(address, Path(home)).send(_ask("GET /openapi.json")).json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    scripts: dict[str, Callable[[], Iterator[Json]]] = {
        "reading": _reading,
        "advice": _advice,
        "games": _games,
        "words": _words,
        "two players": _two_players,
        "the computer": _computer,
        "bad practice": _bad_practice,
        "three plays": _three_plays,
        "free grid": _free_grid,
        "guards": _guards,
    }
    scenes = {name: _scene(script()) for name, script in scripts.items()}
    scenes["token"] = _scene(_token(routes), TOKEN)
    return SETTING | {"routes": routes, "scenes": scenes}


def _scene(requests: Iterator[Json], token: str | None = None) -> Json:
    with tempfile.TemporaryDirectory() as home, serving(Path(home), SETTING, token) as address:
        client = Client(address, Path(home))
        return {"token": token, "exchanges": [_exchange(client, request) for request in requests]}


def _exchange(client: Client, request: Json) -> Json:
    loose, names = request.pop("loose", "").split(), request.pop("names", "")
    answer = client.send(request)
    promised: Json = {"status": answer.status_code, "type": media_type(answer)}
    if headers := {name: answer.headers[name] for name in _HEADERS if name in answer.headers}:
        promised["headers"] = headers
    if promised["type"] == "application/json":
        promised["json"] = promise(answer.json(), loose)
    if names:
        assert names in answer.json().get("error", ""), (request, answer.text)
        promised["json"]["error"] = {"$names": names}
    return {"request": request, "answer": promised}
