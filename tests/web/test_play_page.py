"""The practice game in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from feudbot.play import computer, teacher, turns
from feudbot.play.savegame import SavedGame
from feudbot.play.settings import CHOICES, Settings
from feudbot.service.practice import saving
from tests.play.games import top_move
from tests.stored import rows, spoil
from tests.web.examples import file, smudged, typed
from tests.web.playing import (
    confirm_deleting,
    game_of,
    key_of,
    laid,
    lay,
    press,
    says,
    settled,
    sit,
    square,
)


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(teacher, "EFFORT", 0.02)


def test_a_whole_game_on_a_phone_and_its_analysis(phone, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 2)  # the seed
    phone.goto("/play")
    phone.get_by_label("Your name").fill("<b>Åse")
    phone.get_by_label("Opponent", exact=False).first.select_option("beginner")
    phone.get_by_text("Board and tiles").click()
    phone.locator("[name=board]").select_option("small")
    press(phone, "Start")
    expect(phone.locator("#scoreboard")).to_contain_text("<b>Åse")
    settled(phone)
    while not (practice := game_of(phone)).ending:
        move = top_move(practice)
        lay(phone, move.placements if move else ())
        for name in ["Play"] if move else ["Pass", "Pass"]:
            press(phone, name)
        settled(phone)
        assert game_of(phone).stage != practice.stage
    says(phone, re.compile("won!|draw"))
    scores = phone.locator(".seat b").all_inner_texts()
    assert scores == [str(score) for score in practice.scores]
    press(phone, "Statistics")
    expect(phone.get_by_role("dialog").get_by_role("row").nth(1)).to_contain_text("<b>Åse")
    press(phone, "Reset")
    press(phone, "Reset")
    expect(phone.get_by_role("dialog")).to_contain_text("No game has been finished")
    press(phone, "Close")
    press(phone, "Review the game")
    expect(phone.locator("#analysis .turn")).to_have_count(len(practice.turns))
    cards = phone.get_by_role("link", name="Train on these mistakes")
    expect(cards).to_have_attribute("href", f"./train?practice={practice.id}")


def test_hints_the_teacher_and_looking_things_up(phone):
    page = sit(phone, hints=3, teacher=True, open_rack=True)
    press(page, "Hint (3)")
    expect(page.locator("#notes")).to_contain_text("lay tiles on")
    expect(page.locator("#board .hint")).to_have_count(len(game_of(page).hint.move.placements))
    expect(page.get_by_role("group", name="The computer holds").locator(".tile")).to_have_count(7)
    lay(page, [(6, 7, "A")])
    press(page, "Play")
    settled(page)
    press(page, "Show it")
    expect(page.get_by_role("dialog")).to_contain_text(
        game_of(page).turns[0].lesson.verdict.best.move.word
    )
    press(page, "Close")
    square(page, "J8").click()
    expect(page.get_by_role("dialog").get_by_role("link").first).to_have_attribute(
        "href", re.compile("wiki")
    )
    press(page, "Close")
    page.locator("#bag").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        f"Tiles left: {len(game_of(page).position.unseen)}"
    )
    press(page, "Close")
    for name in ("Hint (2)", "Show the word"):
        press(page, name)
    says(page, f": {game_of(page).hint.move.score} points")
    expect(page.locator("#hint")).to_be_disabled()


def test_stacking_allowing_and_striking_in_danish(new_page):
    page = sit(new_page(locale="da-DK"), stacking=True, flexible=True, spelling="ten")
    lay(page, [(0, 0, "X")])
    says(page, "Ordet skal røre en brik")
    expect(page.locator("#scoreboard")).to_contain_text("Engelsk")
    press(page, "Fortryd")
    for attempt in ("fined", "allowed"):
        lay(page, [(7, 7, "X")])
        says(page, "XAST: 11 point")
        press(page, "Spil")
        if attempt == "fined":
            says(page, "Du mistede 10 point")
            press(page, "Tillad XAST")
        settled(page)
    word = turns.strikable(game_of(page))[0]
    for _ in range(2):
        press(page, f"Stryg {word}")
    expect(page.locator("#notes")).to_contain_text(f"Strøget i dette spil: {word}.")
    settled(page)
    practice = game_of(page)
    assert (practice.scores[0], practice.struck, len(practice.moves)) == (11, (word,), 2)


def test_two_people_never_see_each_others_tiles(phone):
    page = sit(phone, opponent="person", names=("Ida", "Bo"), teacher=True)
    tiles = page.locator("#rack .tile")
    expect(tiles).to_have_count(0)
    press(page, "Ida: show my tiles")
    press(page, "Swap")
    page.get_by_role("dialog").get_by_role("button", name="Q, 10 points").click()
    press(page, "Swap")
    expect(page.locator("#notes")).to_contain_text("Teacher")
    press(page, "Hand over")
    expect(page.locator("#notes")).to_be_empty()
    expect(tiles).to_have_count(0)
    press(page, "Bo: show my tiles")
    assert "".join(tiles.locator(".letter").all_inner_texts()) == "".join(
        game_of(page).rack(1)
    ).strip("?")


def test_a_misspelt_word_is_hidden_with_its_rack(phone):
    page = sit(phone, opponent="person", names=("Ida", "Bo"), spelling="ten")
    press(page, "Ida: show my tiles")
    lay(page, [(6, 8, "X"), (8, 8, "Q")])
    press(page, "Play")
    says(page, "lacks XAQ")
    for names in ["Hide"], ["Ida: show my tiles", "Pass", "Pass", "Bo: show my tiles"]:
        for name in names:
            press(page, name)
        expect(page.locator("#history")).to_contain_text("Misspelt")
        expect(page.locator("#game")).not_to_contain_text("XAQ")


def test_hiding_the_tiles_hides_an_allowed_word_and_does_not_stop_the_clock(phone):
    phone.clock.install(time=0)
    phone.clock.pause_at(1)
    page = sit(phone, opponent="person", names=("Ida", "Bo"), flexible=True, timer=30)
    page.clock.fast_forward(60_000)  # the turn has not begun
    press(page, "Ida: show my tiles")
    lay(page, [(6, 8, "X"), (8, 8, "Q")])
    press(page, "Allow XAQ")
    says(page, "XAQ: ")
    press(page, "Hide")
    page.clock.fast_forward(31_000)
    expect(page.locator(".seat b").first).to_have_text("−10")
    page.reload()
    expect(page.locator("#clock")).to_have_text("0:29")
    expect(page.locator("#game")).not_to_contain_text("XAQ")
    for name in "Ida: show my tiles", "Pass", "Pass":
        press(page, name)
    expect(page.locator("#show-tiles")).to_contain_text("Bo")
    expect(page.locator("#clock")).to_be_hidden()
    press(page, "Bo: show my tiles")
    expect(page.locator("#game")).not_to_contain_text("XAQ")


def test_a_misspelt_word_that_is_played_again_is_the_one_named_and_allowed(desktop):
    page = sit(desktop, flexible=True, spelling="ten")
    for letter in "XQX":
        lay(page, [(6, 7, letter)])
        press(page, "Play")
        says(page, f"lacks {letter}M")
        if letter == "Q":
            press(page, "Hint")
            settled(page)
    press(page, "Allow XM")
    settled(page)
    game = game_of(page)
    assert (game.allowed, [turn.misspelt for turn in game.turns]) == (("XM",), [("QM",)])


def test_tiles_laid_without_a_network_get_their_score_and_the_timer_is_heard(desktop):
    desktop.clock.install()
    page = sit(desktop, timer=300)
    page.route("**/api/**", lambda route: route.abort())  # the browser sees no change of network
    lay(page, [(6, 7, "A")])
    expect(page.locator("#status .wrong")).to_be_visible()
    page.clock.fast_forward("05:00")
    expect(page.locator("#time-up")).to_contain_text("−10")
    page.unroute("**/api/**")
    page.clock.fast_forward("00:05")
    expect(page.locator("#board [data-badge]")).to_have_count(1)
    expect(page.locator(".seat b").first).to_have_text("−10")
    expect(page.locator("#time-up")).to_be_visible()


def test_the_timer_charges_only_while_the_game_is_in_view(phone):
    phone.clock.install(time=0)
    phone.clock.pause_at(1)
    page = sit(phone, timer=30)
    page.clock.fast_forward(31_000)
    says(page, "You ran out of time")
    hide = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    page.clock.fast_forward(600_000)
    page.evaluate(hide, False)
    expect(page.locator("#clock")).to_have_text("0:29")
    press(page, "Practice games")
    page.clock.fast_forward(600_000)
    press(page, "Close")
    expect(page.locator("#clock")).to_be_visible()
    page.reload()
    expect(page.locator("#clock")).to_have_text("0:29")
    assert game_of(page).scores == (-10, 0)


def test_a_move_from_another_window_is_shown_and_not_overwritten(phone):
    page = sit(phone)
    lay(page, [(6, 7, "A")])
    says(page, "AM: ")
    saving.change(key_of(page), lambda practice: computer.reply(turns.pass_turn(practice)))
    press(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("another window")
    says(page, "The computer played")
    assert len(game_of(page).moves) == 2


def test_a_damaged_game_is_named_and_the_form_offers_every_setting(desktop):
    game = key_of(sit(desktop)).game
    spoil(SavedGame, game, owner=key_of(desktop).owner)
    desktop.reload()
    expect(desktop.get_by_role("alert")).to_contain_text(f"{game} is damaged")
    offered = desktop.locator("#setup [name]")
    expect(offered).to_have_count(len(Settings().to_dict()) - 1)  # the names have their own fields
    for name, choices in CHOICES.items():
        texts = desktop.locator(f"[name={name}] option").all_text_contents()
        assert len(set(texts) - {""}) == len(choices)
    for name in ("Practice games", "Delete"):
        press(desktop, name)
    confirm_deleting(desktop)
    expect(desktop.locator("#games")).not_to_contain_text("damaged")
    assert b"{oops" not in rows().values()


def test_a_screenshot_is_read_in_the_forms_language_and_can_be_corrected(phone):
    phone.goto("/play")
    phone.locator("[name=language]").select_option("nb")
    with phone.expect_request("**/api/read*") as asked:
        phone.locator("#setup [type=file]").set_input_files(file(smudged(typed(), (7, 8))))
    assert "language=nb" in asked.value.url
    phone.locator("#read-notes select").select_option("da")
    expect(phone.locator("#read-notes .alarm")).not_to_contain_text("Norwegian")
    expect(phone.locator('#read-board [data-at="I8"]')).to_have_class(re.compile("doubt"))
    phone.locator("#read-notes .field", has_text="I8").get_by_role("button").click()
    press(phone, "Y")
    expect(phone.locator("#read-board .doubt")).to_have_count(0)
    phone.locator("#read-rack .slot").first.click()
    press(phone, "Blank")
    phone.get_by_label("The opponent's score").fill("-5")
    phone.go_back()
    expect(phone.locator("[name=language]")).to_have_value("nb")
    phone.go_forward()
    press(phone, "Start")
    expect(phone.locator(".seat b").last).to_have_text("−5")
    position = game_of(phone).position
    assert (position.language, position.board[7][7:10]) == ("da", ("H", "Y", "S"))
    assert sorted(position.rack) == sorted("?AFFERS")


def test_a_time_penalty_leaves_the_way_to_allow_a_word(phone):
    phone.clock.install(time=0)
    page = sit(phone, timer=30, flexible=True, spelling="ten")
    lay(page, [(6, 7, "X")])
    press(page, "Play")
    says(page, "lacks XM")
    settled(page)
    page.clock.fast_forward(31_000)
    says(page, "ran out of time")
    press(page, "Allow XM")
    expect(page.locator("#notes")).to_contain_text("Allowed in this game: XM.")
    assert [turn.kind for turn in game_of(page).turns] == ["overtime"]


@pytest.mark.parametrize("teacher", [False, True])
def test_no_number_of_taps_on_play_shows_the_others_tiles_and_ones_own_can_be_hidden(
    phone, teacher
):
    page = sit(phone, opponent="person", names=("Ida", "Bo"), teacher=teacher)
    tiles = page.locator("#rack .tile")
    press(page, "Ida: show my tiles")
    lay(page, [(6, 7, "A")])
    press(page, "Hide")
    assert (tiles.count(), laid(page)) == (0, [])
    press(page, "Ida: show my tiles")
    assert laid(page) == ["H7A"]
    # In one step, since the preview's answer draws the button anew.
    box = page.evaluate("document.getElementById('primary').getBoundingClientRect().toJSON()")
    for _ in range(4):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        settled(page)
        page.keyboard.press("Enter")
    expect(page.locator("#show-tiles")).to_have_text("Bo: show my tiles")
    assert (tiles.count(), len(game_of(page).moves)) == (0, 1)


def test_each_colour_style_has_its_own_board(desktop):
    plain = "at => getComputedStyle(at).backgroundColor"
    styles = ("standard", "wood", "sea", "berry")
    assert len({square(sit(desktop, colours=style), "B1").evaluate(plain) for style in styles}) == 4
