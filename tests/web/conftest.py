"""A live server on loopback, and pages of one Chromium that lasts the whole run.

The server runs in this process, so it sees each test's own FEUDBOT_HOME and patches.
"""

from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from feudbot.coach import mistake_cards, plan
from feudbot.service import advice, games, threats
from feudbot.service.coach import played
from feudbot.service.history import reviews
from feudbot.strategy.thinking import Thinking
from feudbot.web.server import in_background
from tests.chromium import find_chromium
from tests.puzzles.examples import set_clock
from tests.web.routes import Api

PATIENCE = 120  # seconds; a busy machine may be compiling the engine
SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


@pytest.fixture(scope="session")
def server():
    """The address, such as http://127.0.0.1:49152."""
    with in_background() as address:
        yield address


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def _api(server):
    with httpx.Client(base_url=server, timeout=PATIENCE, trust_env=False) as client:
        yield Api(client, client.get("/openapi.json").json())


@pytest.fixture
def api(_api, monkeypatch):
    """A client for the routes' tables, on the day of their puzzles."""
    set_clock(monkeypatch)
    return _api


@pytest.fixture
def searched(monkeypatch):
    """The advice page's searches take little effort. Lists each as (thinking, report)."""
    reports, consult = [], advice.consult_steps

    def briefly(reading, words, thinking, **more):
        brief = replace(thinking, n=20, effort=0.02, threads=1)
        report = yield from consult(reading, words, brief, **more)
        reports.append((thinking, report))
        return report

    monkeypatch.setattr(advice, "consult_steps", briefly)
    monkeypatch.setattr(threats.SquareQuestion, "thinking", lambda _: Thinking(n=20, effort=0.02))
    for module in games, reviews:
        monkeypatch.setattr(module, "BRIEF", replace(games.BRIEF, n=10, effort=0.01, threads=1))
    return reports


@pytest.fixture
def short_training(searched, monkeypatch):
    """The day has two words, and no self-played positions unless a test asks for them."""
    look = replace(mistake_cards.SECOND_LOOK, n=20, effort=0.02, threads=1)
    monkeypatch.setattr(mistake_cards, "SECOND_LOOK", look)
    monkeypatch.setattr(played, "BRIEF", reviews.BRIEF)
    monkeypatch.setitem(plan.A_DAY, "word", 2)
    monkeypatch.setattr(plan, "_SELF_PLAYED", 0)


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server):
    """new_page("phone", locale="da-DK") is a fresh visitor, who has yet to `goto("/")`.

    The test fails if a page throws an error, or its security policy blocks something.
    """
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def new_page(screen="phone", **options):
        usual = {"base_url": server, "locale": "en-GB", "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | SCREENS[screen] | options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", note)
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(new_page):
    return new_page("phone")


@pytest.fixture
def desktop(new_page):
    return new_page("desktop")


@pytest.fixture(params=SCREENS)
def page(request, new_page):
    """The test runs at both sizes."""
    return new_page(request.param)
