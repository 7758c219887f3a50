import numpy as np
import pytest

from feudbot import paths
from feudbot.rules import LANGUAGES
from feudbot.words import Lexicon
from feudbot.words.dictionaries import use_dictionary
from feudbot.words.table import Mark
from scripts.wordlists.attested import attested
from scripts.wordlists.short_words import labels

# Everyday words, then names, abbreviations and affixes.
EXAMPLES = {
    "da": (
        "hus bøffel indlæs blog appen de dem jer selfie maile tapas router vegansk km fx kgm it",
        "osv kr eu odense vigtigs",
    ),
    "de": ("haus häuser straße gehst öl app event", "berlin hamburg usw km"),
    "en": ("house quizzes colour color pawn knob hell escort flange", "bs kb lm london uk"),
    "es": ("casa llama perro chico año hablamos nosotros norte", "km etc madrid dárselo"),
    "fi": ("talo talossa yö syödä ne edelleen kokonaan", "helsinki km nro talossakin"),
    "fr": ("maison cœur mangeons été grammes centimètre", "km etc bruxelles"),
    "nb": ("hus bilen kaster ærlig app taco sushi el hæ", "km osv oslo bilens dvs"),
    "nl": ("huis ijs fietsen be co uh faxten penne rodeos kieze", "cm btw aug amsterdam"),
    "nn": ("hus bilane ikkje eg", "km osv oslo"),
    "pt": ("casa ação falamos contato esporte", "km xiv lisboa"),
    "sv": ("hus bilen gamla sprang öl de dem läs", "km osv stockholm"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_list_has_words_and_nothing_else(language):
    lexicon = Lexicon.load(language)
    words, others = map(str.split, EXAMPLES[language])
    assert [word for word in words + others if word in lexicon] == words
    assert lexicon.is_common(words[0])
    lengths = np.count_nonzero(lexicon.rows, axis=1)
    assert (len(lexicon) > 200_000, lengths.min(), lengths.max()) == (True, 2, 15)
    assert lexicon.rows.max() <= len(lexicon.tiles.letters)
    assert {word: lexicon.mark(word) for word in labels(language)} == labels(language)
    notice = paths.bundled("dictionaries") / language / "LICENSE.txt"
    assert f"build_words {language}" in notice.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("language", "name", "words", "others"),
    [
        ("en", "us", "color colour pawn qi za cwm", "zo ch euoi"),
        ("sv", "strict", "hus gammal springa öl", "huset gamla sprang är"),
    ],
)
def test_another_dictionary_is_a_part_of_the_standard_one(language, name, words, others):
    standard = Lexicon.load(language)
    assert all(word in standard for word in others.split())
    use_dictionary(language, name)
    lexicon = Lexicon.load(language)
    assert [word for word in f"{words} {others}".split() if word in lexicon] == words.split()
    assert len(lexicon) > 100_000
    assert np.isin(lexicon.rows.view("S16"), standard.rows.view("S16")).all()


def test_the_common_short_danish_nouns_are_sure():
    lexicon = Lexicon.load("da")
    assert all(map(lexicon.is_sure, ["bh", "cd", "cv", "dj", "lp", "pc", "pr", "tv"]))


def test_every_short_danish_word_has_been_labelled():
    short = {word for word in Lexicon.load("da") if len(word) <= 3}
    assert short == {
        word for word, mark in labels("da").items() if mark is not None and len(word) <= 3
    }


def test_nynorsk_has_everyday_words_of_its_own():
    lexicon = Lexicon.load("nn")
    assert all(map(lexicon.is_common, ["ikkje", "bilane"]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_app_took_is_sure_and_what_it_refused_is_gone(language):
    lexicon = Lexicon.load(language)
    assert {word: lexicon.mark(word) for word in attested(language)} == attested(language)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("nl", "blaffe oge kopjes smalsten jongsten spamden geprankt vlogje"),  # by rule, and loans
        ("de", "tages hunde nys äs zuhäng"),
        ("sv", "stålmän rillan cesurer ekg"),  # from SAOL's notes, and one of its acronyms
        ("nn", "ak healing"),  # an imperative, and a word that the old source lacks
        ("pt", "taoísmo"),
    ],
)
def test_each_kind_that_the_app_took_is_there_beyond_the_attested_words(language, words):
    lexicon = Lexicon.load(language)
    assert [word for word in words.split() if word not in lexicon] == []
    assert not {*words.upper().split()} & attested(language).keys()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("nl", "fait rasa priori capita"),
        ("fr", "grosso extenso"),
        ("da", "facto casu"),
        ("de", "priori"),
    ],
)
def test_a_word_that_lives_only_in_a_phrase_is_not_sure(language, words):
    assert {*map(Lexicon.load(language).mark, words.split())} == {Mark.IN_PHRASE}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_list_has_data_under_the_odbl(language):
    """Of our sources only simplemma has any, and it has none for these three languages."""
    notice = (paths.bundled("dictionaries") / language / "LICENSE.txt").read_text(encoding="utf-8")
    assert "ODbL" not in notice
    assert ("simplemma" in notice) == (language in ("da", "nb", "nl"))
