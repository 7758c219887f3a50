import json

from PIL import Image

from scripts.draw_screenshot import draw_screenshot
from tests.cli.running import answer, refusal, said, saved
from tests.games.examples import FIRST, SECOND, THIRD
from tests.manual import not_in_schema

QUICK = ("--strategy", "greedy")


def test_a_folder_of_screenshots_positions_and_other_things(tmp_path):
    draw_screenshot(THIRD).save(tmp_path / "a.png")
    (tmp_path / "a.json").write_text(json.dumps(THIRD.to_dict()), encoding="utf-8")
    draw_screenshot(FIRST).save(tmp_path / "c.png")
    saved(tmp_path, SECOND, "b.txt")
    Image.new("RGB", (500, 900), "blue").save(tmp_path / "sea.jpg")
    (tmp_path / "notes.txt").write_text("Buy milk.", encoding="utf-8")
    data = answer("analyze", tmp_path, *QUICK)
    [game] = data["games"]
    assert game["files"] == [str(tmp_path / name) for name in ("c.png", "b.txt", "a.png")]
    assert [turn["word"] for turn in game["turns"]] == ["HUS", "SOFA", "KAL", "LYGTE"]
    assert [error["file"] for error in data["errors"]] == [str(tmp_path / "sea.jpg")]
    assert data["duplicates"] == []


def test_one_position_is_reported_on(tmp_path):
    text = said("analyze", saved(tmp_path, THIRD), *QUICK)
    for part in ("Play ", "Tiles left (85)", "(4): HUS KAL", "Dangerous squares"):
        assert part in text


def test_the_page_replaces_only_itself(tmp_path):
    files = saved(tmp_path, FIRST, "1.txt"), saved(tmp_path, SECOND, "2.txt")
    for _ in range(2):
        said("analyze", *files, *QUICK, "--html", tmp_path / "game.html")
    assert "SOFA" in (tmp_path / "game.html").read_text(encoding="utf-8")
    before = files[0].read_bytes()
    assert "did not write it" in refusal("analyze", *files, "--html", files[0])
    assert files[0].read_bytes() == before
    assert "no folder" in refusal("analyze", *files, "--html", tmp_path / "no" / "game.html")


def test_refusals_name_their_cause(tmp_path):
    assert "no screenshot in" in refusal("analyze", tmp_path)
    position = saved(tmp_path, FIRST)
    assert "no file" in refusal("analyze", position, tmp_path / "slip.png")
    assert "no file" in refusal("analyze", position, "--words", tmp_path / "words.txt")
    (tmp_path / "empty.png").touch()
    assert "empty" in refusal("analyze", tmp_path / "empty.png")
    for number in range(1000):
        (tmp_path / f"{number}.png").touch()
    assert "at most 1,000" in refusal("analyze", tmp_path)


def test_the_schema_has_every_key(tmp_path):
    data = answer("analyze", saved(tmp_path, SECOND), *QUICK)
    [game] = data["games"]
    assert not_in_schema(data, "AnalysisJson") == []
    assert not_in_schema(game, "GameReportJson") == []
    assert not_in_schema(game["turns"][0], "ReviewedTurnJson") == []
    assert not_in_schema(game["study"], "StudyJson") == []
