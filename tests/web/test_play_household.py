"""Several browsers at the practice page, with clumsy fingers and a poor network."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from feudbot.play import computer, teacher, turns
from feudbot.service.practice import saving
from tests.cli.running import answer
from tests.play.games import MAST, top_move, trial
from tests.stored import current_game
from tests.web.finger import Finger
from tests.web.playing import (
    confirm_deleting,
    game_of,
    key_of,
    laid,
    lay,
    names_of_games,
    press,
    says,
    settled,
    sit,
)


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
    press(page, "Practice games")
    page.locator("button.game", has_text=name).click()


def test_two_browsers_play_whole_games_at_once(new_page, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 2)  # the seed
    saving.begin(stored := trial("CAT", MAST))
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
    assert ([*map(names_of_games, pages)], current_game()) == ([["Game 1"]] * 2, stored)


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
    saving.change(key, turns.pass_turn)

    def overtaken(route):
        saving.change(key, computer.reply)  # by the request of the page before the reload
        route.continue_()

    page.route("**/api/play/reply", overtaken)
    page.reload()
    says(page, "The computer played")
    expect(page.locator("#problem")).to_be_empty()
    assert len(game_of(page).moves) == 2


def test_another_browser_sees_no_game_until_it_is_given_a_code(new_page):
    first, second = new_page(), new_page()
    game = game_of(sit(first))
    second.goto("/play")
    press(second, "Practice games")
    expect(second.locator("#games")).to_have_text("This browser has no practice games yet.")
    for name in "Practice games", "Show a code":
        press(first, name)
    code = first.locator(".code").inner_text()
    press(second, "I have a code")
    for typed, said in (code[:-1], "mistyped"), (code.lower(), "1 practice game"):
        second.get_by_label("Code", exact=True).fill(typed)
        Finger(second).double_tap(second.get_by_role("button", name="Bring the games here"))
        expect(second.get_by_role("dialog").last).to_contain_text(said)
    press(second, "Done")
    second.locator("button.game").click()
    expect(second.locator("#rack .tile")).to_have_count(7)
    assert game_of(second) == game_of(first) == game
    assert key_of(second).owner != key_of(first).owner


def test_the_terminals_link_gives_a_browser_that_lost_its_id_its_games_back(phone):
    game = game_of(sit(phone))
    phone.evaluate("localStorage.clear(); sessionStorage.clear()")
    _, lost = answer("owners")["owners"]
    [link] = answer("owners", "--link", lost["owner"], "--port", urlsplit(phone.url).port)["links"]
    phone.goto("about:blank")
    phone.goto(link)
    expect(phone.get_by_label("Code", exact=True)).to_have_value(link.rpartition("=")[2])
    phone.reload()
    press(phone, "Bring the games here")
    press(phone, "Done")
    phone.locator("button.game").click()
    expect(phone.locator("#rack .tile")).to_have_count(7)
    assert (game_of(phone), "code" in phone.url, len(answer("owners")["owners"])) == (
        game,
        False,
        2,
    )
    phone.reload()
    expect(phone.locator("#rack .tile")).to_have_count(7)
    expect(phone.get_by_role("dialog")).to_have_count(0)
    phone.goto(link)  # which the open page hears of, without loading anew
    expect(phone.get_by_label("Code", exact=True)).to_have_count(1)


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

    for name in ("Practice games", "More about <b>Mod mor"):
        press(page, name)
    page.get_by_role("dialog").last.get_by_role("textbox").fill("Søndag")
    press(page, "Rename")
    expect(page.locator("#history caption")).to_have_text("Søndag")
    for name in ("More about Søndag", "Delete"):
        press(page, name)
    confirm_deleting(page)
    expect(page.locator("#history caption")).to_have_text("Game 1")
    assert (laid(page), names_of_games(page)) == (["H7A"], ["Game 1"])
