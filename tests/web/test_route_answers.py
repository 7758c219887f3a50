"""Every route answers a good request with the keys that the docs give. Keys may be added."""

from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from feudbot.rules import TileSet
from feudbot.words import fetching
from tests.web.examples import SCREENSHOT, played
from tests.web.routes import GOOD, HOWL, NEW_GAME, POSITION, QUICK, RULE, template_of

NOTE = "message code params"
MOVE = "kind word words score square at direction placements tiles"
CANDIDATE = f"""{MOVE} value parts shown_parts noise final_lead expected_reply kept leave_value
    win_chance close_to_next instead_of unsure risk landings directions reasons comparison
    warnings gist"""
READING = """position doubts notes coded_notes language_guessed unplayed pending unseen in_bag
    tiles_left my_turn seen_words game_over notice"""
ADVICE = f"""{READING} strategy candidates best_sure yours best_swap top_scorer best_swap_note
    holdings holdings_note order ordered_by endgame warnings unknown_words unknown_words_note
    proven_words proven_words_note hint game safest safest_note hints"""
ANALYSIS = {
    "": "strategy games duplicates errors totals",
    "games.0": """name language files position scores turns gaps result costliest judged found_best
        incidents headline
        best_share mistakes cost missed curve swing ledger leftovers doubts notes coded_notes study
        figures curve_lines key""",
}
MY_TURN = f"""{MOVE} player position scores file unknown_words title verdict cost_text reasons
    warnings shown best played behind mistake found_best cost luck top best_score missed
    grade grade_text"""
REVIEW = "id longest_word coached portrait positions waiting waiting_turns newly_judged"
FILED_GAME = "id name language dictionary scores positions over result changed latest"
WHOLE_GAME = {"game": FILED_GAME, "positions.0": "id file rack scores tiles"}
ENTRY = f"""{READING} id game dictionary most_passes own_last_move history saved problem draft
    portrait latest coached saw_answer"""
WORD_LIST = """language source size experimental can_fetch offer imported dictionary dictionaries
    allowed banned"""
IMPORT = "language source kept unsure dropped warnings notes imported"
FOUND = "word laid score sure"
GAME = """id name position players viewer to_move in_bag unseen passes_left seconds can_swap
    can_hint gives_cards reply_due warning result turns hint lesson allowed struck allowable
    strikable vocabulary ending winner seed settings colours trial stage"""
DEAL = "date language level tiles par computer_score bonuses points"
THREE_PLAYS = f"{DEAL} score moves board rack turns"
GRID = "score bonus size grid words"

# For each route, the keys of its answer, or those of each part by its path.
KEYS = {
    "POST /api/read": {"": READING, "position": "language rack board scores"},
    "POST /api/best": {
        "": ADVICE,
        "candidates.0": CANDIDATE,
        "candidates.0.parts": "points kept reply later",
        "candidates.0.gist": NOTE,
        "ordered_by": NOTE,
    },
    "POST /api/moves": {"": "total", "moves.0": f"{MOVE} unsure kept directions"},
    "POST /api/threats": {
        "": "square at share points is_threat after words summary block block_notes",
        "words.0": f"{MOVE} unsure",
        "summary": NOTE,
    },
    "POST /api/recheck": READING,
    "POST /api/typed": "tiles placements",
    "GET /api/games": {"": "problems", "games.0": FILED_GAME},
    "GET /api/games/one": WHOLE_GAME | {"": "portrait"},
    "GET /api/games/rows": {
        "": "total problems",
        "games.0": f"{FILED_GAME} turn old board bonuses portrait",
    },
    "GET /api/games/chance": "chance",
    **{f"POST /api/games/{step}": WHOLE_GAME for step in ("set", "join", "move", "rack")},
    **{f"POST /api/games/{step}": ENTRY for step in ("add", "start", "position", "correct")},
    "POST /api/games/sample": "picture name zip",
    "POST /api/games/advised": "kind word placements tiles",
    "POST /api/games/tried": "kind word placements tiles",
    "POST /api/games/hinted": "id",
    "POST /api/games/last-move": "last_move",
    "POST /api/games/review": f"{ANALYSIS['games.0']} {REVIEW}",
    "POST /api/games/delete": "id deleted",
    "POST /api/games/undelete": {"games.0": FILED_GAME},
    "POST /api/analyze": ANALYSIS
    | {"games.0.study": "words unknown_words unseen dangers advice lines board_lines"},
    "POST /api/games": {"games.0": "files"},
    "POST /api/train/today": {
        "": "language left minutes done right cards waiting summary",
        "due.0": "id kind language new question origin position pattern rack"
        " in_bag can_swap unseen",
    },
    "POST /api/train/prepare": "waiting",
    "POST /api/train/preview": "score",
    "POST /api/train/answer": """id kind correct verdict mistake_kind mistake_name best played yours
        behind word letters lesson meanings next next_text""",
    "GET /api/train/cards": "count in_progress",
    "GET /api/progress": """games turns cost_per_turn margin headline weeks trend trend_text kinds
        work_on work_on_text sevens opponents waiting""",
    "POST /api/progress/prepare": "waiting judged",
    "GET /api/rules": {
        "": "languages bonuses rack_size pass_limit dictionaries last_language",
        "languages.da": "name alphabet vowels points counts",
    },
    "GET /api/words": {"languages.0": "language allowed banned problem"},
    "GET /api/words/en": WORD_LIST,
    "GET /api/words/en/check": {
        "": "word valid sure common reason playable own text url grammar forms",
        "forms.0": "lemma word_class inflection",
    },
    "GET /api/words/en/find": {"": "rack total found", "found.0": FOUND},
    "GET /api/words/en/short": {"groups.0.0": FOUND},
    "POST /api/words/en/ban": "words",
    "POST /api/words/en/allow": "words",
    "POST /api/words/en/undo": "words",
    "POST /api/words/en/use": WORD_LIST,
    "POST /api/words/en/import": {"": IMPORT, "warnings.0": NOTE},
    "POST /api/words/en/reset": "changed",
    "POST /api/words/da/fetch": IMPORT,
    "POST /api/words/da/dismiss": "",
    "POST /api/backup/save": {
        "": "name content warnings",
        "content": "kind format saved documents files browser",
    },
    "POST /api/backup/restore": "added warnings browser",
    "POST /api/backup/take-in": "taken warnings",
    "POST /api/backup/recover": "warnings",
    "POST /api/transfer/offer": "code minutes",
    "POST /api/transfer/accept": "added warnings",
    "GET /api/backup/aside": {"things.0": "name about"},
    "POST /api/backup/aside/use": {"things.0": "name about"},
    "POST /api/backup/aside/delete": "things",
    "GET /api/play": {
        "game": GAME,
        "game.players.0": "name role computer score leftovers hints_left rack",
    },
    "GET /api/play/options": "choices defaults",
    "POST /api/play/new": f"{GAME} replaced",
    "POST /api/play/preview": {"": "move unknown problem", "move": MOVE},
    "POST /api/play/turn": {"": GAME, "turns.0": "player kind points move swapped misspelt"},
    "POST /api/play/reply": {"": GAME, "turns.1": "move sentence"},
    "POST /api/play/hint": {"": GAME, "hint": "kind squares cost move sentence why"},
    "POST /api/play/clock": GAME,
    "POST /api/play/allow": GAME,
    "POST /api/play/strike": GAME,
    "GET /api/play/square": "at bonus tiles words",
    "GET /api/play/analysis": ANALYSIS | {"games.0.turns.0": MY_TURN},
    "GET /api/play/statistics": "players",
    "DELETE /api/play/statistics": "players",
    "GET /api/play/games": {"games.0": "id name language saved players moves over replaced"},
    "POST /api/play/games/rename": GAME,
    "POST /api/play/games/delete": "games",
    "GET /api/play/games/file": "name content",
    "POST /api/play/games/open": GAME,
    "POST /api/puzzle/today": "date language today seconds_left",
    "POST /api/puzzle/three-plays": THREE_PLAYS,
    "POST /api/puzzle/three-plays/preview": {"": "move reason", "move": MOVE},
    "POST /api/puzzle/three-plays/play": {"": THREE_PLAYS, "moves.0": MOVE},
    "POST /api/puzzle/three-plays/hint": MOVE,
    "GET /api/puzzle/three-plays/answers": {
        "computer": "score moves board",
        "best": "score moves board proven",
    },
    "GET /api/puzzle/archive": {"": "current longest", "played.0": "date language result score"},
    "GET /api/puzzle/free-grid": "date language tiles grid best",
    "POST /api/puzzle/free-grid/keep": GRID,
    "POST /api/puzzle/free-grid/score": {"": GRID, "words.0": "word squares sum factor score"},
    "POST /api/puzzle/free-grid/check": "faults",
    "POST /api/puzzle/free-grid/hand-in": f"{GRID} outcome rank",
    "GET /api/puzzle/free-grid/standings": "top winners problems",
    "GET /api/puzzle/free-grid/bot": GRID,
}


class OfficialList(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"COR.1\thus\t\tsb.itk.pl.ubest\thuse\tN\n")


@pytest.fixture
def official_list(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), OfficialList) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(fetching, "COR_URL", f"http://127.0.0.1:{site.server_port}")
        yield
        site.shutdown()


def assert_keys(answer, keys):
    assert answer.status_code == 200, answer.text
    for path, names in ({"": keys} if isinstance(keys, str) else keys).items():
        part = answer.json()
        for step in filter(None, path.split(".")):
            part = part[int(step) if step.isdigit() else step]
        assert not set(names.split()) - part.keys(), path


def test_no_route_is_missing_from_the_tables(api):
    paths = api.schema["paths"]
    served = {(method.upper(), path) for path in paths for method in paths[path]}
    assert {(method, template_of(path)) for method, path in map(str.split, GOOD)} == served
    assert KEYS.keys() == GOOD.keys()


@pytest.mark.parametrize("route", GOOD)
def test_a_good_request_gets_its_keys_and_an_unknown_field_is_ignored(api, route, request):
    if route.endswith("/fetch"):
        request.getfixturevalue("official_list")
    assert_keys(api.prepared(route)(colour="red"), KEYS[route])


def test_a_screenshots_advice_with_a_rated_move_and_a_doubt(api):
    query = QUICK | {"strategy": "reply", "move": "pass", "fix": "A1=Z"}
    assert_keys(
        api.send("POST /api/best", content=SCREENSHOT, params=query),
        {
            "doubts.0": f"{NOTE} kind square at rack_slot read alternatives",
            "coded_notes.0": NOTE,
            "yours.0": f"{CANDIDATE} behind unlisted verdict spoiler_free_verdict",
        },
    )


def test_an_endgame(api):
    api.few_words()
    squares = "".join(TileSet.of("en").bag().elements())
    for tile in "CATSEXA" + "MUSTORY":
        squares = squares.replace(tile, "", 1)
    squares = ("." * 75 + squares.replace("?", "e")).ljust(225, ".")
    board = [squares[at : at + 15] for at in range(0, 225, 15)]
    answer = api.send("POST /api/best", json=POSITION | {"board": board, "rack": "CATSEXA"})
    keys = "spread exact decided line opponent_rack final_scores unsure opening turns outcome"
    assert_keys(answer, {"endgame": keys})


def test_an_analysis_with_a_twin_a_gap_and_doubts_that_a_client_kept(api):
    doubts = [
        {"kind": "letter", "message": "Look at I8.", "square": ["7", 8.0], "read": "U"},
        {"kind": "of a later release", "message": "Hm.", "rack_slot": "3"},
    ]
    readings = [
        {"file": name, "position": played(1)[turn][0].to_dict(), "doubts": doubts}
        for name, turn in {"a": 0, "twin": 0, "b": 2, "c": 10}.items()
    ]
    assert_keys(
        api.send("POST /api/analyze", json={"readings": readings}),
        {
            "duplicates.0": "file same_as",
            "games.0.turns.0": MY_TURN,
            "games.0.gaps.0": "after_turn placements scores last_move text",
            "games.0.doubts.0": f"{NOTE} file kind square",
            "games.0.curve.0": "after_turn step chance joined",
        },
    )


def test_a_lesson(api):
    api.few_words()
    start = NEW_GAME | {"settings": NEW_GAME["settings"] | {"teacher": True}}
    game = api.send("POST /api/play/new", json=start).json()
    turn = {"stage": game["stage"], "kind": "play", "placements": [[8, 8, "T"]]}
    game = api.send("POST /api/play/turn", json=turn).json()
    keys = "player verdict position played best kept cost parts gain reasons sentence why"
    assert_keys(api.send("POST /api/play/reply", json={"stage": game["stage"]}), {"lesson": keys})


@pytest.mark.parametrize(
    ("route", "plain", "loose"),
    [
        ("POST /api/read", {"passes": 1, "language": "en"}, {"passes": "1.0", "language": "EN"}),
        ("POST /api/best", {"k": 1, "n": 5}, {"k": "1.0", "n": "5", "strategy": "GREEDY"}),
        ("POST /api/best", {"seconds": 10, "seed": -3}, {"seconds": "1e1", "seed": "-3.0"}),
        *(("POST /api/best", {"common": True}, {"common": x}) for x in (1, "True")),
        *(("POST /api/best", {}, {"common": x}) for x in (0, "false")),
        ("POST /api/play/preview", {}, {"placements": [["6", 8.0, "C"], [8, 8, "T"]]}),
        ("POST /api/play/preview", {}, {"seconds": "1.5"}),
        ("GET /api/play/square", {}, {"at": "i8"}),
        ("GET /api/puzzle/free-grid", {}, {"date": " 2027-3-14", "language": "EN"}),
        ("POST /api/puzzle/today", {}, {"date": None, "language": None}),
        ("POST /api/puzzle/three-plays/preview", {}, {"placements": [["3", 3.0, "R"], *RULE[1:]]}),
        ("POST /api/puzzle/free-grid/score", {}, {"grid": [["0", 0.0, "H", "7"], *HOWL[1:]]}),
    ],
    ids=str,
)
def test_a_value_may_be_written_loosely(api, route, plain, loose):
    ask = api.prepared(route)
    assert ask(**plain).raise_for_status().json() == ask(**loose).json()


@pytest.mark.parametrize("seed", ["3", 3.0])
def test_a_seed_may_be_written_loosely(api, seed):
    assert api.prepared("POST /api/play/new")(seed=seed).json()["seed"] == 3


def test_a_word_lists_language_may_be_in_capitals_and_its_words_none(api):
    assert api.send("POST /api/words/DA/allow", json={"words": ["øl"]}).json() == {"words": ["ØL"]}
    assert api.send("POST /api/words/da/ban", json={"words": []}).json() == {"words": []}
