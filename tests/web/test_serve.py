"""The command. Its servers are reached over loopback only."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import ifaddr
import pytest
import segno
import uvicorn

from feudbot.service import settings
from feudbot.service import warm_up as warming
from feudbot.web import network, server
from tests.cli.running import run
from tests.web.examples import POSITION

SERVE = uvicorn.Server.run
WARM_UP = warming.warm_up


def adapters(**addresses):
    return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]


@pytest.fixture
def started(monkeypatch):
    """Runs the command up to where it would serve, and tells what it would have served."""
    seen, create = SimpleNamespace(), server.create_server

    def note_access(access):
        seen.access = access
        return create(access)

    def note_address(_server, sockets):
        seen.address = sockets[0].getsockname()[0]

    def started(*options):
        seen.result = run("serve", "--port", "0", *options)
        return seen

    monkeypatch.setattr(warming, "warm_up", lambda: None)
    monkeypatch.setattr(server, "create_server", note_access)
    monkeypatch.setattr(uvicorn.Server, "run", note_address)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(wlan0="192.168.1.20"))
    return started


def test_by_default_only_this_computer_can_connect(started):
    seen = started()
    assert (seen.address, seen.access.token, seen.access.hosts) == ("127.0.0.1", None, set())
    assert "--lan" in seen.result.stdout


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("banned.txt", "own_words_damaged"),
        ("allowed.txt", "own_words_damaged"),
        ("imported.gz", "imported_list_damaged"),
        ("dictionary.json", "dictionary_unreadable"),
    ],
)
def test_a_damaged_word_file_stops_only_the_questions_that_need_it(
    started, monkeypatch, home, name, code
):
    monkeypatch.setattr(warming, "warm_up", WARM_UP)
    settings.remember_language("en")
    (folder := home / "words" / "en").mkdir(parents=True)
    (folder / name).write_bytes(bytes(64))
    seen = started()
    assert seen.result.exit_code == 0
    monkeypatch.setattr(uvicorn.Server, "run", SERVE)
    with (
        server.in_background(seen.access) as address,
        httpx.Client(base_url=address, trust_env=False) as page,
    ):
        assert page.get("/api/words/en").json()["cause"] == code
        assert page.get("/api/words/da").is_success


def test_the_qr_code_holds_the_link_with_the_token(started):
    seen = started("--lan")
    link = re.search(r"http://192\.168\.1\.20:\d+/\?token=(\S+)", seen.result.stdout)
    assert (seen.address, seen.access.token) == ("0.0.0.0", link[1])
    lines = [line for line in seen.result.stdout.splitlines() if line.startswith("█")]
    drawn = [[mark not in light for mark in line] for line in lines for light in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make_qr(link[0]).matrix_iter()]
    assert drawn[: len(code) - 1] == code[:-1]


def test_a_new_token_shuts_old_links_out_of_a_server_that_is_running(started, monkeypatch):
    old = started("--lan").access
    monkeypatch.setattr(uvicorn.Server, "run", SERVE)
    with (
        server.in_background(old) as address,
        httpx.Client(base_url=address, trust_env=False) as phone,
    ):
        assert phone.get(f"/api/rules?token={old.token}").is_success  # and sets the cookie
        assert phone.get("/api/rules").is_success
        new = network.token(renew=True)
        assert phone.get(f"/api/rules?token={old.token}").status_code == 401
        assert phone.get("/api/rules").status_code == 401
        assert phone.get(f"/api/rules?token={new}").is_success
        assert phone.get("/api/rules").is_success


def test_the_token_lasts_until_it_is_replaced(started, home):
    first = started("--lan").access.token
    assert started("--lan").access.token == first
    second = started("--lan", "--new-token").access.token
    assert started("--lan").access.token == second != first
    assert sys.platform == "win32" or (home / "token.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("text", ["", "[]", '{"token": ""}', '{"token": null}', '{"token": "a"}'])
def test_a_damaged_token_is_replaced_by_a_strong_one(home, text):
    home.mkdir()
    (home / "token.json").write_text(text, encoding="utf-8")
    assert len(network.token()) >= 22


def test_allow_host_admits_a_name_and_refuses_what_is_none(started):
    assert started("--allow-host", "Laptop.Example:8765").access.hosts == {"laptop.example"}
    for name in ("*", "http://laptop.example/", ""):
        assert started("--allow-host", name).result.exit_code == 2


def test_the_likeliest_address_comes_first(monkeypatch):
    found = adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.7", eth1="169.254.3.3")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found + adapters(wlan0="192.168.1.20"))
    assert network.addresses() == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_a_port_in_use_is_named_and_costs_no_token():
    token = network.token()
    with server.listen(0) as taken:
        result = run("serve", "--new-token", "--port", str(taken.getsockname()[1]))
    assert (result.exit_code, "in use" in result.stderr, network.token()) == (1, True, token)


@pytest.mark.skipif(sys.platform == "win32", reason="sends the signal of Ctrl-C")
def test_the_real_command_serves_until_ctrl_c_and_ends_calmly_in_mid_request():
    with subprocess.Popen(
        [sys.executable, "-m", "feudbot", "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    ) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            with closing(HTTPConnection(urlsplit(address).netloc)) as unfinished:
                unfinished.request("POST", "/api/best", b"{", {"Content-Length": "2"})
                search = f"{address}api/best?strategy=greedy"
                answer = httpx.post(search, json=POSITION, timeout=120, trust_env=False)
                process.send_signal(signal.SIGINT)
                errors = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert answer.json()["position"]["board"] == POSITION["board"]
    assert (process.returncode, errors.splitlines()[-1]) == (130, "Stopped.")
    assert "Traceback" not in errors


def test_any_name_but_this_computers_own_needs_the_token(started, monkeypatch):
    assert started("--allow-host", "localhost").access.token is None
    seen = started("--allow-host", "proxy.example")
    assert (seen.address, seen.access.token in seen.result.stdout) == ("127.0.0.1", True)
    monkeypatch.setattr(uvicorn.Server, "run", SERVE)
    with server.in_background(seen.access) as address:

        def status(**headers):
            return httpx.get(f"{address}/api/rules", headers=headers, trust_env=False).status_code

        assert (status(), status(host="proxy.example")) == (200, 401)
        assert (
            status(forwarded="for=127.0.0.2") == status(**{"x-forwarded-for": "127.0.0.2"}) == 401
        )
        assert status(host="proxy.example", authorization=f"Bearer {seen.access.token}") == 200
