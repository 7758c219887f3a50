import os

import pytest
from PIL import Image

from feudbot import FeudbotError
from feudbot.batch.watcher import Watcher
from feudbot.errors import NoBoardError
from scripts.drawn_games import saved

BOARD, HOLIDAY = (saved(Image.effect_noise((40, 40), 9 * at)) for at in (1, 2))


def read(data):
    if data == HOLIDAY:
        raise NoBoardError("No board.")
    return "reading"


def seen(watcher, *times):
    return [(path.name, str(found)) for now in times for path, found in watcher.look(now)]


def test_only_new_pictures_with_a_board_arrive_and_each_once(tmp_path):
    (tmp_path / "old.png").write_bytes(BOARD)
    watcher = Watcher(tmp_path, read)
    for name, data in {
        "new.PNG": BOARD,
        "sea.png": HOLIDAY,
        ".tmp.png": BOARD,
        "a.txt": b"a",
    }.items():
        (tmp_path / name).write_bytes(data)
    assert seen(watcher, 0, 0.1) == []
    assert seen(watcher, 1, 2) == [("new.PNG", "reading")]
    os.utime(tmp_path / "new.PNG", (5, 5))
    assert seen(watcher, 3, 4, 99) == []


def test_a_file_that_is_still_being_written_is_waited_for(tmp_path):
    watcher = Watcher(tmp_path, read)
    for now, length in ((0, 0), (15, 3), (30, len(BOARD) // 2)):
        (tmp_path / "slow.png").write_bytes(BOARD[:length])
        assert seen(watcher, now, now + 1, now + 14) == []
    (tmp_path / "slow.png").write_bytes(BOARD)
    assert seen(watcher, 45, 46, 99) == [("slow.png", "reading")]


def test_half_a_file_is_called_damaged_in_the_end_and_read_if_it_is_mended(tmp_path):
    watcher = Watcher(tmp_path, read)
    (tmp_path / "cut.png").write_bytes(BOARD[:200])
    [(_, message)] = seen(watcher, 0, 1, 30, 60)
    assert "cut short" in message
    (tmp_path / "cut.png").write_bytes(BOARD)
    assert seen(watcher, 61, 62) == [("cut.png", "reading")]


def test_a_file_that_goes_again_is_forgotten_and_a_folder_that_does_is_named(tmp_path):
    (folder := tmp_path / "sync").mkdir()
    watcher = Watcher(folder, read)
    (folder / "gone.png").write_bytes(BOARD)
    assert seen(watcher, 0) == []
    (folder / "gone.png").unlink()
    assert seen(watcher, 1, 99) == []
    folder.rmdir()
    with pytest.raises(FeudbotError, match="no folder"):
        seen(watcher, 100)
