"""What is remembered of a browser's puzzles: the best grid, the hints, the archive."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.puzzles.examples import DAY, set_clock
from tests.web.puzzling import (
    link_in,
    named,
    press,
    shows,
    square,
    store,
    use_few_words,
    visit,
    write,
)


@pytest.fixture(autouse=True)
def day_and_words(monkeypatch, tmp_path):
    set_clock(monkeypatch)
    use_few_words(tmp_path)


def clear(page):
    press(page, "Clear")
    press(page, "Take all tiles back")


def test_the_best_grid_outlasts_a_worse_one(desktop):
    page = visit(desktop, "/puzzles?puzzle=free-grid")
    write(page, "C3", "howl")
    clear(page)  # unchecked
    shows(page, "#best", "Your best: 75")
    write(page, "A1", "mu")
    press(page, "Check words")
    shows(page, "#tally", "22Checked")
    write(page, "A3", "chyme")  # scores more, but is no word here
    press(page, "Check words")
    shows(page, "#tally", "Has mistakesLast checked: 22")

    page.reload()
    shows(page, "#tally", "UncheckedLast checked: 22")
    press(page, "Show it")
    expect(page.locator("dialog .letter")).to_have_text(list("HOWL"))
    press(page, "Close")
    press(page, "Lay it again")
    press(page, "Yes, replace it")
    expect(page.locator("#board .letter")).to_have_text(list("HOWL"))
    expect(page.locator("#score")).to_have_text("75")
    press(page, "Play again")
    expect(page.locator("#score")).to_have_text("0")
    assert link_in(page.locator("#best")).endswith("&beat=75")


def test_a_grid_that_beats_the_best_is_not_replaced_by_it(desktop):
    page = visit(desktop, "/puzzles?puzzle=free-grid")
    write(page, "A1", "mu")
    press(page, "Check words")
    shows(page, "#best", "Your best: 22")
    write(page, "C3", "howl")
    press(page, "Lay it again")
    shows(page, "#best", "Your best: 97")
    expect(page.locator("#board .letter")).to_have_text(list("MUHOWL"))
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_offline_a_changed_grid_is_unchecked_and_is_not_cleared_unjudged(desktop):
    page = visit(desktop, "/puzzles?puzzle=free-grid")
    write(page, "C3", "howl")
    press(page, "Check words")
    expect(page.locator("#tally")).to_have_text("75Checked")
    page.context.set_offline(True)
    write(page, "A1", "mu")
    expect(page.locator("#tally")).to_have_text("?UncheckedLast checked: 75")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/check")):
        clear(page)
    shows(page, "#problem", "does not answer")
    page.context.set_offline(False)
    expect(page.locator("#tally")).to_have_text("97UncheckedLast checked: 75")
    expect(page.locator("#problem")).to_be_empty()
    clear(page)
    shows(page, "#best", "Your best: 97")


def test_tiles_laid_without_a_network_get_their_score(desktop):
    desktop.clock.install()
    page = visit(desktop, "/puzzles")
    page.route("**/api/**", lambda route: route.abort())
    write(page, "D4", "rule")
    expect(page.locator("#preview")).to_have_class("wrong")
    page.unroute("**/api/**")
    page.clock.fast_forward("00:03")
    expect(square(page, "G4")).to_have_attribute("data-badge", "10")


def test_a_challenge_is_beaten_tied_or_not_met(desktop):
    page = visit(desktop, "/puzzles")
    write(page, "D4", "rule")
    for turn, names in enumerate([["Play"], *[["Pass", "Yes, pass"]] * 2], 1):
        shows(page, "#strip", f"Play {turn} of 3")
        for name in names:
            press(page, name)
    expect(page.locator("#actions")).to_be_hidden()
    for score, outcome in (9, "Beaten"), (10, "Tied"), (11, "Stands"):
        said = visit(page, f"/puzzles?beat={score}").locator("[data-outcome]")
        expect(said).to_have_attribute("data-outcome", f"challenge{outcome}")


def test_today_moves_on_at_midnight_in_the_archive_and_the_choice_of_day(desktop, monkeypatch):
    desktop.clock.install()
    page = visit(desktop, "/puzzles?puzzle=free-grid")
    write(page, "A1", "mu")
    press(page, "Check words")
    shows(page, "#best", "22")
    press(page, "Archive and streak")
    rows = page.locator(".archive td")
    expect(rows.first).to_contain_text("22")
    set_clock(monkeypatch, tomorrow := DAY + timedelta(days=1), "00:00")
    page.clock.fast_forward("12:00:00")
    expect(rows.nth(1)).to_contain_text("22")
    expect(page.locator("#day")).to_have_attribute("max", str(tomorrow))
    rows.nth(1).get_by_role("link").click()
    expect(page).to_have_url(re.compile(f"date={DAY}"))
    expect(page.locator("#board .tile")).to_have_count(2)


def test_another_days_grid_is_scored_without_a_name(desktop):
    page = visit(desktop, f"/puzzles?puzzle=free-grid&date={DAY}")
    with pytest.MonkeyPatch.context() as patch:
        set_clock(patch, DAY + timedelta(days=1))
        write(visit(page, page.url), "C3", "howl")
        press(page, "Hand in")
        shows(page, "dialog", "You scored 75✕Only today's puzzle counts")


def test_a_turns_tiles_and_hints_outlast_a_reload(phone):
    page = visit(phone, "/puzzles")
    press(page, "Hint: where?")
    shows(page, "#preview", "A tile goes on")
    assert page.evaluate("scrollY") == 0
    write(page, "D4", "rule")
    page.reload()
    expect(page.locator("#board .new .letter")).to_have_text(list("RULE"))
    expect(named(page, "Hint: how big?")).to_be_visible()
    press(page, "Play")
    shows(page, "#strip", "10Play 2 of 3")
    page.reload()
    expect(named(page, "Hint: where?")).to_be_visible()
    expect(page.locator("#board .new")).to_have_count(0)


def test_a_tab_keeps_its_puzzle_and_its_challenge(desktop):
    page = visit(desktop, "/puzzles")
    store(page, {"puzzle": "free-grid"})  # as another tab does
    page.reload()
    shows(page, "#strip", "Play 1 of 3")
    visit(page, "/puzzles?puzzle=three-plays&language=da&level=hard&beat=50")
    page.get_by_role("link", name="Free Grid").click()
    shows(page, "#strip", "Unchecked")
    expect(page.locator("#language")).to_have_value("en")
    page.get_by_role("link", name="Three Plays").click()
    shows(page, "#notices", "Challenge: beat 50.")
    expect(page.get_by_label("Level")).to_have_value("hard")


def test_a_wild_that_changes_places_forgets_its_letter(desktop):
    page = visit(desktop, "/puzzles?puzzle=free-grid")
    write(page, "A1", "mz")
    square(page, "A1").drag_to(square(page, "B1"))
    press(page, "U")
    expect(page.locator("#board .letter")).to_have_text(list("UM"))


def test_a_game_with_hints_is_no_unaided_win(desktop):
    page = visit(desktop, "/puzzles")
    for turn in range(1, 4):
        shows(page, "#strip", f"Play {turn} of 3")
        for hint in "Hint: where?", "Hint: how big?", "Show the answer":
            press(page, hint)
        if page.locator("#board .new").count():
            press(page, "Play")
        else:
            press(page, "Pass")
            press(page, "Yes, pass")
    shows(page, "#strip", "Over par, with hints")
    page.reload()
    shows(page, "#preview", "You took 9 hints")
    shows(page, "#side", "Streak: 0 days")
    score, link = page.locator("#score").inner_text(), link_in(page.locator("#side"))
    assert page.get_by_label("Your challenge").input_value().startswith("With hints, I scored")
    assert link.endswith(
        f"?puzzle=three-plays&date={DAY}&language=en&level=easy&beat={score}&hints=1"
    )
    press(page, "Archive and streak")
    expect(page.get_by_role("link", name="Today, Easy, won with hints")).to_have_text(f"☆ {score}")
    shows(visit(page, link), "#notices", f"beat {score}, scored with hints")


def test_the_archive_shows_what_the_release_stored(desktop, client):
    kept = {f"puzzle.three-plays.{DAY}.en.hard": [[]], f"puzzle.three-plays.{DAY}.da.easy": "?"}
    for ago in 1, 2, 4:
        day = DAY - timedelta(days=ago)
        game = client.post("/api/puzzle/three-plays", json={"date": str(day), "language": "da"})
        kept[f"puzzle.three-plays.{day}.da.easy"] = game.json()["computer_turns"]
    for ago in range(3, 63):
        kept[f"puzzle.three-plays.{DAY - timedelta(days=ago)}.en.medium"] = [[], [], []]
    kept[f"puzzle.free-grid.{DAY}.en"] = [[0, 0, "M", 6], [0, 1, "U", 5]]
    desktop.goto("/openapi.json")
    store(desktop, kept)
    page = visit(desktop, "/puzzles?language=en")
    press(page, "Archive and streak")
    shows(page, "dialog", "Streak: 2 days. Longest: 2 days.")
    for kind, count in ("won", 3), ("lost", 60), ("begun", 1), ("unreadable", 1):
        expect(page.locator(f".archive .{kind}")).to_have_count(count)
    page.get_by_role("link", name="13 Mar 2027, Danish, Easy, won").click()
    shows(page, "#strip", "You beat par!")
    shows(page, "#side", "Streak: 2 days")

    visit(page, "/puzzles?puzzle=free-grid")
    press(page, "Archive and streak")
    expect(page.get_by_role("link", name="Today, English, won")).to_have_text("★ 22")
    shows(page, "dialog", "Streak: 1 day.")


def test_a_bad_address_leaves_a_way_back_to_today(desktop):
    for choice, reason in (
        ("date=soon", "a date"),
        ("language=xx", "language"),
        ("level=0", "level"),
    ):
        desktop.goto(f"/puzzles?{choice}")
        shows(desktop, "#problem", reason)
        press(desktop, "Go to today")
        expect(desktop.locator("#day")).to_have_value(str(DAY))
        expect(desktop.locator("#rack .tile")).to_have_count(7)


def test_the_star_the_help_and_the_board_styles(desktop):
    page = visit(desktop, "/puzzles")
    star = "caption => getComputedStyle(caption, '::before').content"
    assert square(page, "D4").locator(".caption").evaluate(star) == '"★"'
    page.get_by_text("How to play").click()
    expect(page.get_by_role("row", name="Q Z 8 points")).to_be_visible()
    expect(page.locator(".bonuses p")).to_have_count(4)
    page.get_by_label("Colours").select_option("wood")
    visit(page, "/puzzles?puzzle=free-grid")
    expect(square(page, "A1")).to_have_css("background-color", "rgb(201, 162, 114)")
