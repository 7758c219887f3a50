import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feudbot import FeudbotError, Position
from feudbot.rules import LANGUAGES, TileSet
from feudbot.words import Lexicon, check, unknown_words

few_words = st.sets(st.text("ABÅ", min_size=2, max_size=3), max_size=8)


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("da", "café", "CAFE"),
        ("da", "a\u030aen", "ÅEN"),
        ("de", "straße", "STRASSE"),
        ("de", "Tür", "TÜR"),
        ("nl", "ĳs", "IJS"),
        ("nl", "reëel", "REEEL"),
        ("fr", "cœur", "COEUR"),
        ("fr", "cæcum", "CAECUM"),
        ("fr", "ça", "CA"),
        ("pt", "ação", "AÇAO"),
        ("es", "pingüino", "PINGUINO"),
        ("es", "año", "AÑO"),
        ("es", "achicharrarrrrrllo", "ACHICHARRARRRRRLLO"),
        ("sv", "idé", "IDE"),
    ],
)
def test_words_are_spelled_in_the_languages_tiles(language, text, word):
    lexicon = Lexicon.from_words([text], language)
    assert list(lexicon) == [word]
    assert text in lexicon
    assert word.lower() in lexicon


@pytest.mark.parametrize("text", ["", "å", "quiz", "e-mail", "pc'en", "co2", "a b", "a" * 16, "да"])
def test_what_cannot_be_played_is_left_out(text):
    lexicon = Lexicon.from_words([text], "da")
    assert (len(lexicon), lexicon.rows.shape, text in lexicon) == (0, (0, 16), False)


def test_letters_of_their_own_keep_their_accent_and_so_have_no_tile():
    assert not list(Lexicon.from_words(["müsli", "crêpe"], "sv"))
    assert not list(Lexicon.from_words(["åland"], "fi"))


@pytest.mark.parametrize("language", LANGUAGES)
@given(data=st.data())
def test_rows_are_the_sorted_tile_codes(language, data):
    tiles = TileSet.of(language)
    spelled = st.lists(st.sampled_from(tiles.letters), min_size=2, max_size=15).map("".join)
    words = data.draw(st.lists(spelled, max_size=5))
    codes = {tuple(map(tiles.code, tiles.split(word))) for word in words}
    expected = sorted([*row] + [0] * (16 - len(row)) for row in codes if 2 <= len(row) <= 15)
    assert Lexicon.from_words(words, language).rows.tolist() == expected


@given(few_words, st.lists(st.tuples(few_words, few_words), max_size=3))
def test_changes_behave_like_a_set(base, changes):
    original = lexicon = Lexicon.from_words(base, "da")
    expected = set(base)
    for allow, ban in changes:
        lexicon = lexicon.changed(allow, ban)
        expected = (expected | allow) - ban
    assert list(lexicon) == sorted(expected)
    assert len(lexicon) == len(expected)
    assert {word for word in base | expected if word in lexicon} == expected
    assert (lexicon.allowed, lexicon.banned) == (expected - base, base - expected)
    assert (lexicon.fingerprint, set(original)) == (original.fingerprint, base)


def test_the_fingerprint_follows_the_words():
    def of(*words):
        return Lexicon.from_words(words, "da").fingerprint

    assert of("hus", "bil") == of("BIL", "hus", "hus") != of("hus", "bal")


def test_a_lexicon_is_fixed_and_can_key_a_weak_cache():
    one, other = (Lexicon.from_words(["hus"], "da") for _ in range(2))
    assert len(weakref.WeakKeyDictionary({one: 1, other: 2})) == 2
    with pytest.raises(ValueError, match="read-only"):
        one.rows[0, 0] = 1


def test_an_unknown_language_is_refused():
    with pytest.raises(FeudbotError, match="not a Wordfeud language"):
        Lexicon.load("../xx")


def test_any_list_knows_its_everyday_words():
    lexicon = Lexicon.from_words(["hus", "kehraus"], "da")
    assert [lexicon.is_common(word) for word in ("hus", "kehraus", "bil")] == [True, False, False]
    assert lexicon.is_sure("kehraus")


def test_unknown_words_are_found_in_both_directions():
    board = ["." * 15] * 7 + [".......HuS.....", ".........Ø....."] + ["." * 15] * 6
    position = Position.from_dict({"language": "da", "rack": "A", "board": board})
    assert unknown_words(position, Lexicon.from_words(["hus"], "da")) == ["SØ"]
    assert unknown_words(position, Lexicon.from_words([], "da")) == ["HUS", "SØ"]


@pytest.mark.parametrize(
    ("word", "valid", "sure", "reason"),
    [
        ("hus", True, True, "it is in the bundled list"),
        ("zip", True, False, "but it is a short word"),
        ("møgsos", True, False, "not been seen in real text"),
        ("pc", True, True, "you allowed it"),
        ("bil", False, False, "you banned it"),
        ("hsu", False, False, "it is not in the bundled list"),
        ("quiz", False, False, "a letter without a tile"),
    ],
)
def test_check_says_why(word, valid, sure, reason):
    verdict = check(word, Lexicon.load("da").changed(allow=["pc"], ban=["bil"]))
    assert (verdict.valid, verdict.sure) == (valid, sure)
    assert reason in verdict.reason
