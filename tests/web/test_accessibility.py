"""axe-core on every view, light and dark."""

import json
import os
import shutil

import pytest

from scripts.build_app import archives, parts
from tests.puzzles.examples import set_clock
from tests.web import playing, puzzling, training
from tests.web.advising import choose, listed, press, settled, square, visit
from tests.web.examples import played, smudged, typed

pytestmark = pytest.mark.usefixtures("searched")

AXE = "axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
# The board's 225 squares take most of a run, so they are checked only where they first appear.
SERIOUS = """async (exclude) => {
  const { violations } = await axe.run({ exclude }, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""


@pytest.fixture
def phone(new_page):
    """axe-core sets styles that the page's own policy forbids."""
    return new_page(bypass_csp=True)


@pytest.fixture(scope="module")
def axe(files_of_axe):
    def check(page, *, board=False):
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(files_of_axe["package/axe.min.js"].decode())
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(SERIOUS, [] if board else [".squares"]) == [], scheme

    return check


@pytest.fixture(scope="module")
def files_of_axe():
    if not shutil.which("npm") and not os.environ.get("FEUDBOT_REQUIRE_BROWSER"):
        pytest.skip("axe-core comes with npm.")
    return archives.from_tar(parts.npm_tarball(*AXE))


def test_the_games_the_review_and_the_settings(phone, axe):
    visit(phone)
    axe(phone)
    positions = [played(1)[0][0], played(1)[2][0], played(1)[4][0], played(2)[4][0]]
    choose(phone, *(json.dumps(position.to_dict()).encode() for position in positions), b"junk")
    rows = listed(phone)
    axe(phone)
    press(phone, "Settings")
    phone.locator("#own-words .faint").wait_for()
    axe(phone)
    phone.keyboard.press("Escape")
    rows.last.get_by_role("button").click()
    phone.locator("summary").click()
    axe(phone)
    phone.get_by_role("link", name="See the review").click()
    phone.locator("html[data-view=review] main:has(.turn):not(:has(.spinner, progress))").wait_for()
    axe(phone)
    phone.locator("button.turn").first.click()
    phone.locator(".board").wait_for()
    axe(phone)


def test_the_advice_and_its_panels(phone, axe):
    visit(phone)
    choose(phone, smudged(typed("KAFFER?", scores=[10, 30]), (7, 8)))
    settled(phone)
    axe(phone, board=True)
    for opener, part in [
        (phone.locator("#why"), "#reasons"),
        (phone.locator("#aim-all"), "#more-moves"),
        (phone.locator("#tiles-left"), "#unseen"),
        (phone.locator(".word"), ".checked"),
        (square(phone, "H9"), "#threat-0"),
        (square(phone, "I8"), ".keys"),
        (phone.locator("#lay"), "#my-move"),
    ]:
        opener.click()
        phone.locator(part).first.wait_for()
        axe(phone)
        phone.keyboard.press("Escape")
    for button in "#coach-me", "#hint":
        phone.locator(button).press("Enter")
    axe(phone)


def test_practice_and_the_puzzles(phone, axe, monkeypatch):
    set_clock(monkeypatch)
    phone.goto("/play")
    phone.locator("#setup").wait_for()
    axe(phone)
    axe(playing.sit(phone))
    for puzzle in "three-plays", "free-grid":
        axe(puzzling.visit(phone, f"/puzzles?puzzle={puzzle}"), board=puzzle == "free-grid")


@pytest.mark.usefixtures("short_training")
def test_the_coach(phone, axe):
    training.put_words()
    training.put_progress([0, 1])
    training.visit(phone)
    phone.locator("#kinds summary").first.click()
    axe(phone)
    press(phone, "Start")
    training.card_on_show(phone)
    axe(phone)
    phone.keyboard.type("q\n")
    training.judged(phone, "right")
    axe(phone)
    press(phone, "Next")
    training.give_up_all(phone)
    axe(phone)
    phone.goto(f"/train?game={training.lost_game()}")
    training.card_on_show(phone)
    axe(phone)
    for _ in "asked", "sure":
        playing.press(phone, "Pass")
    training.judged(phone, "wrong")
    axe(phone)
