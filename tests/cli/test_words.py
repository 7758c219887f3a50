import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from feudbot.cli import inputs, main
from feudbot.rules.reading import Doubt
from feudbot.service import settings
from feudbot.words import official_list_hint, own_words
from tests.cli.running import SCREENSHOT


def run(*arguments, status=0):
    done = CliRunner().invoke(main, ["words", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stderr if status else done.stdout


@pytest.fixture
def game(tmp_path):
    """HUZ is in no list, and ZA hangs from its last letter."""
    board = ["." * 15] * 7 + [".......HUZ.....", ".........A....."] + ["." * 15] * 6
    path = tmp_path / "game.json"
    path.write_text(json.dumps({"language": "da", "rack": "A", "board": board}), encoding="utf-8")
    return path


def test_check_gives_a_line_a_word():
    lines = run("check", "hus", "zip", "hsu").splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "HUS is valid in Danish",
        "ZIP is unsure in Danish",
        "HSU is not valid in Danish",
    ]
    [verdict] = json.loads(run("check", "--json", "hus"))["words"]
    assert (verdict["word"], verdict["valid"], verdict["common"]) == ("HUS", True, True)


def test_check_takes_a_file_and_warns_of_an_experimental_list(tmp_path):
    (tmp_path / "mine.txt").write_text("hsu\n", encoding="utf-8")
    assert "it is in mine.txt" in run("check", "hsu", "--words", tmp_path / "mine.txt")
    assert "experimental" in run("check", "talo", "-l", "fi")


def test_what_was_typed_stays_text():
    said = run("check", "[red]\x1b[2J")
    assert said.startswith("[RED]\\x1b[2J is not valid")


def test_ban_allow_list_and_undo():
    assert run("ban", "hus") == "Banned in Danish: HUS.\n"
    assert run("allow", "hsu", "øøl") == "Allowed in Danish: HSU, ØØL.\n"
    assert "you banned it" in run("check", "hus")
    assert "Allowed: HSU, ØØL\nBanned: HUS\n" in run("list")
    assert run("undo", "hus", "hsu").endswith(": HUS, HSU.\n")
    assert "Nothing to undo" in run("undo", "hus")
    listed = json.loads(run("list", "--json"))
    assert (listed["allowed"], listed["banned"]) == (["ØØL"], [])


def test_the_language_is_that_of_the_last_game():
    settings.remember_language("nl")
    assert run("ban", "huis") == "Banned in Dutch: HUIS.\n"
    assert run("ban", "-l", "EN", "house") == "Banned in English: HOUSE.\n"


def test_learn_takes_the_boards_words(game):
    assert run("learn", game) == "Learned in Danish: HUZ, ZA.\n"
    assert "already has every word" in run("learn", game)


def test_learn_skips_a_word_that_may_be_misread(game, monkeypatch):
    found = inputs.load([str(game)])
    reading = replace(found.reading, doubts=(Doubt("letter", "H or N?", (7, 7)),))
    monkeypatch.setattr(inputs, "load", lambda *_, **__: replace(found, as_read=reading))
    assert "may be misread: HUZ" in run("learn", game)
    assert own_words("da").allowed == {"ZA"}


def test_learn_skips_the_words_with_a_tile_that_there_are_too_many_of(game):
    said = run("learn", game, "--fix", "H8=Z")
    assert said == "Not learned, because a letter may be misread: ZA, ZUZ.\n"
    assert not own_words("da").allowed


def test_learn_takes_no_words_into_another_language():
    assert "look Danish, not English" in run("learn", SCREENSHOT, "-l", "en", status=1)
    assert not own_words("en").allowed


def test_import_reports_and_reset_goes_back(tmp_path):
    (path := tmp_path / "list.txt").write_text("hus\nbil\nquiz\nRibe\n", encoding="utf-8")
    assert "add --language" in run("import", path, status=1)
    assert run("import", path, "-l", "da").splitlines()[:4] == [
        "Imported 2 Danish words from a plain list.",
        "Dropped 2:",
        "          1  a letter without a tile",
        "          1  a name or an acronym",
    ]
    assert "Danish: 2 words" in run("list")
    assert run("reset", "da") == "Danish uses the bundled list again.\n"


def test_define_and_dismiss():
    assert "feline" in run("define", "cat", "-l", "en")
    assert "https://ordnet.dk/ddo/ordbog?query=b%C3%B8f" in run("define", "bøf")
    run("dismiss", "da")
    assert official_list_hint("da") is None


@pytest.mark.parametrize(
    "arguments", [("ban", "e-mail"), ("define", "1"), ("import", "absent.txt"), ("learn", "absent")]
)
def test_a_refusal_is_one_line(arguments):
    assert len(run(*arguments, status=1).splitlines()) == 1
