"""Saving the player's data in one home, and restoring it in another."""

import base64
import codecs
import gzip
import json
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from feudbot import FeudbotError, words
from feudbot.play import turns
from feudbot.play.practice import Turn, new_game
from feudbot.play.puzzles import free_grid
from feudbot.play.puzzles.progress import ThreePlaysProgress
from feudbot.play.savegame import SavedGame
from feudbot.play.settings import Settings
from feudbot.rules import Move
from feudbot.service import backup, puzzle_progress, settings
from feudbot.service.practice import saving
from feudbot.steps import finish
from feudbot.store import database
from feudbot.words import list_files, packing
from feudbot.words.dictionaries import use_dictionary
from tests.cli.running import refusal, said
from tests.puzzles.examples import DAY, set_clock
from tests.stored import BO, IDA, ask, current_game, file_position, filed, files_in, rows, spoil
from tests.web.examples import played, typed

HOWL = [[0, 0, "H", 7], [0, 1, "O", 7], [0, 2, "w", 1], [0, 3, "L", 5]]
RULE = [[3, 3 + at, letter] for at, letter in enumerate("RULE")]
GRID, PLAYS = f"puzzle.free-grid.{DAY}.en", f"{DAY}-en-easy"
PASS, RESIGN = Turn(0, "pass", move=Move.passing()), Turn(0, "resign")
ONE, TWO = "1" * 8, "2" * 8


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    set_clock(monkeypatch)

    def move_to(name):
        monkeypatch.setenv("FEUDBOT_HOME", str(tmp_path / name))
        return tmp_path / name

    return move_to


def entries(kept):
    texts = {name: json.dumps({"format": 1, "value": value}) for name, value in kept.items()}
    return json.dumps({"kept": texts}).encode()


def saved(owner=None, kept=None):
    answer = ask("POST /api/backup/save", data=entries(kept or {}), owner=owner)
    assert answer["warnings"] == []
    return answer["content"]


def restore(content, owner=None):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return ask("POST /api/backup/restore", data=data, owner=owner)


def game(id, *turns):
    begun = new_game(Settings(language="en"), seed=1)
    return replace(begun, id=id, start=replace(begun.start, player=0), turns=turns)


def use_list(text, language="nb"):
    finish(words.import_steps(text.encode(), language, "list"))


def hand_in(name, tiles):
    deal = free_grid.deal(DAY, "en")
    grid = free_grid.read_grid(deal, HOWL[:tiles])
    puzzle_progress.hand_in(deal, grid, name, {"HO", "HOW", "HOWL"})


def position(name, time):
    return {"id": name, "time": time, "file": None, "position": typed(), "doubts": []}


def three_plays(owner=IDA, **progress):
    """Merges the progress, as a restore does, and gives it as it then stands."""
    if progress:
        restore(
            saved()
            | {"documents": {"three_plays": [{"id": PLAYS, "format": 1, "turns": []} | progress]}},
            owner,
        )
    found = ask("POST /api/puzzle/three-plays", owner=owner, date=str(DAY), language="en")
    return found["turns"], found["hints"]


def live_in(monkeypatch):
    """Some of everything, for the household and for Ida."""
    set_clock(monkeypatch)
    words.ban("da", ["tv"])
    words.allow("da", ["ærøsk"])
    words.dismiss_hint("da")
    use_dictionary("en", "us")
    use_list("hus\nsjø\n")
    settings.remember_language("nb")
    saving.start(IDA, game(ONE))
    saving.change(saving.GameKey(IDA, ONE), turns.resign)
    saving.start(IDA, game(TWO, PASS))
    hand_in("Åse", 4)
    ask("POST /api/puzzle/three-plays/hint", owner=IDA, language="en")
    ask("POST /api/puzzle/free-grid/keep", owner=IDA, language="en", grid=HOWL)


def test_all_comes_back_in_an_empty_home_for_whoever_restores_it(move_to, monkeypatch):
    first = move_to("first")
    live_in(monkeypatch)
    list_files.imported_forms_path("nb").write_bytes(gzip.compress(b"forms"))
    for name in ("token.json", "words/da/.banned.txt.x.part"):
        (first / name).write_text("secret", encoding="utf-8")
    file_position(typed())
    kept = {"screen-name": "Åse"}
    content, before = saved(IDA, kept | {"advice.view": {"id": "a"}, "play.laid": []}), rows()
    second = move_to("second")
    mailed = json.dumps(content, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    answer = restore(codecs.BOM_UTF8 + mailed.encode(), BO)
    assert files_in(second) == {n: data for n, data in files_in(first).items() if data != b"secret"}
    assert rows() == {(BO if o == IDA else o, *key): body for (o, *key), body in before.items()}
    assert (len(answer["added"]), answer["warnings"], answer["browser"]) == (11, [], kept)


def test_the_terminal_saves_and_restores_its_own(move_to, tmp_path):
    saving.begin(game(ONE, PASS))
    saving.start(IDA, game(TWO))
    said("backup", "save", file := tmp_path / "mine.json")
    said("backup", "save", file)
    (notes := tmp_path / "notes.txt").write_bytes(b"hello")
    assert "notes.txt" in refusal("backup", "save", notes)
    assert notes.read_bytes() == b"hello"
    move_to("second")
    assert "1 practice game" in said("backup", "restore", file)
    assert (current_game(), {key[0] for key in rows()}) == (game(ONE, PASS), {"terminal"})
    assert "missing.json" in refusal("backup", "restore", "missing.json")


@pytest.mark.parametrize(
    ("form", "encoding"), [("NFD", "utf-8"), ("NFC", "cp1252"), ("NFC", "utf-16")]
)
def test_a_file_that_an_editor_saved_again_restores_the_same(move_to, form, encoding):
    words.ban("da", ["blå"])
    hand_in("Åse", 4)
    content = saved(IDA, {"screen-name": "Åse\xadLis"})
    move_to("second")
    text = unicodedata.normalize(form, json.dumps(content, ensure_ascii=False))
    assert saved(IDA, restore(text.encode(encoding))["browser"]) == content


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


def test_a_damaged_list_of_bans_does_not_keep_the_allowed_words_out_of_a_backup(home):
    words.allow("en", ["zox"])
    (home / "words" / "en" / "banned.txt").write_bytes(bytes(64))
    answer = ask("POST /api/backup/save", data=entries({}))
    assert answer["content"]["files"] == {"words/en/allowed.txt": ["ZOX"]}
    assert answer["warnings"][0].params["names"] == ["words/en/banned.txt"]


def test_two_homes_are_merged_and_a_second_restore_changes_nothing(move_to, monkeypatch):
    move_to("first")
    live_in(monkeypatch)
    words.ban("da", ["hus"])
    hand_in("Bo", 2)
    content, home = saved(IDA), move_to("second")
    words.allow("da", ["hus"])
    (home / "words" / "da" / "banned.txt").write_text("# my own note\n", encoding="utf-8")
    use_list("fjord\n")
    settings.remember_language("en")
    saving.start(BO, game("3" * 8))
    saving.change(saving.GameKey(BO, "3" * 8), turns.resign)
    hand_in("åse", 2)
    hand_in("Bo", 3)

    codes = sorted(warning.code for warning in restore(content, BO)["warnings"])
    assert codes == ["restore_not_banned", "restore_theirs_aside"]
    own = words.own_words("da")
    assert (own.allowed, own.banned) == ({"HUS", "ÆRØSK"}, {"TV"})
    assert files_in(home)["words/da/banned.txt"] == b"# my own note\nTV\n"
    assert settings.used_languages()[:2] == ["en", "nb"]
    assert [record.games for record in saving.records(BO)[0]] == [2, 2]
    top = puzzle_progress.standings(free_grid.deal(DAY, "en")).top
    assert [(entry.name, len(entry.grid)) for entry in top] == [("Åse", 4), ("Bo", 3)]
    assert list(words.Lexicon.load("nb")) == ["FJORD"]
    before = files_in(home), rows()
    assert (restore(content, BO)["added"], files_in(home), rows()) == ([], *before)

    [thing] = ask("GET /api/backup/aside")["things"]
    ask("POST /api/backup/aside/use", name=thing["name"])
    assert list(words.Lexicon.load("nb")) == ["HUS", "SJØ"]
    content = saved()
    move_to("third")
    restore(content)
    [thing] = ask("GET /api/backup/aside")["things"]
    assert (thing["about"].params["count"], list(words.Lexicon.load("nb"))) == (1, ["HUS", "SJØ"])
    assert ask("POST /api/backup/aside/delete", name=thing["name"])["things"] == []
    with pytest.raises(FeudbotError, match="no longer set aside"):
        ask("POST /api/backup/aside/delete", name="words/nb/imported.gz")


@pytest.mark.parametrize(
    ("ours", "theirs", "kept"),
    [
        ((ONE,), (ONE, PASS), [(ONE, PASS)]),
        ((ONE, PASS), (ONE,), [(ONE, PASS)]),
        ((ONE, RESIGN), (TWO, PASS), [(ONE, RESIGN), (TWO, PASS)]),
        ((ONE, PASS), (ONE, RESIGN), [(ONE, PASS), (f"{ONE}~2", RESIGN)]),
    ],
)
def test_the_further_stage_of_a_game_is_used_and_any_other_game_stays(move_to, ours, theirs, kept):
    saving.begin(game(*theirs))
    content = saved()
    move_to("second")
    saving.begin(game(*ours))
    for _ in range(2):
        restore(content)
        assert current_game() == game(*kept[0])
        games = ask("GET /api/play/games")["games"]
        found = sorted(
            (g["id"], *saving.loaded(saving.GameKey("terminal", g["id"])).turns) for g in games
        )
        assert found == kept
        assert all(g["name"] for g in games if g["replaced"])


def test_a_restore_neither_erases_hints_nor_adds_them_to_a_game_that_is_over():
    three_plays(hints=3)
    assert three_plays(turns=[RULE], hints=0) == ([RULE], 3)
    assert three_plays(turns=[[]], hints=4) == ([RULE], 4)
    assert three_plays(turns=[RULE, [], []]) == ([RULE, [], []], 4)
    assert three_plays(turns=[[]], hints=9) == ([RULE, [], []], 4)


def test_the_grid_here_and_the_higher_best_are_kept():
    for grid, best in (HOWL[:1], HOWL[:3]), (HOWL[:3], HOWL), (HOWL[:2], HOWL[:2]):
        progress = {"format": 1, "id": f"{DAY}-en", "grid": grid, "best": best}
        restore(saved() | {"documents": {"free_grid": [progress]}}, IDA)
    found = ask("GET /api/puzzle/free-grid", owner=IDA, date=str(DAY), language="en")
    assert (found["grid"], found["best"]["grid"]) == (HOWL[:1], HOWL)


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
        ("files", "words/en/forms.gz", "AAAA", "backup_damaged"),
        ("files", "words/en/dictionary.json", {"format": 1, "dictionary": "x"}, "backup_damaged"),
        ("files", "practice/game.json", {"format": 1}, "backup_damaged"),
        ("files", "practice/statistics.json", {"format": 1, "games": {"a": []}}, "backup_damaged"),
        ("files", "puzzles/top-five/2026-13-01-en.json", {"format": 1}, "backup_damaged"),
        (
            *("files", f"puzzles/three-plays/{PLAYS}.json"),
            *({"format": 1, "turns": [[[0, 0, "Q"]], []]}, "backup_damaged"),
        ),
        ("documents", "three_plays", [{"format": 1, "id": PLAYS, "hints": -1}], "backup_damaged"),
        ("documents", "three_plays", [{"format": 2, "id": PLAYS}], "backup_part_from_later"),
        ("documents", "game", [{"format": 1, "id": "a", "positions": []}], "backup_damaged"),
        ("documents", "transfer", [], "backup_unknown_part"),
        ("browser", "advice.positions", [position("a", "noon")], "backup_damaged"),
        ("browser", "advice.options", {"seconds": 1000}, "backup_damaged"),
        ("browser", "advice.options", {"sure": "yes"}, "backup_damaged"),
        ("browser", GRID, [[0, 0, "H", 99]], "backup_damaged"),
        ("browser", "screen-name", "\ud800", "backup_cut_off"),
        ("browser", "play.owner", IDA, "backup_unknown_part"),
    ],
)
def test_one_bad_part_refuses_the_file_before_anything_is_written(
    move_to, part, name, value, cause
):
    words.ban("da", ["tv"])
    saving.begin(game(ONE))
    content, home = saved(), move_to("second")
    content[part][name] = value
    with pytest.raises(FeudbotError) as caught:
        restore(content)
    assert (caught.value.code, home.exists()) == (cause, False)


def test_a_restore_that_the_store_refuses_leaves_the_words_as_they_were(move_to, monkeypatch):
    move_to("first")
    live_in(monkeypatch)
    content, home = saved(IDA), move_to("second")
    spoil(ThreePlaysProgress, PLAYS, b'{"format": 2}', IDA)
    before = rows()
    with pytest.raises(FeudbotError, match="later feudbot"):
        restore(content, IDA)
    assert (rows(), files_in(home)) == (before, {})


def test_the_files_that_the_release_got_wrong(shared):
    def stands():
        found = ask("POST /api/puzzle/three-plays", owner=IDA, **deal)
        return len(found["turns"]), found["hints"]

    deal = {"date": "2026-12-24", "language": "en"}
    ask("POST /api/puzzle/three-plays/hint", owner=IDA, hints=2, **deal)
    restore((shared / "cases" / "backup-no-hints.json").read_bytes(), IDA)
    assert stands() == (1, 3)
    with pytest.raises(FeudbotError, match="damaged"):
        restore((shared / "cases" / "backup-bad-puzzle.json").read_bytes(), IDA)
    assert stands() == (1, 3)
    assert restore((shared / "cases" / "backup-nfd.json").read_bytes(), IDA)["added"]


def test_other_files_are_refused_by_what_they_are(monkeypatch):
    whole = json.dumps(content := saved()).encode()
    monkeypatch.setattr(backup.BackupFile, "MEGABYTES", 1)
    for data, words_of_refusal in [
        (content | {"format": 3}, "format 3, from a later feudbot"),
        (whole[:-5], "cut off"),
        (whole + b" " * 2**20, "limit of 1 MB"),
        *(
            (data, "not a file of data")
            for data in (b"", b"[]", b"[" * 10**5, gzip.compress(whole))
        ),
    ]:
        with pytest.raises(FeudbotError, match=words_of_refusal):
            restore(data)


def test_what_is_damaged_here_is_left_out_of_a_save_and_mended_by_a_restore(home, monkeypatch):
    live_in(monkeypatch)
    content = saved(IDA)
    spoil(SavedGame, TWO, owner=IDA)
    (home / "words/nb/imported.gz").write_bytes(b"{oops")
    kept = entries({"advice.options": {"sure": "yes"}, "screen-name": "Åse"})
    answer = ask("POST /api/backup/save", data=kept, owner=IDA)
    left_out = ["advice.options", f"the practice game {TWO}", "words/nb/imported.gz"]
    assert answer["warnings"][0].params["names"] == left_out
    assert answer["content"]["browser"] == {"screen-name": "Åse"}
    codes = [warning.code for warning in restore(content, IDA)["warnings"]]
    assert codes == ["document_replaced", "restore_over_unreadable"]
    assert [*files_in(home).values(), *rows().values()].count(b"{oops") == 2
    assert saved(IDA) == content


def test_a_damaged_store_does_not_block_the_restore_that_would_mend_it(home, monkeypatch):
    live_in(monkeypatch)
    content = saved(IDA)
    database.file().write_bytes(damage := bytes(8192))
    assert [warning.code for warning in restore(content, IDA)["warnings"]] == ["store_recovered"]
    assert (saved(IDA), (home / "feudbot-damaged-1.db").read_bytes()) == (content, damage)


def named(position, name):
    entry = file_position(position)
    return ask("POST /api/games/set", owner=IDA, game=entry["game"], name=name) and entry


def test_a_game_that_is_here_gets_the_files_positions_and_keeps_its_name(move_to):
    move_to("old")
    named(played(1)[8][0], "Ida")
    named(played(2)[6][0], "Bo")
    content = saved(IDA)
    move_to("new")
    named(played(1)[12][0], "Moster Ida")
    assert [len(restore(content, IDA)["added"]) for _ in range(2)] == [1, 0]
    games = ask("GET /api/games", owner=IDA)["games"]
    assert {game["name"]: game["positions"] for game in games} == {"Moster Ida": 2, "Bo": 1}


def test_a_restore_undoes_neither_a_move_nor_a_later_correction():
    first, second = (file_position(played(1)[turn][0]) for turn in (8, 10))
    content = saved(IDA)
    ask("POST /api/games/move", owner=IDA, id=second["id"])
    ask("POST /api/games/correct", owner=IDA, id=first["id"], correction={"rack": "ABE"})
    before = filed(IDA)
    assert (restore(content, IDA)["added"], filed(IDA)) == ([], before)
    assert ["ABE"] in before
