"""Each language's order of letters, its vowels, and its tiles of two letters."""

import pytest

from feudbot.rules import LANGUAGES, Move, TileSet, bracket_pairs
from feudbot.rules.alphabets import VOWELS, strict_vowels
from tests.rules.examples import position

ALPHABETS = {
    "da": "A B C D E F G H I J K L M N O P R S T U V X Y Z Æ Ø Å",
    "nb": "A B C D E F G H I J K L M N O P R S T U V W Y Æ Ø Å",
    "nn": "A B C D E F G H I J K L M N O P R S T U V W Y Æ Ø Å",
    "sv": "A B C D E F G H I J K L M N O P R S T U V X Y Z Å Ä Ö",
    "fi": "A B C D E F G H I J K L M N O P R S T U V Y Ä Ö",
    "de": "A Ä B C D E F G H I J K L M N O Ö P Q R S T U Ü V W X Y Z",
    "es": "A B C CH D E F G H I J L LL M N Ñ O P Q R RR S T U V X Y Z",
    "pt": "A B C Ç D E F G H I J L M N O P Q R S T U V X Z",
} | dict.fromkeys(("en", "fr", "nl"), "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z")


@pytest.mark.parametrize("language", LANGUAGES)
def test_tiles_sort_by_the_languages_alphabet_and_codes_by_code_point(language):
    tiles, alphabet = TileSet.of(language), ALPHABETS[language].split()
    assert list(tiles.alphabet) == alphabet
    assert tiles.alphabetical(["?", *reversed(alphabet), "A"]) == ["A", *alphabet, "?"]
    assert sorted(alphabet, key=tiles.code) == sorted(alphabet)


def test_a_set_of_ones_own_has_an_alphabet_too():
    table = dict.fromkeys(["Z", "É", "NY", "E", "O", "N", "Ж"], (1, 1))
    assert " ".join(TileSet.from_table("xx", "Mine", table).alphabet) == "E É N NY O Z Ж"


def test_a_leave_is_shown_by_the_alphabet_after_its_blanks():
    assert "".join(position("?ÅZØEÆA").leave_of(Move.swap("E"))) == "?AZÆØÅ"


@pytest.mark.parametrize(
    ("language", "vowels", "strict"),
    [("da", "AEIOUYÆØÅ", "AEIOUYÆØÅ"), ("de", "AÄEIOÖUÜY", "AÄEIOÖUÜ"), ("es", "AEIOUY", "AEIOU")],
)
def test_y_is_a_strict_vowel_only_where_it_is_never_a_consonant(language, vowels, strict):
    alphabet = TileSet.of(language).alphabet
    assert "".join(letter for letter in alphabet if letter in VOWELS) == vowels
    assert "".join(letter for letter in alphabet if letter in strict_vowels(language)) == strict


@pytest.mark.parametrize(
    ("language", "word", "tiles"),
    [
        ("es", "CHURRILLO", ("CH", "U", "RR", "I", "LL", "O")),
        ("es", "LLL", ("LL", "L")),
        ("es", "KILO", None),
        ("es", "A\nB", None),
        ("en", "CHILL", ("C", "H", "I", "L", "L")),
        ("en", "CH?", None),
    ],
)
def test_a_word_splits_into_pairs_where_the_set_has_them(language, word, tiles):
    assert TileSet.of(language).split(word) == tiles


def test_pairs_are_bracketed_once_and_in_either_case():
    assert bracket_pairs("Churro [LL] C H", TileSet.of("es").pairs) == "[Ch]u[rr]o [LL] C H"
    assert bracket_pairs("CHILL", TileSet.of("en").pairs) == "CHILL"
