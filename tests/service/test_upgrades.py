"""What releases a3ab24f and 09efedb stored is taken in once, and whole."""

import json
from pathlib import Path

import pytest

from feudbot import FeudbotError, paths
from feudbot.service import settings, transfers, upgrades
from feudbot.service.owners import PHONE
from feudbot.service.practice import games, saving
from feudbot.store import Documents
from scripts.record_release.stage import RECORDINGS, write
from tests.cli.running import FIXTURES, run
from tests.puzzles.examples import DAY, set_clock
from tests.service.test_backup import HOWL, RULE, entries, restore, saved
from tests.stored import BO, IDA, ask, copy_home, current_game, files_in, opened_game, rows
from tests.web.examples import played, typed

GAME = json.loads((FIXTURES / "practice.json").read_bytes())
RESULT = {"name": "", "role": "you", "won": False, "score": 7, "best_word": "AT", "best_score": 2}
PLAYS, HINTS, PAR = (f"puzzle.{part}.{DAY}.en.easy" for part in ("three-plays", "hints", "par"))
GRID, BEST = (f"puzzle.{part}.{DAY}.en" for part in ("free-grid", "best"))


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    set_clock(monkeypatch)


def kept_game(name, owner, turns):
    about = {"owner": owner, "saved": 1_000_000 + turns, "scores": [0, 0], "moves": 0}
    return GAME | {"name": name, "turns": GAME["turns"][:turns], "hint": None, "kept": about}


def write_old_home(home):
    files = {
        "settings.json": {"language": "en", "languages": ["da", "en"]},
        "games/names.json": {"games": [{"name": "Mor", "position": typed()}]},
        "practice/game.json": GAME,
        "practice/game-aside-0123456789ab.json": GAME | {"id": "33333333"},
        "practice/games/11111111.json": kept_game("Replaced", "", 1),
        f"practice/games/{GAME['id']}.json": kept_game("Adopted", IDA, 2),
        "practice/statistics.json": {
            "games": {"1": [RESULT] * 2, "2": [RESULT | {"owner": BO, "name": "Bo"}] * 2}
        },
    }
    write(home, {name: json.dumps({"format": 1} | content) for name, content in files.items()})
    copy_home(FIXTURES / "puzzles", home / "puzzles")


def listed(owner=None):
    return [game["name"] for game in ask("GET /api/play/games", owner=owner)["games"]]


def test_each_file_goes_to_its_owner_and_is_then_moved_away_unchanged(home):
    write_old_home(home)
    old = files_in(home)
    assert current_game() == opened_game(GAME)
    assert (sorted(listed()), listed(IDA)) == (["", "Game 2", "Replaced"], ["Adopted"])
    assert [g.saved for g in games.everyones().games][1:] == [1_000_002, 1_000_001]
    assert [r["name"] for r in ask("GET /api/play/statistics", owner=BO)["players"]] == ["Bo"]
    assert len(ask("GET /api/play/statistics")["players"]) == 2
    assert (settings.used_languages(), ask("GET /api/games")["games"][0]["name"]) == (
        ["en", "da"],
        "Mor",
    )
    for puzzle, score in ("three-plays", 28), ("free-grid", 72):
        [played] = ask("GET /api/puzzle/archive", puzzle=puzzle)["played"]
        assert (played["language"], played["score"]) == ("da", score)
    top = ask("GET /api/puzzle/free-grid/standings", language="da")["top"]
    assert top == [{"name": "Åse", "score": 72}]
    assert files_in(home) == {f"{upgrades.ARCHIVE}/{name}": data for name, data in old.items()}


@pytest.mark.parametrize(
    ("earlier", "used"), [(["da", "en"], ["en", "da"]), (7, ["en"]), ([[], "xx"], ["en"])]
)
def test_the_last_language_leads_whatever_the_list_of_earlier_ones_holds(home, earlier, used):
    write(
        home, {"settings.json": json.dumps({"format": 1, "language": "en", "languages": earlier})}
    )
    assert settings.used_languages() == used


def test_a_game_that_is_deleted_afterwards_stays_deleted(home):
    write_old_home(home)
    ask("POST /api/play/games/delete", owner=IDA, game=GAME["id"])
    assert listed(IDA) == []


def test_files_that_an_old_feudbot_writes_later_are_merged_too(home):
    write_old_home(home)
    before = listed(IDA) and rows()
    write_old_home(home)
    assert listed(IDA) and rows() == before
    write(home, {f"practice/games/{GAME['id']}.json": json.dumps(kept_game("Later", IDA, 4))})
    assert (len(saving.loaded(saving.GameKey(IDA, GAME["id"])).turns), listed(IDA)) == (
        4,
        ["Adopted"],
    )


def test_the_old_files_stay_if_the_store_does_not_give_them_back(home, monkeypatch):
    write_old_home(home)
    old = files_in(home)
    monkeypatch.setattr(Documents, "put", lambda *_: None)
    with pytest.raises(FeudbotError) as raised:
        current_game()
    assert (raised.value.code, files_in(home)) == ("old_data_not_stored", old)


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"\xff", b'{"format": 1}', b'{"format": 1, "top": 1}']
)
def test_a_damaged_file_is_named_and_kept_and_costs_no_other(home, tmp_path, monkeypatch, damage):
    write_old_home(home)
    good = files_in(home)
    whole = listed() and len(rows())
    for at, name in enumerate(good.keys() - {"settings.json"}):
        monkeypatch.setenv("FEUDBOT_HOME", str(folder := tmp_path / str(at)))
        write_old_home(folder)
        (folder / name).write_bytes(damage)
        result = run("play", "--games")
        assert (result.exit_code, "is damaged" in result.stderr) == (0, True), name
        assert len(rows()) == whole - ("statistics" in name)
        assert damage in rows().values()
        assert (folder / upgrades.ARCHIVE / name).read_bytes() == damage


def test_in_the_phone_app_everything_goes_to_its_one_owner(home, monkeypatch):
    write_old_home(home)
    monkeypatch.setattr(paths, "IN_BROWSER", True)
    assert len(listed(PHONE)) == 3  # the terminal's game and its adopted copy are one
    assert {owner for owner, _, _ in rows()} == {PHONE, "household"}


def take_in(kept, owner=IDA):
    return ask("POST /api/backup/take-in", data=entries(kept), owner=owner)


def test_a_browsers_puzzles_go_to_its_owner_alone():
    par = [RULE, [], []]
    kept = {PLAYS: [RULE], HINTS: 2, PAR: par, GRID: HOWL[:2], BEST: {"score": 40, "grid": HOWL}}
    assert take_in(kept | {"screen-name": "Åse"}) == {"taken": [*kept], "warnings": []}
    before = rows()
    assert take_in(kept)["taken"] and rows() == before
    game = ask("POST /api/puzzle/three-plays", owner=IDA, language="en")
    assert (game["turns"], game["hints"], game["computer_turns"]) == ([RULE], 2, par)
    grid = ask("GET /api/puzzle/free-grid", owner=IDA, language="en")
    assert (grid["grid"], grid["best"]["score"]) == (HOWL[:2], 40)
    assert ask("POST /api/puzzle/three-plays", owner=BO, language="en")["turns"] == []


def test_a_damaged_entry_costs_no_more_than_itself():
    kept = {PLAYS: [RULE], HINTS: "2", PAR: [[[0, 0, "Q"]]], GRID: [[0, 0, "H", 99]]}
    [warning] = take_in(kept | {BEST: {"grid": HOWL}})["warnings"]
    assert warning.params["what"].code == "document_free_grid"
    game = ask("POST /api/puzzle/three-plays", owner=IDA, language="en")
    assert (game["turns"], game["hints"]) == ([RULE], 1)
    assert ask("GET /api/puzzle/free-grid", owner=IDA, language="en")["best"]["grid"] == HOWL
    broken = json.dumps({"kept": {PLAYS: '{"format": 1, "val'}}).encode()
    assert ask("POST /api/backup/take-in", data=broken, owner=BO)["warnings"]
    assert any(b'1, \\"val' in body for body in rows().values())


def test_a_browsers_positions_become_games_with_their_names_and_corrections():
    def entry(id, position, **more):
        return {"id": id, "time": 1e12, "file": "a.png", "position": position, "doubts": []} | more

    first, second = (played(1)[turn][0].to_dict() for turn in (4, 6))
    misread, hand = second | {"rack": "AAAAAAA"}, typed("", centre="")
    positions = [
        entry("b2", second, corrected=True, one_score=None),
        entry("hand", hand, file=None, one_score=[12, None]),
        entry("a1", first, game_name="Mor"),
        entry("other", played(2)[6][0].to_dict()),
        {"id": "broken"},
    ]
    undo = [{"id": "b2", "was": {"position": misread, "doubts": []}}]
    kept = {"advice.positions": positions, "advice.undo": undo}
    answer, before = take_in(kept), rows()
    assert (answer["taken"], len(answer["warnings"])) == ([*kept], 1)
    assert take_in(kept)["taken"] and rows() == before
    assert b"broken" in b"".join(before.values())
    games = ask("GET /api/games", owner=IDA)["games"]
    assert {(game["name"], game["positions"]) for game in games} == {("Mor", 2), (None, 1)}
    assert len(games) == 3
    assert ask("POST /api/games/position", owner=IDA, id="hand")["one_score"] == [12, None]
    undone = ask("POST /api/games/correct", owner=IDA, id="b2", undo=True)
    assert (undone["position"]["rack"], undone["can_undo"]) == ("AAAAAAA", False)


def test_a_turn_from_a_release_that_did_not_note_its_advice_is_not_counted_as_unaided():
    first, second = (played(1)[turn][0].to_dict() for turn in (4, 6))
    entry = {"time": 1e12, "file": "a.png", "doubts": []}
    positions = [entry | {"id": "a1", "position": first}, entry | {"id": "b2", "position": second}]
    take_in({"advice.positions": positions})
    assert ask("POST /api/progress/prepare", owner=IDA) == {"waiting": 0, "judged": True}
    assert ask("GET /api/progress", owner=IDA)["turns"] == 0


def test_only_a_browser_that_sat_at_the_shared_game_gets_it(home):
    write(home, {"practice/game.json": json.dumps(GAME)})
    take_in({"play-laid": {"stage": f"{GAME['id']}-3-0"}})
    take_in({"play-laid": {"stage": "12345678-3-0"}}, BO)
    assert (listed(IDA), listed(BO), current_game().id) == (["Game 1"], [], GAME["id"])


def test_what_the_first_release_kept_in_the_browser_is_taken_in_or_saved():
    visits = json.loads((RECORDINGS / "browser-a3ab24f.json").read_bytes())["visits"]
    for visit in visits.values():
        kept = {key.removeprefix("feudbot."): e["value"] for key, e in visit["storage"].items()}
        taken = take_in(kept)
        rest = kept.keys() - {"advice.view", "play-laid", *taken["taken"]}
        assert taken["warnings"] == []
        assert restore(saved(IDA, kept))["browser"] == {name: kept[name] for name in rest}


def test_an_old_backup_gives_everyones_games_to_whoever_restores_it(tmp_path):
    write_old_home(tmp_path / "old")
    files = {name: json.loads(data) for name, data in files_in(tmp_path / "old").items()}
    old = {"kind": "feudbot data", "format": 1, "files": files, "browser": {PLAYS: [RULE]}}
    assert restore(old, BO)["warnings"] == []
    assert {owner for owner, _, _ in rows()} == {BO, "household"}
    assert len(listed(BO)) == 3 and "" not in listed(BO)
    assert len(ask("GET /api/puzzle/archive", owner=BO, puzzle="three-plays")["played"]) == 2
    before = rows()
    assert (restore(old, BO)["added"], rows()) == ([], before)


@pytest.mark.parametrize("release", ["a3ab24f", "09efedb"])
def test_a_releases_real_folder_opens_whole_and_goes_through_a_backup(shared, home, release):
    old = files_in(copy_home(shared / "released" / f"home-{release}", home))
    contents = {Path(name): json.loads(data) for name, data in old.items() if "practice/g" in name}
    assert len(games.everyones().games) == len(contents) - 1
    for path, content in contents.items():
        owner = content.get("kept", {}).get("owner") or "terminal"
        assert saving.loaded(saving.GameKey(owner, content["id"])) == opened_game(content), path
    assert all(kind != "damaged" for _, kind, _ in rows())
    assert sum(owner.puzzles for owner in transfers.summaries()) >= 1
    assert restore(saved(), IDA)["warnings"] == []


def test_a_releases_real_backup_opens_whole(shared):
    content = json.loads((shared / "released" / "backup-09efedb.json").read_bytes())
    answer = restore(content, IDA)
    assert (answer["warnings"], listed(IDA)) == ([], ["Spil 3", "Spil 2", "Spil 1"])
    for entry in content["browser"]["advice.positions"]:
        opened = ask("POST /api/games/position", owner=IDA, id=entry["id"])
        assert opened["position"] == entry["position"]
        assert (opened["file"], opened["game_name"]) == (entry["file"], entry.get("game_name"))
    game = ask("POST /api/puzzle/three-plays", owner=IDA, date="2026-12-31", language="da")
    kept = (
        content["browser"][f"puzzle.{part}.2026-12-31.da.easy"] for part in ("three-plays", "par")
    )
    assert (game["turns"], game["computer_turns"], game["hints"]) == (*kept, 3)
    assert saved(IDA)["files"] == {n: c for n, c in content["files"].items() if "words/" in n}
