import os

import pytest
from PIL import Image, ImageGrab

from feudbot.review.reading import Overrides, read_position
from feudbot.rules import Position
from feudbot.rules.reading import Doubt
from feudbot.service import settings
from tests.cli.running import SCREENSHOT, answer, label, refusal, run, said, saved
from tests.render.examples import DOUBT, reading
from tests.rules.examples import position
from tests.stored import rows


def read(*args, stdin=None):
    return Position.from_dict(answer("read", *args, stdin=stdin)["position"])


def test_what_read_prints_reads_back():
    text = run("read", "-", stdin=SCREENSHOT.read_bytes()).stdout
    assert read("-", stdin=text) == read(SCREENSHOT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "There is no file"),
        (b"", "is empty"),
        (b"%PDF-1.7\n\x00\x01", "neither a picture nor a position"),
        (b'{"language": "da", "rack": "A", "board": ["..."]}', "it needs 15"),
        (b"\x89PNG\r\n\x1a\n", "damaged"),
        (b"." * 1_000_001, "limit of 1 MB"),
        (b"...............\n" * 15, "no rack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_sentence(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "game.png").write_bytes(content)
    assert cause in refusal(tmp_path / "game.png")


def test_a_picture_with_no_board(tmp_path):
    Image.new("RGB", (600, 900), "teal").save(tmp_path / "sea.png")
    assert "board" in refusal(tmp_path / "sea.png")


def test_a_picture_past_the_limit(tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.write(SCREENSHOT.read_bytes())
        file.truncate(40_000_001)
    assert "40 MB" in refusal(tmp_path / "huge.png")


def test_a_folder_gives_its_newest_screenshot(tmp_path):
    assert "no picture in" in refusal(tmp_path)
    (tmp_path / "old.png").write_bytes(b"")
    (tmp_path / "game.PNG").write_bytes(SCREENSHOT.read_bytes())
    Image.new("RGB", (600, 900), "teal").save(tmp_path / "sea.jpg")
    said("read", saved(tmp_path, position("A")), "--image", tmp_path / "drawn.png")
    for days, name in enumerate(["drawn.png", "sea.jpg", "game.PNG", "old.png"]):
        os.utime(tmp_path / name, (0, (tmp_path / name).stat().st_mtime - days * 86_400))
    assert answer("read", tmp_path)["notes"][0] == (
        "This is game.PNG, the newest screenshot, saved 2 days ago. "
        "No board was found in 2 newer pictures."
    )


def test_patterns_expand_without_a_shell_but_racks_and_real_names_do_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, position("A"), "game1.txt")
    saved(tmp_path, position("B"), "game[1].txt")
    (tmp_path / "ET").touch()
    assert read("g*1.txt", "--rack", "E?").rack == ("E", "?")
    assert read("game[1].txt").rack == ("B",)
    assert "There is no file *.png" in refusal("*.png")


@pytest.fixture
def no_desktop(monkeypatch):
    """The tests must not see what the user has copied."""
    monkeypatch.setattr("feudbot.cli.clipboard._copied_files", list)


def test_paste_takes_a_picture_or_a_copied_file(monkeypatch, no_desktop):
    for copied in (Image.open(SCREENSHOT), [str(SCREENSHOT)]):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda copied=copied: copied)
        assert read("--paste").board == label().board


def test_paste_says_what_is_missing(monkeypatch, no_desktop):
    def unsupported():
        raise NotImplementedError

    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    assert "no picture on the clipboard" in refusal("--paste")
    monkeypatch.setattr(ImageGrab, "grabclipboard", unsupported)
    assert "xclip" in refusal("--paste")


def test_overrides(tmp_path):
    game = saved(tmp_path, position("ABC", {"G8": "HUS"}, scores=[1, 2]))
    given = ("--rack", "åö*", "-l", "SV", "--fix", "H8=Ä", "--scores", "212-187", "--passes", 1)
    assert read(game, *given) == position("ÅÖ?", {"G8": "HÄS"}, "sv", scores=[212, 187], passes=1)
    assert "H8 is a blank Å and A1 is a triple word" in said("read", game, "--fix", "h8=å,A1=TW")


def test_a_correction_settles_its_doubt_and_may_raise_another(monkeypatch):
    doubted = reading(doubts=[DOUBT, Doubt("rack", "Unsure.", rack_slot=0)])
    monkeypatch.setattr("feudbot.review.reading.read_screenshot", lambda *_, **__: doubted)

    def doubts(**given):
        return [d.kind for d in read_position(SCREENSHOT.read_bytes(), Overrides(**given)).doubts]

    assert doubts() == ["letter", "rack"]
    assert doubts(fixes=("H8=Ø",)) == ["rack"]
    assert doubts(rack="???") == ["letter", "impossible"]


def typed(words):
    return str(position("ET", words, "en"))


@pytest.mark.parametrize(("word", "language"), [("THOUGHT", "en"), ("HVORDAN", "da")])
def test_a_typed_position_gets_its_language_from_its_words(word, language):
    assert read("-", stdin=typed({"H8": word})).language == language


def test_where_nothing_tells_it_is_the_language_last_used():
    assert read("-", stdin=typed({})).language == "da"
    said("read", "-", "-l", "nl", stdin=typed({}))
    assert "Dutch, the language last used" in said("read", "-", stdin=typed({}))


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"language": ["xx"]}'])
def test_damaged_settings_start_afresh(home, damage):
    home.mkdir()
    (home / "settings.json").write_bytes(damage)
    assert settings.last_language() is None
    settings.remember_language("sv")
    assert settings.last_language() == "sv"


def test_settings_of_a_later_version_are_left_alone(home):
    home.mkdir()
    (home / "settings.json").write_bytes(b'{"format": 2}')
    settings.remember_language("sv")
    assert [*rows().values()] == [b'{"format": 2}']


def test_a_home_that_cannot_be_written_costs_nothing(home):
    home.touch()
    assert read("-", "-l", "en", stdin=typed({})).language == "en"
