"""US English and strict Swedish."""

import pytest

from feudbot import FeudbotError, Lexicon, words
from feudbot.words.dictionaries import dictionary_in_use, use_dictionary
from tests.cli.running import refusal, said


@pytest.mark.parametrize(
    ("name", "language", "in_both", "only_standard"),
    [("us", "en", "COLOR", "ZO"), ("strict", "sv", "HUS", "HUSEN")],
)
def test_a_dictionary_is_chosen_and_left(name, language, in_both, only_standard):
    assert name in said("words", "use", name).lower()
    chosen = Lexicon.load(language)
    assert (in_both in chosen, only_standard in chosen) == (True, False)
    said("words", "use", "standard")
    assert only_standard in Lexicon.load(language)


def test_own_words_and_an_imported_list_are_kept(tmp_path):
    (tmp_path / "list.txt").write_text("cat\ndog\n", encoding="utf-8")
    words.import_list(tmp_path / "list.txt", "en")
    words.ban("en", ["CAT"])
    use_dictionary("en", "us")
    assert ("HOUSE" in Lexicon.load("en"), "CAT" in Lexicon.load("en")) == (True, False)
    use_dictionary("en", "standard")
    assert list(Lexicon.load("en")) == ["DOG"]
    use_dictionary("en", "us")
    words.import_list(tmp_path / "list.txt", "en")
    assert dictionary_in_use("en") == "standard"


def test_a_dictionary_of_another_language_and_a_damaged_choice_are_refused(home):
    assert "Danish has no dictionary 'us'" in refusal("words", "use", "us", "-l", "da")
    use_dictionary("en", "us")
    (home / "words" / "en" / "dictionary.json").write_bytes(b"\0\0")
    with pytest.raises(FeudbotError, match="choose the dictionary again"):
        Lexicon.load("en")
    said("words", "use", "standard", "-l", "en")
    assert "HOUSE" in Lexicon.load("en")
