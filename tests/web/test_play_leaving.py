"""Practice and the puzzles in one document: going between them, also while answers are due."""

import pytest
from playwright.sync_api import expect

from feudbot import words
from tests.puzzles.examples import set_clock
from tests.web.playing import game_of, laid, lay, press, sit, square
from tests.web.puzzling import shows, tour, turn_to_section, use_few_words, visit, write

COUNT_REQUESTS = """const send = fetch;
window.asked = [];
window.fetch = (address, more) => (asked.push(`${address}`), send(address, more));"""


@pytest.fixture(autouse=True)
def day_and_words(monkeypatch, tmp_path):
    set_clock(monkeypatch)
    use_few_words(tmp_path)


class Held:
    """The next request to a route waits until it is let go."""

    def __init__(self, page, route):
        self.page, self.routes = page, []
        page.route(f"**/api/{route}*", self._hold)

    def _hold(self, route):
        if self.routes:
            route.continue_()
        else:
            self.routes.append(route)

    def let_go(self, **answer):
        """It ends when the page has dealt with the answer."""
        [route] = self.routes
        with self.page.expect_event("requestfinished", lambda sent: sent == route.request):
            route.fulfill(**answer) if answer else route.continue_()
        self.page.evaluate("fetch('/api/rules').then(() => null)")


def to_puzzles(page):
    turn_to_section(page, "Puzzles")
    expect(page.locator("#puzzle.ready")).to_be_visible()


def to_practice(page, screen="#game"):
    turn_to_section(page, "Practice")
    expect(page.locator(screen)).to_be_visible()


def test_no_link_or_choice_loads_another_document(desktop, tmp_path):
    words.import_list(tmp_path / "words.txt", "da")  # so that the bot is quick
    desktop.goto("/play")
    desktop.evaluate("window.isFirstDocument = true")
    tour(desktop)
    assert desktop.evaluate("window.isFirstDocument")


def test_practices_late_answers_leave_the_puzzle_alone(phone):
    page = sit(phone, colours="wood")
    statistics, meaning, turn = (Held(page, f"play/{r}") for r in ("statistics", "square", "turn"))
    press(page, "Statistics")
    square(page, "J8").click()
    press(page, "Pass")
    press(page, "Pass")
    to_puzzles(page)
    page.evaluate("scrollTo(0, 50)")
    statistics.let_go()
    meaning.let_go(status=400, json={"code": "refused", "error": "No."})
    turn.let_go()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#problem")).to_be_empty()
    expect(page.locator("body")).to_have_attribute("data-colours", "standard")
    assert (page.evaluate("scrollY"), page.locator("#board .tile").count()) == (50, 0)
    to_practice(page)
    expect(page.locator("#history tr")).to_have_count(2)
    expect(page.locator("body")).to_have_attribute("data-colours", "wood")


def test_a_puzzles_play_and_grid_arrive_though_it_was_left(desktop):
    page = visit(desktop, "/puzzles")
    play, keep = Held(page, "puzzle/three-plays/play"), Held(page, "puzzle/free-grid/keep")
    check = Held(page, "puzzle/free-grid/check")
    write(page, "D4", "rule")
    press(page, "Play")
    to_practice(page, "#setup")
    to_puzzles(page)
    play.let_go()
    shows(page, "#strip", "10Play 2 of 3")

    page.locator("#tab-free-grid").click()
    expect(page.locator("#words")).to_be_visible()
    write(page, "A1", "howl")
    press(page, "Hand in")
    to_practice(page, "#setup")
    check.let_go()
    keep.let_go()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert not page.evaluate("document.body.className || document.body.dataset.colours")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('puzzle-draft')")
    to_puzzles(page)
    expect(page.locator("#board .letter")).to_have_text(list("HOWL"))


def test_a_hidden_view_asks_nothing_and_its_clock_stands_still(desktop):
    desktop.clock.install(time=0)
    desktop.clock.pause_at(1)
    desktop.add_init_script(COUNT_REQUESTS)
    page = sit(desktop, timer=30, opponent="person", names=("Ida", "Bo"))

    def asked_in_a_minute():
        page.evaluate("asked.length = 0; dispatchEvent(new Event('online'))")
        page.clock.fast_forward(60_000)
        return {address.split("/")[2] for address in page.evaluate("asked")}

    press(page, "Ida: show my tiles")
    lay(page, [(6, 7, "A")])
    page.clock.fast_forward(3000)
    with page.expect_response("**/api/play/clock"):
        to_puzzles(page)
    page.locator("#tab-free-grid").click()
    expect(page.locator("#standings")).to_be_visible()
    assert (asked_in_a_minute(), game_of(page).seconds) == ({"puzzle"}, 3)
    to_practice(page)
    expect(page.locator("#clock")).to_have_text("0:27")
    expect(page.locator("#rack .tile")).to_have_count(0)
    press(page, "Ida: show my tiles")
    assert (laid(page), asked_in_a_minute()) == (["H7A"], {"play"})


def test_practice_is_up_to_date_on_coming_back(desktop):
    page = sit(desktop)
    to_puzzles(page)
    other = page.context.new_page()
    other.goto("/play")
    expect(other.locator("#game")).to_be_visible()
    for name in "Pass", "Pass":
        press(other, name)
    expect(other.locator("#history tr")).to_have_count(2)
    to_practice(page)
    expect(page.locator("#history tr")).to_have_count(2)


def test_a_word_that_is_allowed_in_the_settings_counts_for_the_laid_tiles(desktop):
    def allow_in_settings(word):
        words.allow("en", [word])
        desktop.evaluate("import('/static/settings/options.js').then(m => m.wordsChanged())")

    page = sit(desktop)
    lay(page, [(6, 7, "A")])
    expect(page.locator("#status .wrong")).to_be_visible()
    allow_in_settings("AM")
    expect(page.locator("#primary")).to_be_enabled()
    to_puzzles(page)
    write(page, "D4", "lure")
    expect(page.locator("#preview")).to_have_class("wrong")
    allow_in_settings("LURE")
    expect(page.locator("#preview")).to_have_class("good")


def test_a_review_that_was_left_goes_on_and_the_link_leads_back_to_the_game(desktop):
    page = sit(desktop)
    for name in "Pass", "Pass", "Resign", "Resign":
        press(page, name)
    Held(page, "play/analysis")
    press(page, "Review the game")
    to_puzzles(page)
    page.go_back()
    page.locator("#review-turn-0").click()
    for travel, count in ("back", 0), ("forward", 1):
        page.evaluate(f"history.{travel}()")
        expect(page.locator("#analysis:not([hidden]) .report.open")).to_have_count(count)
    to_practice(page)
    page.wait_for_function("() => !history.state?.depth")
    page.go_back()
    expect(page).to_have_url("about:blank")
