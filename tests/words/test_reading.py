"""Files as people really save them."""

import csv
import gzip
import io
import tarfile
import unicodedata
import zipfile

import pytest

from feudbot import FeudbotError
from feudbot.words import Lexicon, archives, lines

WORDS = ["blåbær", "café", "hus", "ord", "øl"]
EXPECTED = ["BLÅBÆR", "CAFE", "HUS", "ORD", "ØL"]
TEXT = "\n".join(WORDS) + "\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def each(pattern):
    return "".join(pattern.format(word=word, at=at) for at, word in enumerate(WORDS))


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setenv("FEUDBOT_CACHE", str(tmp_path / "cache"))

    def read_words(content, language="da"):
        path = tmp_path / "list"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return sorted(Lexicon.from_file(path, language=language))

    return read_words


ENCODINGS = ["utf-8-sig", "utf-16", "utf-32", "cp1252"]
SAVED = {encoding: TEXT.encode(encoding) for encoding in ENCODINGS} | {
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "crlf": TEXT.replace("\n", "\r\n") + "\x1a",
    "cr": TEXT.replace("\n", "\r"),
    "capitals": TEXT.upper(),
    "title case": TEXT.title(),
    "padded": each(" \ufeff{word}\xa0\t\n\n"),
    "comments": "# my words\n" + each("{word}  # number {at}\n"),
    "quoted": each('"{word}",\n'),
    "json": "[" + each('"{word}", ')[:-2] + "]",
    "one line": ", ".join(WORDS),
    "counts": each("{word} {at}\n"),
    "numbered": each("{at}. {word}\n"),
    "definitions": each("{word}\ta kind of thing\n"),
    "heading": "sep=;\nMy list\nClass;Word\n" + each("noun;{word}\n"),
    "a first word like a heading": "ord,9\n" + each("{word},{at}\n").replace("ord,3\n", ""),
    "gzip": gzip.compress(TEXT.encode()),
    "zip": zipped({"a/words.txt": TEXT, "README.txt": "hello", "__MACOSX/._words.txt": "x"}),
    "tar": tarred({"lemma.txt": "bil", "fullformsliste.txt": TEXT}),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(read, way):
    assert read(SAVED[way]) == EXPECTED


def test_names_and_phrases_are_dropped_whole(read):
    assert read(TEXT + "Odense\nDNA\nad hoc\ne-mail\nosv.\n") == EXPECTED
    assert read(each("{word} {at}\n") + "ad hoc 7\n") == EXPECTED


@pytest.mark.parametrize(
    "heading",
    ["word,count", "Ord\r\n", "sep=;\nid;ord;antal;ordklasse\n\n", '"Class","Word"', "ord\tpoint"],
)
def test_a_heading_alone_is_no_list(read, heading):
    with pytest.raises(FeudbotError) as refusal:
        read(heading)
    assert refusal.value.code == "word_list_only_heading"


def test_german_nouns_keep_their_capital(read):
    assert read("Haus\nABC\ngehen\nlaufen\nsehen\n", "de") == ["GEHEN", "HAUS", "LAUFEN", "SEHEN"]


REFUSED = {
    "empty": (b"", "does not look like"),
    "hunspell": ("3\nhus/4,10\nbil/2\nøl\n", "does not look like"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
    "UTF-16 with no mark": (TEXT.encode("utf-16-le"), "not plain text"),
    "DOS": (TEXT.upper().encode("cp850"), "not plain text"),
    "rich text": ("{\\rtf1\nhus\nbil\n}", "not plain text"),
    "two columns of words": ("hus,house\nbil,car\n", "which column"),
    "spreadsheet": (zipped({"[Content_Types].xml": ""}), "office document"),
    "two lists": (zipped({"a.txt": TEXT, "b.txt": TEXT}), "2 files"),
    "half a zip": (zipped({"a.txt": TEXT})[:60], "damaged"),
    "half a gzip": (gzip.compress(TEXT.encode())[:-9], "damaged"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_what_is_no_word_list_is_refused(read, kind):
    content, cause = REFUSED[kind]
    with pytest.raises(FeudbotError, match=cause):
        read(content)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a.txt": data})])
def test_the_size_limit_holds_after_unpacking(read, monkeypatch, pack):
    monkeypatch.setattr(archives, "MOST_BYTES", 2**20)
    with pytest.raises(FeudbotError, match="over 1 MB"):
        read(pack(b"hus\n" * 2**19))


def test_too_many_lines_are_refused(read, monkeypatch):
    monkeypatch.setattr(lines, "MOST_LINES", 4)
    with pytest.raises(FeudbotError, match="more than 4 lines"):
        read(TEXT)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(FeudbotError, match=r"no file .*absent"):
        Lexicon.from_file(tmp_path / "absent", "da")
    with pytest.raises(FeudbotError, match="is a folder"):
        Lexicon.from_file(tmp_path, "da")


@pytest.mark.parametrize("pattern", ["{}\xa0", "\xa0{}", "“{}”", "{}\t1\xa0000\xa0000"])
@pytest.mark.parametrize(
    ("language", "words"), [("en", "cat dog"), ("da", "hus kat på øl"), ("nb", "DØR PÅ SNØ")]
)
def test_spaces_and_quotes_do_not_decide_the_encoding(read, pattern, language, words):
    text = "\r\n".join(map(pattern.format, words.split()))
    assert read(text.encode("cp1252"), language) == words.upper().split()


TABLES = {
    "da COR": [
        ["COR.1.1", "sø", 'vand; "stille", dybt', "sb.fk", "søer", "N"],
        ["COR.2.1", "hus", "", "sb.itk", "hus", "N"],
        ["COR.3.1", "hhv.", "", "fork", "hhv.", "N"],
    ],
    "da DDO": [
        ["søer", "sø", "", "sb.", "1"],
        ["hus", "hus", "2", "sb.", "2"],
        ["hl", "hl", "", "fork.", "3"],
    ],
    "da headwords": [["1. hus", "sb."], ["2. hus", "vb."], ["søer", "sb. pl."], ["kr.", "fork."]],
    "da full forms": [["1. sø", "søer", "sb."], ["hus", "hus", "sb."], ["kr.", "kr.", "fork."]],
    "nb Ordbank": [
        ["OPPSLAG", "TAG", "TILDATO"],
        ["søer", "subst fl", "4\xa0000"],
        ["hus", "subst", "4000"],
        ["huus", "subst", "2005.07.01"],
    ],
    "nb NSF": [["søer", "subst"], ["hus", "subst"]],
}


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize("name", TABLES)
def test_an_official_list_reads_the_same_from_a_spreadsheet(read, name, separator, quoting):
    text, rows = io.StringIO(), [["Ordliste", ""], ["", ""], *([*row, ""] for row in TABLES[name])]
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    assert read(text.getvalue().encode("cp1252"), name[:2]) == ["HUS", "SØER"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_endless_line_is_refused(read, monkeypatch, encoding):
    monkeypatch.setattr(lines, "LONGEST_LINE", 2**20)
    with pytest.raises(FeudbotError, match="a line of over 1 MB"):
        read(("hus\n" + "bil " * 2**19).encode(encoding))
