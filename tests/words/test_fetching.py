"""Against a server of our own on loopback. The real address is never contacted."""

import logging
import re
import shutil
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import pytest
from click.testing import CliRunner

from feudbot import FeudbotError, paths
from feudbot.cli import main, word_lists
from feudbot.words import (
    Lexicon,
    archives,
    can_fetch,
    dismiss_hint,
    downloading,
    fetch,
    fetching,
    import_list,
    list_files,
    official_list_hint,
    official_list_offer,
    reset_list,
)
from tests.cli.running import label, run, saved
from tests.rules.examples import at_terminal, in_danish
from tests.words.test_reading import tarred, zipped

ROW = "COR.1.110.01\tsø\t\tsb.fk.sg.ubest\tsø\tN\n".encode()
ORDBANK = tarred({"lemma.txt": "", "fullformer.txt": "OPPSLAG\tTAG\nhus\tsubst\nsnørk\tsubst\n"})
ANSWERS = {  # status, promised length, body
    "/cor": (200, len(ROW) * 3000, ROW * 3000),
    "/20220201_norsk_ordbank_nob_2005.tar.gz": (200, None, ORDBANK),
    "/20220201_norsk_ordbank_nno_2012.tar.gz": (200, None, ORDBANK),
    "/gone": (404, 0, b""),
    "/cut": (200, len(ROW) * 2, ROW),
    "/page": (200, None, b"<html>\nlogin\nplease\n</html>"),
    "/huge": (200, 2**40, ROW),
    "/endless": (200, None, ROW * 60_000),
}
ASKED = []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        ASKED.append(self.path)
        if self.path == "/silent":
            self.rfile.read()  # until the client gives up
            return
        status, length, body = ANSWERS[self.path]
        self.send_response(status)
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def site(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        ASKED.clear()
        monkeypatch.setattr(fetching, "NSF_URL", f"{address}/gone")
        monkeypatch.setattr(fetching, "ORDBANK_URL", address)
        monkeypatch.setattr(fetching, "COR_URL", f"{address}/cor")
        yield address
        server.shutdown()


def test_fetching_imports_cor_with_progress_and_ends_the_hint(caplog, monkeypatch):
    monkeypatch.setattr(downloading, "_REPORT_EVERY", 1000)
    assert "feudbot words fetch da" in at_terminal(official_list_hint("da"))
    with caplog.at_level(logging.INFO, "feudbot.progress"):
        assert fetch("da").source == "COR"
    assert any(message.endswith(" MB") for message in caplog.messages)
    assert (list(Lexicon.load("da")), official_list_hint("da")) == (["SØ"], None)
    reset_list("da")
    assert official_list_hint("da")


def test_the_command_takes_another_address(site):
    done = CliRunner().invoke(main, ["words", "fetch", "da", "--url", f"{site}/cor"])
    assert (done.exit_code, done.stdout.split("\n")[0]) == (0, "Imported 1 Danish word from COR.")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone", "answered 404"),
        ("/cut", "broke off"),
        ("/page", "something else"),
        ("/huge", "larger than 1 MB"),
        ("/endless", "larger than 1 MB"),
        ("/silent", "too long"),
    ],
)
def test_a_failure_names_the_site_and_keeps_the_list(site, path, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 2**20)
    if path == "/silent":
        monkeypatch.setattr(downloading, "SECONDS_OF_SILENCE", 0.2)
    (tmp_path / "list").write_text("hus\n", encoding="utf-8")
    import_list(tmp_path / "list", "da")
    with pytest.raises(FeudbotError) as refusal:
        fetch("da", site + path)
    assert re.search(rf"{cause}.*ordregister\.dk.*words import", at_terminal(refusal.value.message))
    assert cause not in in_danish(refusal.value.message)
    assert list(Lexicon.load("da")) == ["HUS"]
    assert official_list_hint("da")


def test_a_download_that_drags_on_is_given_up(monkeypatch):
    monkeypatch.setattr(downloading, "MOST_SECONDS", -1)
    with pytest.raises(FeudbotError, match="too long"):
        fetch("da")


def test_only_three_languages_and_only_web_addresses(tmp_path):
    with pytest.raises(FeudbotError, match="Only the Danish"):
        fetch("sv")
    with pytest.raises(FeudbotError, match="must begin with"):
        fetch("da", (tmp_path / "cor.tsv").as_uri())


def test_the_hint_is_danish_and_can_be_dismissed():
    assert official_list_hint("en") is None
    dismiss_hint("da")
    assert official_list_hint("da") is None


def test_bokmaal_gets_nsf_with_its_terms(site, monkeypatch):
    listed = Lexicon.from_words(islice(Lexicon.load("nb"), 30_000), "nb")
    archive = zipped({"nsf2025.txt": "\r\n".join(listed).lower(), "LESMEG.txt": "hei"})
    monkeypatch.setitem(ANSWERS, "/gone", (200, len(archive), archive))
    said = run("words", "fetch", "nb").stdout
    assert f"{len(listed):,}" in said and "from NSF" in said and "do not pass it on" in said
    assert Lexicon.load("nb").fingerprint == listed.fingerprint
    assert (ASKED, can_fetch("nb"), official_list_offer("nb")) == (["/gone"], False, None)


@pytest.mark.parametrize(("path", "cause"), [("/gone", "404"), ("/page", "something else")])
def test_without_nsf_ordbank_adds_unsure_words_and_takes_none(site, monkeypatch, path, cause):
    monkeypatch.setattr(fetching, "NSF_URL", site + path)
    before, report = Lexicon.load("nb"), fetch("nb")
    after = Lexicon.load("nb")
    assert (report.source, report.kept, report.unsure) == ("Norsk Ordbank", 2, 1)
    assert re.search(f"NSF.*{cause}.*1 new word.*CC BY", " ".join(report.notes))
    assert (len(after) - len(before), "snørk" in after) == (1, True)
    assert (after.sure_rows == before.sure_rows).all()
    assert (can_fetch("nb"), official_list_offer("nb")) == (True, None)


def test_ordbank_does_not_replace_a_bokmaal_list_of_one_s_own(tmp_path):
    (tmp_path / "list").write_text("fjord\n", encoding="utf-8")
    import_list(tmp_path / "list", "nb")
    with pytest.raises(FeudbotError, match="NSF could not"):
        fetch("nb")
    assert (ASKED, list(Lexicon.load("nb"))) == (["/gone"], ["FJORD"])


def test_both_failures_are_named(monkeypatch):
    monkeypatch.setitem(ANSWERS, "/20220201_norsk_ordbank_nob_2005.tar.gz", (503, 0, b""))
    with pytest.raises(FeudbotError, match=r"NSF.*404.*Ordbank.*503"):
        fetch("nb")


def test_nynorsk_is_replaced_by_ordbank():
    assert fetch("nn").source == "Norsk Ordbank"
    assert (list(Lexicon.load("nn")), can_fetch("nn")) == (["HUS", "SNØRK"], False)
    assert "nno" in ASKED[0]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_site_that_the_system_does_not_trust_is_refused(tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    subprocess.run([*making, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(FeudbotError, match="does not trust"):
            fetch("da", f"https://127.0.0.1:{server.server_port}/cor")


def test_the_phone_app_offers_a_file_for_each(monkeypatch):
    monkeypatch.setattr(paths, "IN_BROWSER", True)
    for language, kind in ("da", ".tsv"), ("nb", ".zip"), ("nn", ".tar.gz"):
        assert (kind in official_list_offer(language), can_fetch(language)) == (True, False)
    assert official_list_offer("sv") is None


@pytest.fixture
def advise(tmp_path):
    game = saved(tmp_path, label())
    return lambda *more, typed="y\n": run(game, "--strategy", "greedy", *more, stdin=typed)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(word_lists, "is_at_terminal", lambda: True)


@pytest.mark.parametrize("typed", ["y\n", " JA\n", "n\n", "\n", "yikes\n", "", KeyboardInterrupt])
def test_the_offer_follows_the_advice_once_and_needs_a_yes(advise, terminal, monkeypatch, typed):
    def interrupt():
        raise KeyboardInterrupt

    is_yes = typed in ("y\n", " JA\n")
    if typed is KeyboardInterrupt:
        monkeypatch.setattr("builtins.input", interrupt)
    done = advise(typed=None if typed is KeyboardInterrupt else typed)
    advice, question, _ = done.stdout.partition("Danish Wordfeud judges")
    assert (done.exit_code, "points" in advice, done.stdout.count(question)) == (0, True, 1)
    assert (ASKED, list_files.is_imported("da")) == (["/cor"] * is_yes, is_yes)
    reset_list("da")
    assert question not in advise().stdout


def test_a_failed_offer_does_not_fail_the_advice(advise, terminal, monkeypatch):
    monkeypatch.setitem(ANSWERS, "/cor", (404, 0, b""))
    done = advise()
    assert (done.exit_code, "words fetch da" in done.stderr) == (0, True)


def test_a_script_is_never_asked(advise, monkeypatch, tmp_path):
    said = advise().stdout
    monkeypatch.setattr(word_lists, "is_at_terminal", lambda: True)
    (tmp_path / "few").write_text("hus\n", encoding="utf-8")
    said += advise("--json").stdout + advise("--words", tmp_path / "few").stdout
    assert ("[y/N]" in said, ASKED, bool(official_list_offer("da"))) == (False, [], True)
