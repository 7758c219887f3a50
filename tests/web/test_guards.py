"""Who is let in. Every request here goes to our own server on loopback."""

import httpx
import pytest
from playwright.sync_api import expect

from feudbot.web.guards import Access
from feudbot.web.server import in_background
from tests.web.routes import GOOD

TOKEN = "a-token-for-the-tests"
BAN = {"url": "/api/words/da/ban", "json": {"words": ["HUS"]}}


@pytest.fixture(scope="module")
def locked_server():
    with in_background(Access(TOKEN, {"laptop.example"})) as address:
        yield address


@pytest.fixture
def locked(locked_server):
    with httpx.Client(base_url=locked_server, timeout=60, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    "path", ["/", "/static/shared/base.css", "/openapi.json", "/api/rules", "/x"]
)
@pytest.mark.parametrize("token", [None, "", "wrong", TOKEN[:-1], "æøå"])
def test_without_the_token_nobody_gets_anything(locked, path, token):
    answer = locked.get(path, params={} if token is None else {"token": token})
    assert (answer.status_code, answer.json()["code"]) == (401, "token")
    assert "set-cookie" not in answer.headers


def test_every_route_asks_for_the_token(locked):
    for route in GOOD:
        answer = locked.request(*route.split())
        assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer"), route


def test_the_token_goes_in_a_header_or_the_link_and_then_in_a_cookie(locked):
    assert locked.get("/api/rules", headers={"Authorization": f"Bearer {TOKEN}"}).is_success
    assert not locked.get("/api/rules").is_success
    assert "HttpOnly" in locked.get("/", params={"token": TOKEN}).headers["set-cookie"]
    assert locked.get("/api/rules").is_success


def test_a_new_link_replaces_an_old_cookie(locked):
    answer = locked.get("/", params={"token": TOKEN}, headers={"Cookie": "feudbot_token=old"})
    assert answer.cookies["feudbot_token"] == TOKEN


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("Laptop.Example", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("other.example@localhost", 403),
        ("192.0.2.1", 403),
        ("[", 403),
        ("", 403),
    ],
)
def test_only_known_host_names_are_answered(locked, host, status):
    assert locked.get("/", params={"token": TOKEN}, headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_another_site_changes_nothing(client, headers):
    answer = client.post(**BAN, headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (403, "other_site")
    assert client.get("/api/words/da").json()["banned"] == []


def test_another_site_may_link_to_a_page_but_not_to_the_api_or_frame_it(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert (
        "frame-ancestors 'none'" in client.get("/", headers=link).headers["content-security-policy"]
    )
    assert client.get("/api/rules", headers=link).status_code == 403
    assert client.get("/", headers=link | {"Sec-Fetch-Dest": "iframe"}).status_code == 403


def test_only_the_pages_files_are_served(client):
    assert client.get("/static/shared/api.js").headers["content-type"].startswith("text/javascript")
    for path in ("%2e%2e/app.py", "%00", "x" * 5000, "shared"):
        assert client.get(f"/static/{path}").status_code == 404


def test_the_link_opens_the_whole_page_in_a_browser(new_page, locked_server):
    page = new_page(base_url=locked_server)
    assert page.goto("/?token=old").status == 401
    expect(page.locator("p").first).to_contain_text("scan the QR code")
    page.goto(f"/?token={TOKEN}")
    page.get_by_role("button", name="Enter a position by hand").click()
    expect(page.locator("#tiles-left")).to_contain_text("97 in the bag")
    assert TOKEN in page.url  # so that a bookmark holds it
