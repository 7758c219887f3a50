import subprocess
import sys

import pytest

from feudbot import FeudbotError, Position, legal_moves
from feudbot.words import Lexicon, allow, ban, forget, import_list, own_words


def lists(language="da"):
    own = own_words(language)
    return sorted(own.allowed), sorted(own.banned)


def test_the_latest_decision_holds_and_can_be_undone():
    assert ban("da", ["café", "Hus", "HUS"]) == ["CAFE", "HUS"]
    assert allow("da", ["hus"]) == ["HUS"]
    assert (lists(), lists("nb")) == ((["HUS"], ["CAFE"]), ([], []))
    assert forget("da", ["hus", "cafe", "bil"]) == ["HUS", "CAFE"]
    assert lists() == ([], [])


def test_allowing_an_unsure_word_makes_it_sure():
    assert not Lexicon.load("da").is_sure("zip")
    allow("da", ["zip"])
    assert Lexicon.load("da").is_sure("zip")
    assert not Lexicon.load("da").allowed


def test_one_impossible_word_changes_nothing():
    with pytest.raises(FeudbotError, match=r"QUIZ.*a letter without a tile"):
        allow("da", ["hus", "quiz"])
    assert lists() == ([], [])


def test_files_edited_by_hand_are_understood_and_kept(home):
    (folder := home / "words" / "da").mkdir(parents=True)
    (folder / "banned.txt").write_bytes("# mine\r\nblå # why\r\ne-mail\r\nøl".encode("cp1252"))
    (folder / "allowed.txt").write_bytes("blå\nhus".encode("utf-16"))
    assert lists() == (["HUS"], ["BLÅ", "ØL"])
    ban("da", ["bil"])
    forget("da", ["øl"])
    assert (folder / "banned.txt").read_text(encoding="utf-8") == "# mine\nblå # why\ne-mail\nBIL\n"


def test_a_line_that_spells_no_word_is_named_and_the_rest_holds(home):
    (folder := home / "words" / "da").mkdir(parents=True)
    (folder / "banned.txt").write_bytes(
        b"# mine\n\nhus kat # both\nbil\n" + "øl".encode("mac-roman")
    )
    (folder / "allowed.txt").write_bytes(b"x\n" * 12)
    assert lists() == ([], ["BIL"])
    allowed, banned = (note.params for note in own_words("da").notes)
    assert banned["file"] == str(folder / "banned.txt")
    named = [line.params for line in banned["lines"]]
    assert named == [{"line": 3, "text": "'hus kat'"}, {"line": 5, "text": "'¿l'"}]
    assert (len(allowed["lines"]), allowed["lines"][-1].params) == (11, {"count": 2})


def test_commands_at_once_lose_nothing():
    code = "import sys, feudbot.words as w\nfor c in 'ABCDEFGHIJ': w.ban('da', [sys.argv[1] + c])"
    runs = [subprocess.Popen([sys.executable, "-c", code, first]) for first in "KLM"]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert lists()[1] == [first + second for first in "KLM" for second in "ABCDEFGHIJ"]


def test_an_unwritable_folder_names_the_way_out(home):
    home.write_bytes(b"a file where the folder should be")
    assert "hus" in Lexicon.load("da")
    with pytest.raises(FeudbotError, match="FEUDBOT_HOME"):
        ban("da", ["hus"])


def test_own_words_reach_the_cross_words_of_moves(tmp_path):
    (tmp_path / "list").write_text("hus\nhuse\nen\n", encoding="utf-8")
    import_list(tmp_path / "list", "da")
    board = ["." * 15] * 7 + [".......HUS....."] + ["." * 15] * 7
    position = Position.from_dict({"language": "da", "rack": "EN", "board": board})

    def made():
        return {move.words for move in legal_moves(position, Lexicon.load("da"))}

    assert made() == {("HUSE",), ("EN", "HUSE")}
    ban("da", ["huse"])
    assert made() == set()
    allow("da", ["husn"])
    assert made() == {("HUSN",), ("EN", "HUSN")}
