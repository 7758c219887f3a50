import gzip
import unicodedata

import pytest

from feudbot import FeudbotError
from feudbot.words import (
    Lexicon,
    allow,
    ban,
    check,
    import_list,
    is_experimental,
    reset_list,
    store,
)
from tests.rules.examples import at_terminal, in_danish

COR = """\
COR.1.110.01\tkat\t\tsb.fk.sg.ubest\tkat\tN
COR.1.114.01\tkat\t\tsb.fk.sg.ubest.gen\tkats\tK
COR.2.114.01\tsø\t\tsb.fk.sg.ubest.gen\tsøs\tK
COR.3.900.01\tsøs\t\tadv\tsøs\tN
COR.4.114.01\tko\t\tsb.fk.sg.ubest.gen\tkos\t1
COR.5.990.01\tåh\t\tudråbsord\tåh\tN
COR.6.400.01\tcirka\t\tfork\tca\tN
COR.7.500.01\tRibe\t\tprop\tRibe\tN
COR.8.119.01\tkat\t\tsb.fk.sms\tkatte\tN
COR.9.110.01\tmajonæse\t\tsb.fk.sg.ubest\tmajonnæse\tU
COR.10.110.01\tbrudt
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        return tmp_path / "list.txt"

    return save


@pytest.mark.parametrize(
    ("name", "language"),
    [("cor.tsv", "da"), ("ddo.csv", "da"), ("nsf.txt", "nb"), ("ordbank.txt", "nb")],
)
def test_each_sample_imports_to_its_expected_list(shared, name, language):
    path = shared / "words" / "samples" / name
    expected = path.with_suffix(".expected.txt").read_text(encoding="utf-8").split()
    report = import_list(path, language)
    assert list(Lexicon.load(language)) == list(Lexicon.from_file(path, language)) == expected
    entries = len(path.read_bytes().splitlines()) - (name == "ordbank.txt")
    assert (report.kept, sum(report.dropped.values())) == (len(expected), entries - len(expected))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_cor_is_filtered_and_its_k_forms_are_unsure(saved, form):
    report = import_list(saved(unicodedata.normalize(form, COR)))
    lexicon = Lexicon.load("da")
    sure = {word: lexicon.is_sure(word) for word in lexicon}
    assert sure == {"KAT": True, "KATS": False, "KOS": False, "SØS": True, "ÅH": True}
    assert (report.source, report.kept, report.unsure) == ("COR", 5, 2)
    assert report.dropped == {
        "already in the list": 1,
        "an abbreviation or a symbol": 1,
        "a name or an acronym": 1,
        "part of a word or a phrase": 1,
        "not an official spelling": 1,
        "a malformed row": 1,
    }


@pytest.mark.parametrize(
    ("text", "language", "source"),
    [
        ("kat\tkat\t\tsb.\t1\nmm\tmm\t2\tfork.\t2\n", "da", "DDO"),
        ("TAG\tOPPSLAG\nsubst mask\tkat\nfork\tmm\n", "nn", "Norsk Ordbank"),
        ("KAT subst\nI prep\n", "nb", "NSF"),
    ],
)
def test_the_other_layouts_are_recognised(saved, text, language, source):
    assert import_list(saved(text), language).source == source
    assert list(Lexicon.load(language)) == ["KAT"]


def test_a_failed_import_leaves_the_previous_list(saved):
    import_list(saved("hus\nbil\n"), "da")
    for text, language, cause in (
        ("1 2 3\n", "da", "does not look like"),
        ("kat\n", None, "add --language"),
        (COR, "sv", "use --language da"),
    ):
        with pytest.raises(FeudbotError) as refusal:
            import_list(saved(text), language)
        assert cause in at_terminal(refusal.value.message)
    assert list(Lexicon.load("da")) == ["BIL", "HUS"]


def test_a_report_and_a_stored_lists_name_can_be_told_in_danish(saved):
    report = import_list(saved("hus\nbil\nbil\nOdense\n"), "da")
    assert in_danish([report.source, report.dropped]) == [
        "en almindelig liste",
        {"et navn eller et initialord": 1, "allerede i listen": 1},
    ]
    stored = gzip.decompress(store.imported_path("da").read_bytes())
    assert stored.startswith(b'{"format": 1, "source": "a plain list"}\n')
    reason = check("hus", Lexicon.load("da")).reason
    assert reason == "it is in the list imported from a plain list"
    assert in_danish(reason) == "det står i din importerede liste (en almindelig liste)"


def test_own_words_survive_an_import_and_a_reset_but_leave_a_file_alone(saved):
    ban("da", ["hus"])
    allow("da", ["zzz"])
    import_list(path := saved("hus\nbil\n"), "da")
    assert list(Lexicon.load("da")) == ["BIL", "ZZZ"]
    assert list(Lexicon.from_file(path, "da")) == ["BIL", "HUS"]
    assert (reset_list("da"), reset_list("da")) == (True, False)
    assert [word in Lexicon.load("da") for word in ("hus", "zzz", "kat")] == [False, True, True]


def test_an_import_needs_neither_its_file_nor_the_cache(saved, tmp_path, monkeypatch):
    import_list(path := saved("chorro\nllama\nca\n"), "es")
    path.unlink()
    monkeypatch.setenv("FEUDBOT_CACHE", str(tmp_path / "empty"))
    assert list(Lexicon.load("es")) == ["CA", "CHORRO", "LLAMA"]


def test_a_list_stored_in_the_first_format_stays_readable(home):
    (folder := home / "words" / "da").mkdir(parents=True)
    text = '{"format": 1, "source": "COR"}\naKAT0\ndS3\naØL0\n'
    (folder / "imported.gz").write_bytes(gzip.compress(text.encode()))
    lexicon = Lexicon.load("da")
    assert (list(lexicon), lexicon.is_sure("kats")) == (["KAT", "KATS", "ØL"], False)


def test_a_damaged_import_names_the_way_out(saved, home):
    import_list(saved("hus\n"), "da")
    stored = home / "words" / "da" / "imported.gz"
    stored.write_bytes(stored.read_bytes()[:-6])
    with pytest.raises(FeudbotError) as refusal:
        Lexicon.load("da")
    assert "words reset da" in at_terminal(refusal.value.message)


def test_an_imported_list_is_not_experimental(saved):
    assert (is_experimental("fi"), is_experimental("da")) == (True, False)
    import_list(saved("talo\n"), "fi")
    assert not is_experimental("fi")
