"""Several people at the puzzles of one server, on a network that loses answers."""

import pytest
from playwright.sync_api import expect

from feudbot.play.puzzles import free_grid
from feudbot.service import puzzle_progress, settings
from feudbot.web.guards import Access
from feudbot.web.server import in_background
from tests.puzzles.examples import DAY, set_clock
from tests.web.finger import Finger
from tests.web.fitting import turn_to
from tests.web.puzzling import link_in, named, press, shows, store, use_few_words, visit, write

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_LOOKS = """const send = fetch;
window.looks = 0;
window.fetch = (address, more) => {
  looks += `${address}`.includes("standings");
  return send(address, more);
};"""


@pytest.fixture(autouse=True)
def day_and_words(monkeypatch, tmp_path):
    set_clock(monkeypatch)
    use_few_words(tmp_path)


class Player:
    """Taps everything twice."""

    def __init__(self, page):
        self.page, self.finger = page, Finger(page)

    def tap(self, name):
        self.finger.double_tap(named(self.page, name))

    def tap_unanswered(self, name, route):
        """The server does the work, and the page hears nothing of it."""

        def drop(sent):
            assert sent.fetch().ok
            sent.abort()

        self.page.route(f"**/{route}", drop)
        with self.page.expect_event("requestfailed"):
            self.tap(name)
        expect(self.page.get_by_role("alert").last).not_to_be_empty()
        self.page.unroute(f"**/{route}")

    def hand_in(self, label, name):
        self.tap(label)
        self.page.get_by_role("dialog").get_by_role("textbox").fill(name)
        self.tap_unanswered(label, "hand-in")
        self.tap(label)


def test_two_browsers_play_both_puzzles_at_once(new_page):
    settings.remember_language("fi")
    ann, bo = Player(new_page()), Player(new_page(locale="da-DK"))
    for player, word in (ann, "rule"), (bo, "vane"):
        write(visit(player.page, "/puzzles"), "D4", word)
        expect(player.page.locator("#preview")).to_have_class("good")
    ann.tap_unanswered("Play", "play")
    bo.tap("Spil")
    ann.tap("Play")
    bo.tap("Meld pas")
    bo.tap_unanswered("Ja, meld pas", "play")
    bo.tap("Meld pas")
    bo.tap("Ja, meld pas")
    shows(bo.page, "#strip", "Træk 3 af 3")
    shows(ann.page, "#strip", "10Play 2 of 3")

    for player, word in (ann, "howl"), (bo, "havn"):
        write(visit(player.page, "/puzzles?puzzle=free-grid"), "C3", word)
    ann.hand_in("Hand in", "Ann")
    bo.hand_in("Aflever", "Bo")
    shows(ann.page, "dialog", "You are number 1 today.")
    shows(bo.page, "dialog", "Du er nummer 1 i dag.")
    shows(ann.page, "dialog", "1. Ann75")
    expect(ann.page.get_by_role("dialog")).not_to_contain_text("Bo")

    # Bo takes up Ann's challenge, and plays her deals.
    visit(bo.page, link_in(ann.page.get_by_role("dialog")))
    shows(bo.page, "#notices", "Slå 75 point")
    expect(bo.page.locator("#board .tile")).to_have_count(0)
    write(bo.page, "A1", "howl")
    write(bo.page, "A3", "mu")
    bo.hand_in("Aflever", "Bo")
    shows(bo.page, "dialog", "Du slog udfordringen på 75 point!")
    ann.page.evaluate(HIDE, False)
    shows(ann.page, "dialog", "2. Ann75")
    write(visit(bo.page, "/puzzles?puzzle=three-plays&language=en&beat=10"), "D4", "rules")
    bo.tap("Spil")
    shows(bo.page, "#strip", "Træk 2 af 3")

    shows(visit(bo.page, "/puzzles?puzzle=three-plays"), "#side", "VANE")
    shows(visit(ann.page, "/puzzles?puzzle=three-plays"), "#strip", "10Play 2 of 3")
    assert settings.last_language() == "fi"


def test_a_slow_double_tap_does_not_answer_the_question_that_it_raises(phone):
    turn_to(phone, "short")
    page, finger = visit(phone, "/puzzles"), Finger(phone)
    finger.double_tap(named(page, "Pass"), apart=0.55)
    finger.tap(named(page.get_by_role("dialog"), "Cancel"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    shows(page, "#strip", "Play 1 of 3")


def test_a_play_whose_answer_is_late_can_be_sent_again_and_counts_once(desktop):
    page, late = visit(desktop, "/puzzles"), []
    page.route("**/play", lambda sent: late.append(sent), times=1)
    for _ in range(2):
        press(page, "Pass")
        press(page, "Yes, pass")
    shows(page, "#strip", "Play 2 of 3")
    write(page, "D4", "rule")
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/play")):
        late[0].continue_()
    press(page, "Play")
    shows(page, "#strip", "10Play 3 of 3")


def test_the_language_starts_as_the_pages_and_stays_once_play_begins(new_page):
    page = visit(new_page("desktop", locale="sv-SE"), "/puzzles")
    menu = page.locator("#language")
    expect(menu).to_have_value("en")
    store(page, {"page-language": "da"})
    page.reload()
    expect(menu).to_have_value("da")
    expect(page.locator("#rack .tile")).to_have_count(7)
    write(page, "D4", "v")
    store(page, {"game-language.advice": "nl", "game-language.play": "fi", "page-language": "en"})
    for puzzle in "three-plays", "free-grid":
        visit(page, f"/puzzles?puzzle={puzzle}")
        expect(menu).to_have_value("da")


def test_a_game_from_the_release_sets_the_language_of_both_puzzles(desktop):
    desktop.goto("/openapi.json")
    store(desktop, {f"puzzle.three-plays.{DAY}.da.easy": [[]], "game-language.advice": "nl"})
    expect(visit(desktop, "/puzzles?puzzle=free-grid").locator("#language")).to_have_value("da")


def test_the_top_five_stays_fresh_but_only_while_it_is_seen(desktop):
    desktop.clock.install()
    desktop.add_init_script(COUNT_LOOKS)
    page, deal = visit(desktop, "/puzzles?puzzle=free-grid"), free_grid.deal(DAY, "en")
    shows(page, "#standings", "Nobody has handed in")
    grid = free_grid.read_grid(deal, [[0, 0, "M", 6], [0, 1, "U", 5]])
    puzzle_progress.hand_in(deal, grid, "Åse", {"MU"})
    page.clock.fast_forward("00:11")
    shows(page, "#standings", "1. Åse22")
    page.evaluate(HIDE, True)
    looks = page.evaluate("looks")
    puzzle_progress.hand_in(deal, grid, "Bo", {"MU"})
    page.clock.fast_forward("05:00")
    assert page.evaluate("looks") == looks
    page.evaluate(HIDE, False)
    shows(page, "#standings", "2. Bo22")


def test_a_challenge_goes_to_the_share_sheet_without_the_token(desktop):
    desktop.add_init_script("navigator.share = async (given) => void (window.shared = given)")
    with in_background(Access("a-secret")) as address:
        page = visit(desktop, f"{address}/puzzles?token=a-secret&puzzle=free-grid")
        write(page, "A1", "howl")
        press(page, "Check words")
        press(page, "Share as a challenge")
        shared = page.evaluate("shared")
        assert shared["url"] == f"{address}/puzzles?puzzle=free-grid&date={DAY}&language=en&beat=75"
        assert shared["text"].startswith("I scored 75 with 4 tiles")
        shows(page, "#best", "on this computer only")
        shows(visit(page, shared["url"]), "#notices", "Challenge: beat 75.")
        page.goto("about:blank")
