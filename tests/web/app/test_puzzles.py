"""The puzzles in the phone app, in flight mode."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from scripts.app_driver import call
from tests.web.puzzling import link_in, press, shows, store, tour, visit, write

DEAL = "date=2027-03-14&language=en"


def test_a_best_grid_its_challenge_and_the_archive(offline):
    page = visit(offline, f"puzzles.html?puzzle=free-grid&{DEAL}")
    write(page, "C3", "howl")
    press(page, "Hand in")
    page.get_by_label("Screen name").fill("Bo")
    page.keyboard.press("Enter")
    shows(page, "dialog", "Your best: 75")
    link = link_in(page.get_by_role("dialog"))
    assert link.endswith(f"/some/where/puzzles.html?puzzle=free-grid&{DEAL}&beat=75")
    press(page, "Play again")
    expect(page.locator("#score")).to_have_text("0")
    shows(visit(page, link), "#notices", "Challenge: beat 75.")
    press(page, "Lay it again")
    expect(page.locator("#score")).to_have_text("75")

    today = datetime.fromisoformat(call(page, "/api/puzzle/today", {})["today"]).date()
    for day in today, today - timedelta(days=1):
        game = call(page, "/api/puzzle/three-plays", {"date": str(day), "language": "en"})
        store(page, {f"puzzle.three-plays.{day}.en.easy": game["computer_turns"]})
    visit(page, "puzzles.html?puzzle=three-plays&level=hard")
    press(page, "Hint: where?")
    expect(page.locator(".hints p")).to_have_count(1)
    press(page, "Archive and streak")
    shows(page, "dialog", "Streak: 2 days.")
    expect(page.get_by_role("link", name="Today, Hard, begun")).to_be_visible()


def test_one_document_and_one_worker_serve_practice_and_every_puzzle(offline):
    offline.goto("play.html")
    expect(offline.locator("#setup")).to_be_visible()
    started = []
    for event in "worker", "domcontentloaded":
        offline.on(event, lambda source: started.append(source))
    tour(offline)
    assert (started, len(offline.workers)) == ([], 1)
