import gzip
import unicodedata

import pytest

from feudbot import FeudbotError
from feudbot.cli import word_lists
from feudbot.service.words import import_json
from feudbot.words import (
    Lexicon,
    allow,
    ban,
    check,
    import_list,
    is_experimental,
    list_files,
    reset_list,
)
from feudbot.words.official import DANISH_ABBREVIATIONS
from tests.cli.running import answer, run
from tests.rules.examples import at_terminal, in_danish

COR = """\
COR.1.110.01\tkat\t\tsb.fk.sg.ubest\tkat\tN
COR.1.114.01\tkat\t\tsb.fk.sg.ubest.gen\tkats\tK
COR.2.114.01\tsø\t\tsb.fk.sg.ubest.gen\tsøs\tK
COR.3.900.01\tsøs\t\tadv\tsøs\tN
COR.4.114.01\tko\t\tsb.fk.sg.ubest.gen\tkos\t1
COR.5.990.01\tåh\t\tudråbsord\tåh\tN
COR.6.400.01\tcirka\t\tfork\tca.\tN
COR.6.400.02\tdeciliter\t\tfork\tdl\tN
COR.6.400.03\tEuropa\t\tfork\tEU\tN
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
def test_cor_is_filtered_and_its_genitives_and_bare_abbreviations_are_sure(saved, form):
    report = import_list(saved(unicodedata.normalize(form, COR)))
    lexicon = Lexicon.load("da")
    sure = {word: lexicon.is_sure(word) for word in lexicon}
    assert sure == dict.fromkeys(["DL", "KAT", "KATS", "KOS", "SØS", "ÅH"], True)
    assert (report.source, report.kept, report.unsure) == ("COR", 6, 0)
    assert report.dropped == {
        "already in the list": 1,
        "an abbreviation or a symbol": 2,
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
    assert in_danish([report.source, import_json(report)["dropped"]]) == [
        "en almindelig liste",
        {"et navn eller et initialord": 1, "allerede i listen": 1},
    ]
    stored = gzip.decompress(list_files.imported_path("da").read_bytes())
    assert stored.startswith(b'{"format": 2, "source": "a plain list"}\n')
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


def stored_in_the_first_format(home, source):
    (folder := home / "words" / "da").mkdir(parents=True)
    text = f'{{"format": 1, "source": "{source}"}}\naKAT0\ndS3\naØL0\n'
    text = text if source == "COR" else text.replace("3", "0")
    (folder / "imported.gz").write_bytes(gzip.compress(text.encode()))


def test_a_list_stored_in_the_first_format_stays_readable(home):
    stored_in_the_first_format(home, "a plain list")
    assert list(Lexicon.load("da")) == ["KAT", "KATS", "ØL"]


@pytest.mark.parametrize("source", ["COR", "Retskrivningsordbogen"])
def test_an_earlier_official_list_gains_the_abbreviations_and_keeps_its_bans(home, source):
    stored_in_the_first_format(home, source)
    (home / "words" / "da" / "banned.txt").write_text("fm\nøl\n", encoding="utf-8")
    lexicon = Lexicon.load("da")
    assert set(lexicon) == {"KAT", "KATS", *DANISH_ABBREVIATIONS} - {"FM"}
    assert all(map(lexicon.is_sure, ["kats", "dl", "it"]))


@pytest.mark.parametrize("row", ["{0};{1}", "{0};{0};{1}"])
def test_retskrivningsordbogen_keeps_the_bare_abbreviations(saved, row):
    rows = [("hat", "sb."), ("dl", "fork."), ("kr.", "fork."), ("EU", "fork."), ("pH", "fork.")]
    import_list(saved("".join(f"{row.format(*cells)}\n" for cells in rows)))
    assert list(Lexicon.load("da")) == ["DL", "HAT"]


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


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        ("no-break-space-en.txt", "en", "BIRD CAT DOG HOUSE"),
        ("ordbank-no-break-space.txt", "nb", "ordbank.expected.txt"),
        ("cor-semicolons.csv", "da", "cor.expected.txt"),
        ("ro-headwords.txt", "da", "HAT HATTESKYGGE HOF HOPPE HØ HØJ"),
        ("ro-full-forms.csv", "da", "HAT HATTE HATTEN HATTENE HATTENS HOPPEDE HOPPER HØJT"),
    ],
)
def test_the_reported_files(shared, name, language, expected):
    if expected.endswith(".txt"):
        expected = (shared / "words" / "samples" / expected).read_text(encoding="utf-8")
    report = import_list(shared / "cases" / name, language)
    assert list(Lexicon.load(language)) == expected.split()
    assert ("no inflections" in " ".join(report.warnings)) == ("headwords" in name)


def test_a_plain_list_without_inflections_is_noticed(saved):
    words = [word for word in Lexicon.load("en") if word < "G"]
    endings = ("S", "ED", "ING", "ER", "EST")
    bare = [word for word in words if not word.endswith(endings)]
    warned = [import_list(saved("\n".join(each)), "en").warnings for each in (words, bare)]
    assert [[warning.code for warning in each] for each in warned] == [[], ["list_uninflected"]]


@pytest.mark.parametrize(("typed", "is_imported"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_asks_before_a_poor_list_comes_in(saved, monkeypatch, typed, is_imported):
    monkeypatch.setattr(word_lists, "is_at_terminal", lambda: True)
    done = run("words", "import", saved("1. hat;sb.\nhø;sb.\n"), stdin=typed)
    assert "only 2 words" in done.stdout and "no inflections" in done.stdout
    assert (list_files.is_imported("da"), done.stderr.count("only 2")) == (is_imported, 0)


def test_a_script_is_warned_and_goes_on(saved):
    command = ("words", "import", saved("cat\n"), "-l", "en")
    assert ("only 1 word" in run(*command).stderr, list_files.is_imported("en")) == (True, True)
    assert [warning["code"] for warning in answer(*command)["warnings"]] == ["list_tiny"]


@pytest.mark.parametrize("content", [b"\0", bytes(4096), b"HUS\n" + bytes(12)])
def test_bans_that_a_crash_has_zeroed_are_not_taken_for_none(content):
    ban("da", ["hus"])
    (path := list_files.user_folder("da") / "banned.txt").write_bytes(content)
    for action in (lambda: Lexicon.load("da"), lambda: ban("da", ["bil"])):
        with pytest.raises(FeudbotError, match=r"banned\.txt has zero bytes"):
            action()
    assert path.read_bytes() == content


def test_an_import_names_the_earlier_list_which_can_be_had_back(saved):
    assert import_list(saved(COR)).notes == import_list(saved(COR)).notes == ()
    first = list(Lexicon.load("da"))
    told = run("words", "import", saved("hus\nbil\n"), "-l", "da").stdout
    [aside] = list_files.user_folder("da").glob("imported-aside-*")
    assert (str(aside) in told, "COR" in told, "bundled" in told) == (True, True, False)
    [note] = import_list(aside, "da").notes
    assert (list(Lexicon.load("da")), list_files.source_in_use("da")) == (first, "COR")
    assert [*map(str, list_files.user_folder("da").glob("imported-aside-*"))] == [
        note.params["file"]
    ]
    assert list(Lexicon.from_file(note.params["file"], "da")) == ["BIL", "HUS"]
    with pytest.raises(FeudbotError) as refusal:
        import_list(list_files.imported_path("da"), "en")  # which has no Ø
    assert refusal.value.code == "not_a_word_list"
