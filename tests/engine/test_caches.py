import os
from itertools import islice, product

import pytest

from feudbot import Lexicon, legal_moves
from feudbot.engine.anagrams import SPARE_SLOTS
from feudbot.engine.kernel import _SealedFiles
from tests.plain import plain_moves, position_with

FILLER = ["".join(letters) for letters in islice(product("BDFGJKMPVW", repeat=5), 25_000)]
POSITION = position_with("ACEST", ("AT", 7, 7, "across"))
DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 16 * 8],
    "zeroed": lambda data: bytes(len(data)),
    "one bit": lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:],
    "noise": lambda data: os.urandom(len(data)),
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FEUDBOT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def large():
    return Lexicon.from_words([*FILLER, "AT", "TA", "CAT", "ACT", "CATS", "AS"], "en")


def words(lexicon):
    return {word for move in legal_moves(POSITION, lexicon) for word in move.words}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt(cache, damage):
    expected = words(large())
    (file,) = (cache / "anagrams").iterdir()
    whole = file.read_bytes()
    file.write_bytes(DAMAGE[damage](whole))
    assert words(large()) == expected
    assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file where the folder should be", encoding="utf-8")
    assert "CATS" in words(large())


def test_own_words_reach_cross_words_and_leave_the_cached_index_alone(cache):
    before = words(large())
    changed = large().changed(allow=["SEC", "EAT"], ban=["CAT", "TA"])
    small = Lexicon.from_words([word for word in changed if len(word) < 5], "en")
    assert list(legal_moves(POSITION, changed)) == plain_moves(POSITION, small)
    assert {"ACT", "SEC", "EAT"} <= words(changed) and not {"CAT", "TA"} & words(changed)
    assert words(large()) == before


@pytest.mark.parametrize("count", [SPARE_SLOTS - 1, SPARE_SLOTS * 3])
def test_any_number_of_words_can_be_allowed(cache, count):
    more = ["".join(letters) for letters in islice(product("BDFGJKMPVWXYZ", repeat=4), count)]
    assert "EAT" in words(large().changed(allow=[*more, "EAT"]))


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_machine_code_is_not_loaded(tmp_path, damage):
    files, key = _SealedFiles(tmp_path, "kernel"), ("signature", "processor")
    files.save(key, list(range(200)))
    assert files.load(key) == list(range(200))
    (file,) = tmp_path.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert files.load(key) is None
