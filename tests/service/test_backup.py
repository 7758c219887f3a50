"""Saving the player's data in one home, and restoring it in another."""

import base64
import codecs
import gzip
import json
import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from feudbot import FeudbotError, words
from feudbot.play import current, statistics, storage
from feudbot.play import kept as kept_games
from feudbot.play.practice import Turn, new_game
from feudbot.play.puzzles import free_grid, top_five
from feudbot.play.settings import Settings
from feudbot.rules import Move
from feudbot.service import backup, names, settings
from feudbot.steps import finish
from feudbot.words import packing
from feudbot.words.dictionaries import use_dictionary
from scripts.record_release.stage import RECORDINGS
from tests.puzzles.examples import DAY, set_clock
from tests.web.examples import played, typed

HOWL = [[0, 0, "H", 7], [0, 1, "O", 7], [0, 2, "w", 1], [0, 3, "L", 5]]
GRID = f"puzzle.free-grid.{DAY}.en"
PASS, RESIGN = Turn(0, "pass", move=Move.passing()), Turn(0, "resign")


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    set_clock(monkeypatch)

    def move_to(name):
        monkeypatch.setenv("FEUDBOT_HOME", str(tmp_path / name))
        return tmp_path / name

    return move_to


def entries(kept, **more):
    texts = {name: json.dumps({"format": 1, "value": value}) for name, value in kept.items()}
    return backup.BrowserEntries(data=json.dumps({"kept": texts} | more).encode())


def saved(kept=None):
    answer = finish(backup.save(entries(kept or {})))
    assert answer["warnings"] == []
    return answer["content"]


def restore(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return finish(backup.restore(backup.BackupFile(data=data)))


def join(kept, restored):
    return finish(backup.join(entries(kept, restored=restored)))


def on_disk(home):
    found = (p for p in home.rglob("*") if p.is_file() and not p.name.endswith("lock"))
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in found}


def game(name, *turns):
    begun = new_game(Settings(language="en"), seed=1)
    return replace(begun, id=name, start=replace(begun.start, player=0), turns=turns)


def use_list(text, language="nb"):
    finish(words.import_steps(text.encode(), language, "list"))


def hand_in(name, tiles):
    deal = free_grid.deal(DAY, "en")
    top_five.hand_in(deal, free_grid.read_grid(deal, HOWL[:tiles]), name, {"HO", "HOW", "HOWL"})


def position(name, time):
    return {"id": name, "time": time, "file": None, "position": typed(), "doubts": []}


def live_in(home):
    words.ban("da", ["tv"])
    words.allow("da", ["ærøsk"])
    words.dismiss_hint("da")
    use_list("hus\nsjø\n")
    settings.remember_language("nb")
    statistics.note(game("over", RESIGN))
    current.begin(game("on", PASS))
    hand_in("Åse", 4)
    for name in ("token.json", "practice/.game.json.x.part"):
        (home / name).write_text("secret", encoding="utf-8")


def test_all_comes_back_in_an_empty_home_but_the_token_and_drafts(move_to):
    live_in(first := move_to("first"))
    kept = {"advice.positions": [position("a", 1)], GRID: HOWL, "screen-name": "Åse"}
    content = saved(kept | {"advice.view": {"id": "a"}, "play-laid": {}})
    second = move_to("second")
    mailed = json.dumps(content, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    answer = restore(codecs.BOM_UTF8 + mailed.encode())
    assert on_disk(second) == {n: data for n, data in on_disk(first).items() if data != b"secret"}
    assert (len(answer["added"]), answer["warnings"]) == (8, [])
    assert join({}, answer["browser"])["store"] == kept


@pytest.mark.parametrize(
    ("form", "encoding"), [("NFD", "utf-8"), ("NFC", "cp1252"), ("NFC", "utf-16")]
)
def test_a_file_that_an_editor_saved_again_restores_the_same(move_to, form, encoding):
    words.ban("da", ["blå"])
    hand_in("Åse", 4)
    content = saved({"screen-name": "Åse\xadLis"})
    move_to("second")
    text = unicodedata.normalize(form, json.dumps(content, ensure_ascii=False))
    assert saved(restore(text.encode(encoding))["browser"]) == content


def test_broken_json_is_refused_with_its_line_and_column():
    with pytest.raises(FeudbotError) as refusal:
        restore('{"kind": "feudbot data",\n "format": ?}'.encode("utf-16"))
    assert refusal.value.code == "backup_cut_off"
    assert refusal.value.message.params["where"].params == {"line": 2, "column": 12}


@pytest.mark.parametrize("damage", [bytes(64), b"CAT\n\0\0\0\0DOG\n"])
@pytest.mark.parametrize("name", ["banned.txt", "allowed.txt", "imported.gz", "dictionary.json"])
def test_a_restore_mends_a_damaged_word_file_and_keeps_it(move_to, name, damage):
    home = move_to("first")
    words.ban("en", ["cat"])
    words.allow("en", ["zox"])
    use_list("cat\ndog\n", "en")
    use_dictionary("en", "us")
    content = saved()
    (home / "words" / "en" / name).write_bytes(damage)
    [warning] = restore(content)["warnings"]
    assert warning.code == "restore_over_unreadable"
    assert Path(warning.params["file"]).read_bytes() == damage
    assert saved() == content


def test_two_homes_are_joined_and_a_second_restore_changes_nothing(move_to):
    live_in(move_to("first"))
    words.ban("da", ["hus"])
    hand_in("Bo", 2)
    content, home = saved(), move_to("second")
    words.allow("da", ["hus"])
    use_list("fjord\n")
    settings.remember_language("en")
    statistics.note(game("mine", RESIGN))
    current.begin(game("mine too", PASS))
    hand_in("åse", 2)
    hand_in("Bo", 3)

    codes = sorted(warning.code for warning in restore(content)["warnings"])
    assert codes == ["restore_not_banned", "restore_theirs_aside", "restore_theirs_aside"]
    own = words.own_words("da")
    assert (own.allowed, own.banned, settings.last_language()) == ({"HUS", "ÆRØSK"}, {"TV"}, "en")
    assert [record.games for record in statistics.records()] == [2, 2]
    top = top_five.top_five(free_grid.deal(DAY, "en"))
    assert [(entry.name, len(entry.grid)) for entry in top] == [("Åse", 4), ("Bo", 3)]
    assert (current.load().id, list(words.Lexicon.load("nb"))) == ("mine too", ["FJORD"])
    before = on_disk(home)
    assert (restore(content)["added"], on_disk(home)) == ([], before)

    for thing in backup.aside()["things"]:
        backup.use_aside(backup.WhichAside(name=thing["name"]))
    assert (current.load().id, list(words.Lexicon.load("nb"))) == ("on", ["HUS", "SJØ"])
    content = saved()
    move_to("third")
    restore(content)
    game_aside, list_aside = backup.aside()["things"]
    assert list_aside["about"].endswith("from a plain list, with 1 word")
    assert backup.delete_aside(backup.WhichAside(name=game_aside["name"]))["things"] == [list_aside]
    with pytest.raises(FeudbotError, match="no longer set aside"):
        backup.delete_aside(backup.WhichAside(name="practice/game.json"))


@pytest.mark.parametrize(
    ("ours", "theirs", "winner", "set_aside"),
    [
        (("a",), ("a", PASS), 1, 0),
        (("a", PASS), ("a",), 0, 0),
        (("a", RESIGN), ("b", PASS), 1, 1),
        (("a", PASS), ("b", PASS), 0, 1),
        (("a", PASS), ("a", RESIGN), 0, 1),
    ],
)
def test_which_practice_game_is_used(move_to, ours, theirs, winner, set_aside):
    current.begin(game(*theirs))
    content = saved()
    move_to("second")
    current.begin(game(*ours))
    for _ in range(2):
        restore(content)
        assert current.load() == game(*(ours, theirs)[winner])
        assert len(backup.aside()["things"]) == set_aside


def test_the_households_games_are_joined_and_each_stays_with_its_owner(move_to):
    ida, bo = "a" * 16, "b" * 16
    kept_games.start(game("1" * 8, PASS), ida)
    kept_games.start(game("2" * 8, PASS), ida)
    kept_games.start(game("3" * 8), ida)
    content, home = saved(), move_to("second")
    kept_games.start(game("1" * 8), bo)
    kept_games.start(game("2" * 8, RESIGN), bo)
    assert restore(content)["added"] == ["3 practice games"]
    found = sorted((game.owner, game.moves, game.is_over) for game in kept_games.listings()[0])
    assert found == [(ida, 0, False), (ida, 1, False), (bo, 0, True), (bo, 1, False)]
    before = on_disk(home)
    assert (restore(content)["added"], on_disk(home)) == ([], before)


def test_a_puzzle_from_the_terminal_keeps_its_hints(move_to):
    name = f"puzzles/three-plays/{DAY}-en-easy.json"
    storage.write(move_to("first") / name, progress := {"format": 1, "turns": [[]], "hints": 2})
    content, home = saved(), move_to("second")
    restore(content)
    assert json.loads((home / name).read_bytes()) == progress


def packed(*entries):
    return base64.b64encode(packing.pack(entries, "a list")).decode()


@pytest.mark.parametrize(
    ("part", "name", "value", "cause"),
    [
        *(
            ("files", name, [], "backup_unknown_part")
            for name in ("token.json", "../settings.json", "words/../banned.txt", "settings.json\n")
        ),
        ("files", "words/en/banned.txt", ["TWO\nLINES"], "backup_damaged"),
        ("files", "words/en/banned.txt", [3], "backup_damaged"),
        ("files", "words/en/imported.gz", "not base64", "backup_damaged"),
        ("files", "words/en/imported.gz", packed(("SØ", 0)), "backup_damaged"),
        ("files", "words/en/imported.gz", packed(("AT", 9)), "backup_damaged"),
        ("files", "words/en/imported.gz", packed(), "backup_damaged"),
        ("files", "practice/game.json", {"format": 1}, "backup_damaged"),
        (
            "files",
            "practice/statistics.json",
            {"format": 1, "games": {"\ud800": []}},
            "backup_damaged",
        ),
        (
            "files",
            "puzzles/top-five/2026-13-01-en.json",
            {"format": 1, "top": []},
            "backup_damaged",
        ),
        ("browser", "advice.positions", [position("a", "noon")], "backup_damaged"),
        ("browser", "advice.options", {"seconds": 1000}, "backup_damaged"),
        ("browser", "advice.options", {"sure": "yes"}, "backup_damaged"),
        ("browser", GRID, [[0]], "backup_damaged"),
        ("browser", "other", 1, "backup_unknown_part"),
    ],
)
def test_one_bad_part_refuses_the_file_before_anything_is_written(
    move_to, part, name, value, cause
):
    words.ban("da", ["tv"])
    content, home = saved(), move_to("second")
    content[part][name] = value
    with pytest.raises(FeudbotError) as caught:
        restore(content)
    assert (caught.value.code, caught.value.message.params["name"]) == (cause, name)
    assert not home.exists()


def test_other_files_are_refused_by_what_they_are(monkeypatch):
    whole = json.dumps(content := saved()).encode()
    monkeypatch.setattr(backup.BackupFile, "MEGABYTES", 1)
    for data, said in [
        (content | {"format": 2}, "format 2, from a later feudbot"),
        (whole[:-5], "cut off"),
        (whole + b" " * 2**20, "limit of 1 MB"),
        *(
            (data, "not a file of data")
            for data in (b"", b"[]", b"[" * 10**5, gzip.compress(whole))
        ),
    ]:
        with pytest.raises(FeudbotError, match=said):
            restore(data)


def test_what_is_damaged_here_is_left_out_of_a_save_and_kept_by_a_restore(move_to):
    live_in(home := move_to("first"))
    content = saved()
    damaged = ["practice/game.json", "practice/statistics.json", "words/nb/imported.gz"]
    for name in damaged:
        (home / name).write_bytes(b"{oops")
    answer = finish(backup.save(entries({"advice.positions": [position("a", 1), {"id": "b"}]})))
    assert answer["warnings"][0].params["names"] == ["advice.positions", *damaged]
    assert answer["content"]["browser"] == {"advice.positions": [position("a", 1)]}
    assert len(restore(content)["warnings"]) == list(on_disk(home).values()).count(b"{oops") == 3
    assert saved() == content


def test_the_browsers_own_stays_and_the_file_fills_the_room_that_is_left():
    ours = [position(f"our {at}", 1000 - at) for at in range(99)]
    theirs = [position("our 0", 5000), position("old", 1), position("new", 2000)]
    kept = {"advice.positions": ours, "advice.options": {"hints": False}, GRID: HOWL[:2]}
    options = {"hints": True, "seconds": 5}
    restored = {"advice.positions": theirs, "advice.options": options, GRID: HOWL}
    answer = join(kept | {"screen-name": "Bo"}, restored | {"screen-name": "Åse"})
    assert answer["store"] == {
        "advice.positions": [theirs[2], *ours],
        "advice.options": {"hints": False, "seconds": 5},
        GRID: HOWL,
    }
    assert "oldest were left out (1)" in answer["warnings"][0]
    assert join(answer["store"], restored | {GRID: HOWL[1:]})["store"] == {}


def test_an_entry_from_a_later_feudbot_is_left_alone():
    data = json.dumps({"kept": {GRID: '{"format": 2}'}, "restored": {GRID: HOWL}}).encode()
    answer = finish(backup.join(backup.BrowserEntries(data=data)))
    assert (answer["store"], answer["warnings"][0].params) == ({}, {"names": [GRID]})


def test_what_the_first_release_kept_in_the_browser_can_be_saved():
    visits = json.loads((RECORDINGS / "browser-a3ab24f.json").read_bytes())["visits"]
    for visit in visits.values():
        kept = {key.removeprefix("feudbot."): e["value"] for key, e in visit["storage"].items()}
        wanted = {name: kept[name] for name in kept.keys() - {"advice.view", "play-laid"}}
        assert join({}, restore(saved(kept))["browser"])["store"] == wanted


def test_every_file_of_the_first_release_can_be_saved(shared, move_to):
    shutil.copytree(shared / "released" / "home-a3ab24f", first := move_to("first"))
    content, second = saved(), move_to("second")
    restore(content)
    assert (on_disk(second).keys(), saved()) == (on_disk(first).keys(), content)


def test_the_names_of_games_are_restored_and_those_here_stand(move_to):
    first, second = (played(seed)[6][0] for seed in (1, 2))
    move_to("old")
    names.name_game(first, "Ida")
    names.name_game(second, "Bo")
    content = saved()
    move_to("new")
    names.name_game(played(1)[12][0], "Moster Ida")
    assert [restore(content)["added"] for _ in range(2)] == [["1 name of a game"], []]
    assert [game.name for game in names.named_games()] == ["Bo", "Moster Ida"]
