"""`python -m scripts.build_app`."""

import hashlib
import json
import re
import shutil
import sys

import click
import pytest
from click.testing import CliRunner

from feudbot.words import WordForm, fetching, list_files, packing
from feudbot.words.form_packing import FormTable
from scripts.build_app import __main__ as command
from scripts.build_app import archives, official, parts, python
from scripts.build_app.licences import licences_page
from scripts.build_app.tools import tool
from scripts.static_host import hosted

COR = "COR.1.110.01\tsø\t\tsb.fk.sg.ubest\tsø\tN\n" * 3000


def build(*arguments):
    return CliRunner().invoke(command.main, list(map(str, arguments)))


def test_a_build_replaces_the_last_one_and_nothing_else(files, tmp_path):
    older = 'self.release = {"hashes": {"page-0/a.js": "", "../mine.txt": ""}};\n'
    earlier = {"service-worker.js": older.encode(), "page-0/a.js": b"", "CNAME": b"mine"}
    archives.to_folder({"mine.txt": b"", **archives.under("app", earlier)}, tmp_path)
    assert build(tmp_path / "app").exit_code == 0
    assert archives.from_folder(tmp_path / "app") == files | {"CNAME": b"mine"}
    assert (tmp_path / "mine.txt").exists()
    assert not (tmp_path / "app" / "page-0").exists()


def test_another_site_is_not_overwritten(files, tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert "is not the app's" in build(tmp_path).output
    assert archives.from_folder(tmp_path) == {"index.html": b"mine"}


def test_each_tool_that_is_lacking_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    said = build(tmp_path)
    assert said.exit_code == 1
    assert all(name in said.output for name in ("node", "npm", "wasm-ld", "lld-16"))


def test_a_part_with_another_hash_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("FEUDBOT_CACHE", str(tmp_path))
    download = [sys.executable, "-c", "open('part', 'w').write('other')"]
    with pytest.raises(click.ClickException, match="has the hash"):
        parts._pinned("part", hashlib.sha256(b"right").hexdigest(), download)
    assert parts._pinned("part", hashlib.sha256(b"other").hexdigest(), download) == b"other"


@pytest.fixture
def publishers(tmp_path, monkeypatch):
    """A server in place of the official lists' sites, whose files have the pinned hashes."""
    ordbank = b"OPPSLAG\tTAG\nhus\tsubst\n"
    served = {f"20220201_norsk_ordbank_{e}.tar.gz": ordbank for e in ("nob_2005", "nno_2012")}
    archives.to_folder(served | {"cor": COR.encode(), "nsf": b"hus subst\n"}, tmp_path / "host")
    for code, data in ("da", COR.encode()), ("nb", ordbank), ("nn", ordbank):
        monkeypatch.setitem(official.HASHES, code, hashlib.sha256(data).hexdigest())
    with hosted(tmp_path / "host") as host:
        for name, path in ("COR_URL", "/cor"), ("NSF_URL", "/nsf"), ("ORDBANK_URL", ""):
            monkeypatch.setattr(fetching, name, host.address + path)
        yield host


def source_of(code, archive):
    return packing.source_of(archives.from_tar(archive)[f"feudbot/dictionaries/{code}/words.gz"])


def test_the_open_official_lists_take_the_bundled_ones_places(publishers, monkeypatch):
    lists, failures = official.official_lists()
    sources = {
        code: source_of(code, python.word_lists(code, data)[code]) for code, data in lists.items()
    }
    assert (sources, failures) == ({"da": "COR", "nb": "Norsk Ordbank", "nn": "Norsk Ordbank"}, {})
    assert not any(map(list_files.is_imported, lists))
    [forms] = archives.from_tar(python.word_lists("da", lists["da"])["da-forms"]).values()
    assert [FormTable(forms).forms(word) for word in ("SØ", "HUS")] == [
        [WordForm("sø", "noun", ())],
        [],
    ]
    for library in ("numpy", "charset_normalizer", "msgspec", "fsrs", "typing_extensions"):
        monkeypatch.setattr(parts, f"{library}_wheel", lambda: archives.to_zip({}))
    page = licences_page(lists, None)
    assert "<summary>Norsk Ordbank" in page
    assert 'id="missing"' not in page


def test_a_list_that_cannot_be_had_is_left_out_and_named(files, publishers, tmp_path):
    publishers.withheld = ("nob_2005",)
    (tmp_path / "host" / "20220201_norsk_ordbank_nno_2012.tar.gz").write_bytes(
        changed := b"OPPSLAG\tTAG\nhuset\tsubst\n"
    )
    said = build(tmp_path / "app", "--official", "--source", "https://example.org/a?b&c")
    assert said.exit_code == 0
    bokmaal, nynorsk = (line for line in said.stdout.splitlines() if "MISSING" in line)
    assert "404" in bokmaal
    assert hashlib.sha256(changed).hexdigest() in nynorsk

    built = archives.from_folder(tmp_path / "app")
    page = {name.partition("/")[2]: data for name, data in built.items()}
    listing = json.loads(page["parts.json"])
    assert source_of("da", built[listing["words"]["da"]]) == "COR"
    assert listing["missing"] == {"nb": "Norsk Ordbank", "nn": "Norsk Ordbank"}
    assert all(listing["words"][code] in files for code in listing["missing"])  # the bundled ones
    licences = page["licences.html"].decode()
    assert re.findall("<li>(.*?):", licences) == ["Norsk Ordbank"] * 2
    assert "<summary>Norsk Ordbank" not in licences
    assert 'href="https://example.org/a?b&amp;c"' in licences
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in licences
    assert "Emscripten authors" in licences
    assert re.search(r"<summary>charset-normalizer [\d.]+</summary><pre>MIT License", licences)
    assert re.search(r"<summary>msgspec [\d.]+</summary><pre>Copyright", licences)
    assert re.search(r"<summary>fsrs [\d.]+</summary><pre>MIT License", licences)
    assert re.search(r"<summary>typing-extensions [\d.]+</summary><pre>A\. HISTORY", licences)


def test_the_source_must_be_a_web_address(tmp_path):
    said = build(tmp_path / "app", "--source", "example.org/feudbot")
    assert (said.exit_code, (tmp_path / "app").exists()) == (2, False)


def test_the_tested_linker_is_taken_before_newer_ones(monkeypatch):
    installed = {name: name for name in ("wasm-ld", "wasm-ld-16", "wasm-ld-17", "wasm-ld-18")}
    monkeypatch.setattr(shutil, "which", installed.get)
    assert tool("wasm-ld") == "wasm-ld-16"


def test_the_manifest_s_icons_are_there(files):
    manifest = json.loads(files["manifest.webmanifest"])
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(files[icon["src"]].startswith(b"\x89PNG") for icon in manifest["icons"])
