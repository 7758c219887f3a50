"""What a word is: its dictionary form, class and inflection."""

import random

import pytest

from feudbot.rules import LANGUAGES
from feudbot.steps import finish
from feudbot.words import Lexicon, WordForm, define, import_list, list_files, reset_list
from feudbot.words.form_packing import FormCollector, FormTable
from feudbot.words.grammar import FEATURES, WORD_CLASSES, Grammar, described
from tests.cli.running import answer, run
from tests.rules.examples import in_danish


def readings(word, language):
    return {(f.lemma, f.word_class, *f.inflection) for f in define(word, language).forms}


@pytest.mark.parametrize(
    ("language", "word", "reading"),
    [
        ("da", "recks", "reck noun genitive"),
        ("da", "kehraus", "kehraus noun"),
        ("da", "kogebøgernes", "kogebog noun definite plural genitive"),
        ("da", "cafeen", "café noun definite"),
        ("da", "gik", "gå verb past"),
        ("da", "dl", "dl abbreviation"),
        ("de", "hühnern", "Huhn noun plural dative"),
        ("de", "gepflegten", "pflegen verb inflected past_participle"),
        ("en", "went", "go verb past"),
        ("en", "sung", "sing verb past_participle"),
        ("es", "hablamos", "hablar verb present"),
        ("fi", "talossa", "talo noun inessive"),
        ("fr", "mangerons", "manger verb future"),
        ("nb", "bilene", "bil noun definite plural"),
        ("nl", "afhake", "afhaken verb subjunctive"),
        ("nl", "gigje", "gig noun diminutive"),
        ("nn", "bilane", "bil noun definite plural"),
        ("pt", "falamos", "falar verb present"),
        ("sv", "kokböcker", "kokbok noun plural"),
    ],
)
def test_a_bundled_word_is_explained(language, word, reading):
    assert tuple(reading.split()) in readings(word, language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_files_are_small_and_know_many_of_the_words(language):
    files = [list_files.bundled_path(language, name) for name in ("forms", "definitions")]
    assert sum(file.stat().st_size for file in files if file.exists()) <= 1_500_000
    rows = Lexicon.load(language).rows
    word = list_files.spelling_of(language).word
    sample = [
        word(rows[at].tobytes().rstrip(b"\0")) for at in range(0, len(rows), len(rows) // 100)
    ]
    known = sum(bool(define(each, language).text) for each in sample)
    assert known >= (97 if language == "da" else 35)


def test_every_class_and_feature_has_words_in_both_languages():
    for word_class in WORD_CLASSES:
        forms = [WordForm("x", word_class, (feature,)) for feature in FEATURES]
        [phrase] = described("Y", forms).values()
        assert in_danish(phrase) != phrase


def test_the_sentence_names_the_inflection_the_lemma_and_the_class():
    text = define("RECKS", "da").text
    assert (text, in_danish(text)) == ("genitive of reck, a noun", "ejefald af reck, et navneord")


@pytest.mark.parametrize(
    ("word", "part", "other"),
    [("went", "change location", "noun"), ("cat", "feline", " of "), ("tech", "noun", "verb")],
)
def test_an_english_reading_has_the_meaning_of_its_own_class(word, part, other):
    definition = define(word, "en")
    assert (part in definition.text, other in definition.grammar) == (True, False)


@pytest.mark.parametrize(
    ("word", "first"),
    [
        ("var", "være verb"),
        ("jeg", "jeg pronoun"),
        ("tre", "tre numeral"),
        ("av", "av interjection"),
        ("bedste", "god adjective"),
    ],
)
def test_the_likeliest_reading_comes_first(word, first):
    form = define(word, "da").forms[0]
    assert f"{form.lemma} {form.word_class}" == first


def test_a_word_is_not_taken_for_a_form_of_another():
    assert {lemma for lemma, *_ in readings("bed", "en") | readings("seed", "en")} == {
        "bed",
        "seed",
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_a_link(language):
    assert define("BLÅ", language).url.endswith("bl%C3%A5")
    assert define("a&b=c", language).url is None


def test_the_terminal_gives_the_forms_and_still_links_to_the_meaning():
    form = {"lemma": "reck", "word_class": "noun", "inflection": ["genitive"]}
    assert answer("words", "define", "recks", "-l", "da")["forms"] == [form]
    assert answer("words", "check", "recks", "-l", "da")["words"][0]["forms"] == [form]
    grammar = define("recks", "da").grammar
    assert grammar in run("words", "check", "recks", "-l", "da").stdout
    told = run("words", "define", "recks", "-l", "da").stdout
    assert (grammar in told, "ordnet.dk" in told) == (True, True)


def test_whatever_is_packed_is_found_again():
    luck, collector, expected = random.Random(0), FormCollector(), {}
    for _ in range(2000):
        word, lemma = ("".join(luck.choices("abæ", k=luck.randint(2, 6))) for _ in "12")
        grammar = Grammar.of(luck.choice(WORD_CLASSES), luck.sample(FEATURES, luck.randint(0, 2)))
        collector.add(word.upper(), lemma, grammar)
        collector.name(lemma, lemma)
        expected.setdefault(word.upper(), {})[WordForm(lemma, *grammar)] = None
    table = FormTable(finish(collector.pack_steps()))
    assert {word: table.forms(word) for word in expected} == {w: [*f] for w, f in expected.items()}
    assert table.forms("ABC") == table.forms("A") == []


COR = """\
COR.1.1\tzyg\t\tsb.itk.pl.best.gen\tzyggenes\tK
COR.2.1\tzygge\t\tvb.præs.part\tzyggende\tN
COR.3.1\tzyg\t\tadj.sg.ubest.itk\tzygt\tN
COR.4.1\tå\t\tsb.fk.sg.best\tåen\tN
"""
# In the alphabet's order, so a form comes before its lemma.
ORDBANK = """\
LEMMA_ID\tOPPSLAG\tTAG\tBOY_NUMMER
7\tgikk\tverb pret normert\t4
7\tgå\tverb inf normert\t1
7\tgåtte\tadj <perf-part> fl normert\t9
8\tå\tsubst fem appell ent ub normert\t1
8\tåene\tsubst fem appell fl be normert\t4
"""


@pytest.fixture
def importing(tmp_path):
    def import_text(text, language):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        import_list(tmp_path / "list.txt", language)

    return import_text


def test_cor_explains_its_own_words_and_the_bundled_forms_the_rest(importing):
    importing(COR, "da")
    assert readings("zyggenes", "da") == {("zyg", "noun", "definite", "plural", "genitive")}
    assert readings("zyggende", "da") == {("zygge", "verb", "present_participle")}
    assert readings("zygt", "da") == {("zyg", "adjective", "neuter")}
    assert readings("åen", "da") == {("å", "noun", "definite")}
    assert readings("recks", "da") == {("reck", "noun", "genitive")}


def test_ordbank_ties_a_form_to_its_lemma_in_any_order(importing):
    importing(ORDBANK, "nn")
    assert readings("gikk", "nn") == {("gå", "verb", "past")}
    assert readings("gåtte", "nn") == {("gå", "verb", "plural", "past_participle")}
    assert readings("åene", "nn") == {("å", "noun", "definite", "plural")}


@pytest.mark.parametrize("change", ["reset", "import", "damage"])
def test_imported_forms_go_with_their_list_and_their_loss_stops_nothing(importing, change):
    importing(COR, "da")
    if change == "reset":
        reset_list("da")
    elif change == "import":
        importing("hus\nbil\n", "da")
    else:
        list_files.imported_forms_path("da").write_bytes(bytes(20))
    assert (readings("zygt", "da"), len(readings("recks", "da"))) == (set(), 1)
