"""Against a server of our own on loopback. The real address is never contacted."""

import logging
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from feudbot import FeudbotError
from feudbot.cli import main
from feudbot.words import (
    Lexicon,
    archives,
    dismiss_hint,
    downloading,
    fetch,
    fetching,
    import_list,
    official_list_hint,
    reset_list,
)
from tests.rules.examples import at_terminal, in_danish

ROW = "COR.1.110.01\tsø\t\tsb.fk.sg.ubest\tsø\tN\n".encode()
ANSWERS = {  # status, promised length, body
    "/cor": (200, len(ROW) * 3000, ROW * 3000),
    "/gone": (404, 0, b""),
    "/cut": (200, len(ROW) * 2, ROW),
    "/page": (200, None, b"<html>\nlogin\nplease\n</html>"),
    "/huge": (200, 2**40, ROW),
    "/endless": (200, None, ROW * 60_000),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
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
        monkeypatch.setenv("no_proxy", "127.0.0.1")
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
    (tmp_path / "list").write_text("hus\n", encoding="utf-8")
    import_list(tmp_path / "list", "da")
    with pytest.raises(FeudbotError) as refusal:
        fetch("da", site + path, timeout=0.2 if path == "/silent" else 30)
    assert re.search(rf"{cause}.*ordregister\.dk.*words import", at_terminal(refusal.value.message))
    assert cause not in in_danish(refusal.value.message)
    assert list(Lexicon.load("da")) == ["HUS"]
    assert official_list_hint("da")


def test_a_download_that_drags_on_is_given_up(monkeypatch):
    monkeypatch.setattr(downloading, "MOST_SECONDS", -1)
    with pytest.raises(FeudbotError, match="too long"):
        fetch("da")


def test_only_danish_and_only_web_addresses(tmp_path):
    with pytest.raises(FeudbotError, match="Only the Danish"):
        fetch("sv")
    with pytest.raises(FeudbotError, match="must begin with"):
        fetch("da", (tmp_path / "cor.tsv").as_uri())


def test_the_hint_is_danish_and_can_be_dismissed():
    assert official_list_hint("en") is None
    dismiss_hint("da")
    assert official_list_hint("da") is None
