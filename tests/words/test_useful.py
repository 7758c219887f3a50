import pytest

from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES, RACK_SIZE
from feudbot.words import Lexicon, useful, useful_words


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_ranking_has_sure_words_with_gaps_that_can_be_asked(language):
    lexicon, words = Lexicon.bundled(language), useful_words(language)
    assert 200 <= len({word.letters for word in words}) == len(words) <= 500
    for word in words:
        letters, gaps, gain = word
        assert lexicon.is_sure(word.word)
        assert lexicon.tiles.split(word.word) == letters
        assert gain > 0
        if len(gaps) > 1:
            assert gaps == tuple(range(len(letters))) == tuple(range(RACK_SIZE))
        elif len(letters) > 4:
            assert gaps in ((0,), (len(letters) - 1,))
            assert "".join(letters[:-1] if gaps[0] else letters[1:]) in lexicon
        else:
            assert gaps[0] in range(len(letters))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_lessons_mix_short_words_with_sevens(language):
    words = useful_words(language)
    for start in range(32):
        run = words[start : start + 8]
        assert sum(len(word.letters) <= 4 for word in run) >= 5
        assert sum(len(word.gaps) == RACK_SIZE for word in run) in (1, 2)


@pytest.mark.parametrize(
    ("language", "taught", "known"), [("da", "CD EX ZEN", "OG ER"), ("en", "QI ZA XI", "OF THE")]
)
def test_the_hard_letters_come_early_and_everyday_words_never(language, taught, known):
    words = [word.word for word in useful_words(language)]
    assert set(taught.split()) <= set(words[:40])
    assert set(known.split()).isdisjoint(words)


def test_a_damaged_ranking_is_named(monkeypatch, tmp_path):
    (path := tmp_path / "useful.gz").write_bytes(useful.pack_useful(useful_words("da"))[:-20])
    monkeypatch.setattr(useful, "bundled_path", lambda *_: path)
    with pytest.raises(FeudbotError, match=r"useful\.gz"):
        useful_words.__wrapped__("da")
