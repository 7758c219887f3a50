"""`python -m scripts.build_app`."""

import hashlib
import json
import sys

import click
import pytest
from click.testing import CliRunner

from feudbot.words import fetching, packing, store
from scripts.build_app import __main__ as command
from scripts.build_app import archives, parts, python
from scripts.build_app.licences import licences_page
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


def test_the_open_official_lists_take_the_bundled_ones_places(tmp_path, monkeypatch):
    ordbank = b"OPPSLAG\tTAG\nhus\tsubst\n"
    served = {f"20220201_norsk_ordbank_{e}.tar.gz": ordbank for e in ("nob_2005", "nno_2012")}
    archives.to_folder(served | {"cor": COR.encode(), "nsf": b"hus subst\n"}, tmp_path / "host")
    with hosted(tmp_path / "host") as host:
        for name, path in ("COR_URL", "/cor"), ("NSF_URL", "/nsf"), ("ORDBANK_URL", ""):
            monkeypatch.setattr(fetching, name, host.address + path)
        official = python.official_lists()
    sources = {}
    for code, data in official.items():
        lists = archives.from_tar(python.word_lists(code, data))
        sources[code] = packing.source_of(lists[f"feudbot/dictionaries/{code}/words.gz"])
    assert sources == {"da": "COR", "nb": "Norsk Ordbank", "nn": "Norsk Ordbank"}
    assert not any(map(store.is_imported, official))
    monkeypatch.setattr(parts, "numpy_wheel", lambda: archives.to_zip({}))
    assert ["<summary>Norsk Ordbank" in licences_page(codes) for codes in (official, ["da"])] == [
        True,
        False,
    ]


def test_the_manifest_s_icons_are_there(files):
    manifest = json.loads(files["manifest.webmanifest"])
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(files[icon["src"]].startswith(b"\x89PNG") for icon in manifest["icons"])
