"""Several browsers at the practice page, with clumsy fingers and a poor network."""

import pytest
from playwright.sync_api import expect

from feudbot.play import computer, current, kept, teacher, turns
from tests.play.games import MAST, top_move, trial
from tests.web.finger import Finger
from tests.web.playing import game_of, key_of, laid, lay, press, says, settled, sit


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(teacher, "EFFORT", 0.02)


def drop_answers(page, wanted):
    """The server takes each step for which wanted(route) holds, and the page never hears of it."""
    dropped = []

    def handle(route):
        name = route.request.url.rpartition("/")[2]
        if route.request.method == "POST" and wanted(name):
            route.fetch()
            dropped.append(name)
            route.abort()
        else:
            route.continue_()

    page.route("**/api/play/**", handle)
    return dropped


def every_other():
    seen = set()

    def wanted(name):
        seen.symmetric_difference_update({name})
        return name in seen and name != "preview"

    return wanted


def start(page, finger, language, name):
    page.goto("/play")
    page.locator("[name=language]").select_option(language)
    page.get_by_label("Your name").fill(name)
    page.get_by_text("Board and tiles").click()
    page.locator("[name=board]").select_option("small")
    finger.double_tap(page.get_by_role("button", name="Start"))
    expect(page.locator("#scoreboard")).to_contain_text(name)
    settled(page)


def choose(page, name):
    press(page, "My games")
    page.locator("button.game", has_text=name).click()


def test_two_browsers_play_whole_games_at_once(new_page, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 2)  # the seed
    current.begin(stored := trial("CAT", MAST))
    pages = new_page(), new_page()
    fingers = [Finger(page) for page in pages]
    dropped = [drop_answers(page, every_other()) for page in pages]
    start(pages[0], fingers[0], "da", "Ida")
    start(pages[1], fingers[1], "en", "Bo")
    while playing := [at for at in (0, 1) if not game_of(pages[at]).ending]:
        before = {at: game_of(pages[at]) for at in playing}
        for at, game in before.items():
            page, move = pages[at], top_move(game)
            lay(page, move.placements if move else ())
            if move:
                says(page, f": {move.score} point")
            else:
                press(page, "Pass")
            button = page.locator("#primary" if move else "dialog .primary")
            fingers[at].double_tap(button)
        for at, game in before.items():
            settled(pages[at])
            made = game_of(pages[at]).turns[len(game.turns) :]
            assert [turn.player for turn in made] in ([0, 1], [0])
            expect(pages[at].locator("#problem")).to_be_empty()
    for page, name, language in zip(pages, ("Ida", "Bo"), ("da", "en"), strict=True):
        game = game_of(page)
        assert (game.settings.names, game.settings.language) == ((name,), language)
        assert page.locator(".seat b").all_inner_texts() == [str(s) for s in game.scores]
    assert all(answers.count("turn") >= 4 and "new" in answers for answers in dropped)
    assert (len(kept.listings()[0]), current.loaded()) == (2, stored)


def test_steps_whose_answers_never_come_count_once(phone):
    page, losing = sit(phone, spelling="ten", hints=3, flexible=True), set()
    drop_answers(page, losing.__contains__)

    def twice(route, *presses):
        losing.add(route)
        for name in presses:
            press(page, name)
        says(page, "No answer came")
        losing.clear()
        press(page, "Try again")
        settled(page)
        expect(page.locator("#problem")).to_be_empty()
        return game_of(page)

    lay(page, [(6, 7, "X")])
    assert (twice("turn", "Play").scores, laid(page)) == ((-10, 0), [])
    assert twice("hint", "Hint (3)").hints_left(0) == 2
    lay(page, [(6, 7, "A")])
    [word, *_] = turns.strikable(twice("reply", "Play"))
    game = twice("strike", f"Strike {word}", f"Strike {word}")
    assert (game.struck, len(game.moves)) == ((word,), 2)


def test_a_reload_while_the_computer_thinks_goes_on_quietly(phone):
    page = sit(phone)
    key = key_of(page)
    current.change(turns.pass_turn, key=key)

    def overtaken(route):
        current.change(computer.reply, key=key)  # by the request of the page before the reload
        route.continue_()

    page.route("**/api/play/reply", overtaken)
    page.reload()
    says(page, "The computer played")
    expect(page.locator("#problem")).to_be_empty()
    assert len(game_of(page).moves) == 2


def test_another_browser_sees_no_rack_and_runs_no_timer_until_it_takes_the_game(new_page):
    first, second = new_page(), new_page()
    for page in first, second:
        page.clock.install(time=0)
        page.clock.pause_at(1)
    key = key_of(sit(first, timer=30))
    second.goto("/play")
    expect(second.locator("#setup")).to_be_visible()
    second.clock.fast_forward(100_000)
    assert (second.locator(".tile").count(), game_of(first).seconds) == (0, 0)

    choose(second, "Game 1")
    press(second, "Carry on here")
    expect(second.locator("#rack .tile")).to_have_count(7)
    first.clock.fast_forward(100_000)
    expect(first.get_by_role("alert")).to_contain_text("on another device now")
    expect(first.locator("#setup")).to_be_visible()
    assert (key_of(second).game, game_of(second).turns) == (key.game, ())


def test_one_browser_has_several_named_games_each_with_its_own_laid_tiles(phone):
    page = sit(phone)
    lay(page, [(6, 7, "A")])
    press(page, "New game")
    page.get_by_label("The game's name").fill("<b>Mod mor")
    press(page, "Start")
    expect(page.locator("#history caption")).to_have_text("<b>Mod mor")
    other_tab = page.context.new_page()
    other_tab.goto("/play")
    choose(other_tab, "Game 1")
    expect(other_tab.locator("#board .new")).to_have_count(1)
    page.reload()
    expect(page.locator("#history caption")).to_have_text("<b>Mod mor")

    for name in ("My games", "More about <b>Mod mor"):
        press(page, name)
    page.get_by_role("dialog").last.get_by_role("textbox").fill("Søndag")
    press(page, "Rename")
    expect(page.locator("#history caption")).to_have_text("Søndag")
    for name in ("More about Søndag", "Delete", "Delete"):
        press(page, name)
    expect(page.locator("#history caption")).to_have_text("Game 1")
    assert (laid(page), [game.name for game in kept.listings()[0]]) == (["H7A"], ["Game 1"])


def test_the_terminals_game_can_be_adopted_and_a_replaced_one_analysed(phone):
    current.begin(turns.pass_turn(trial("CAT", MAST)))
    current.begin(stored := trial("QUIZ", MAST, teacher=False))
    phone.goto("/play")
    choose(phone, "Replaced")
    press(phone, "Analyse the game")
    expect(phone.locator("#analysis li").first).to_contain_text("Pass")
    phone.go_back()
    choose(phone, "The terminal's game")
    press(phone, "Carry on here")
    press(phone, "Pass")
    press(phone, "Pass")
    says(phone, "The computer played")
    assert (game_of(phone).start, current.loaded()) == (stored.start, stored)
