import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from feudbot.words import Lexicon, cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FEUDBOT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "words"


@pytest.fixture
def opened(tmp_path, folder):
    def open_list(text="hus bil"):
        path = tmp_path / f"{len(text)}.txt"
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")
        return list(Lexicon.from_file(path, "da"))

    return open_list


def test_a_list_is_prepared_once_and_says_so(opened, caplog):
    with caplog.at_level(logging.INFO, "feudbot.progress"):
        assert opened() == opened() == ["BIL", "HUS"]
    assert caplog.messages == ["Preparing the Danish word list"]


def test_an_edit_of_the_same_size_is_noticed(opened):
    assert (opened("hus bil"), opened("hus bal")) == (["BIL", "HUS"], ["BAL", "HUS"])


def test_damage_anywhere_in_the_file_is_mended(opened, folder):
    opened()
    [path] = folder.iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert opened() == ["BIL", "HUS"]
            assert path.read_bytes() == whole


def test_first_runs_at_once_leave_one_good_file(opened, folder, tmp_path):
    (tmp_path / "7.txt").write_text("hus bil", encoding="utf-8")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: opened(), range(8))) == [["BIL", "HUS"]] * 8
    assert len(list(folder.iterdir())) == 1


def test_an_unwritable_cache_is_done_without(opened, folder):
    folder.parent.write_bytes(b"a file where the folder should be")
    assert opened() == ["BIL", "HUS"]


def test_old_files_do_not_pile_up(opened, folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 3)
    for length in range(2, 10):
        opened("a" * length)
    assert len(list(folder.iterdir())) == 3
