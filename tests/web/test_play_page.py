"""The practice game in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from feudbot.play import computer, current, storage, turns
from feudbot.play.settings import CHOICES, Settings
from tests.cli.running import SCREENSHOT, label
from tests.play.games import top_move
from tests.web.playing import lay, press, says, settled, sit, square


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(computer, "TEACHING_EFFORT", 0.02)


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
    while not (practice := current.loaded()).ending:
        move = top_move(practice)
        lay(phone, move.placements if move else ())
        for name in ["Play"] if move else ["Pass", "Pass"]:
            press(phone, name)
        settled(phone)
        assert current.loaded().stage != practice.stage
    says(phone, re.compile("won!|draw"))
    scores = phone.locator(".seat b").all_inner_texts()
    assert scores == [str(score) for score in practice.scores]
    press(phone, "Statistics")
    expect(phone.get_by_role("dialog").get_by_role("row").nth(1)).to_contain_text("<b>Åse")
    press(phone, "Reset")
    press(phone, "Reset")
    expect(phone.get_by_role("dialog")).to_contain_text("No game has been finished")
    press(phone, "Close")
    press(phone, "Analyse the game")
    expect(phone.locator("#analysis li")).to_have_count(len(practice.moves))


def test_hints_the_teacher_and_looking_things_up(phone):
    page = sit(phone, hints=3, teacher=True, open_rack=True)
    press(page, "Hint (3)")
    expect(page.locator("#notes")).to_contain_text("lay tiles on")
    expect(page.locator("#board .hint")).to_have_count(len(current.loaded().hint.move.placements))
    expect(page.get_by_role("group", name="The computer holds").locator(".tile")).to_have_count(7)
    lay(page, [(6, 7, "A")])
    press(page, "Play")
    settled(page)
    press(page, "Show it")
    expect(page.get_by_role("dialog")).to_contain_text(current.loaded().turns[0].lesson.best.word)
    press(page, "Close")
    square(page, "J8").click()
    expect(page.get_by_role("dialog").get_by_role("link").first).to_have_attribute(
        "href", re.compile("wiki")
    )
    press(page, "Close")
    page.locator("#bag").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        f"Unseen tiles: {len(current.loaded().position.unseen)}"
    )
    press(page, "Close")
    for name in ("Hint (2)", "Show the word"):
        press(page, name)
    says(page, f": {current.loaded().hint.move.score} points")
    expect(page.locator("#hint")).to_be_disabled()


def test_stacking_allowing_and_striking_in_danish(new_page):
    page = sit(new_page(locale="da-DK"), stacking=True, flexible=True, spelling="ten")
    lay(page, [(0, 0, "X")])
    says(page, "Ordet skal røre en brik")
    expect(page.locator("#scoreboard")).to_contain_text("Engelsk")
    press(page, "Tag hjem")
    for attempt in ("fined", "allowed"):
        lay(page, [(7, 7, "X")])
        says(page, "XAST: 11 point")
        press(page, "Spil")
        if attempt == "fined":
            says(page, "Du mistede 10 point")
            press(page, "Tillad")
        settled(page)
    word = turns.strikable(current.loaded())[0]
    press(page, f"Stryg {word}")
    settled(page)
    practice = current.loaded()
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
        current.loaded().rack(1)
    ).strip("?")


def test_the_timer_charges_only_while_the_game_is_in_view(phone):
    phone.clock.install(time=0)
    phone.clock.pause_at(1)
    page = sit(phone, timer=30)
    page.clock.fast_forward(31_000)
    says(page, "You lost 10 points on time.")
    hide = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    page.clock.fast_forward(600_000)
    page.evaluate(hide, False)
    expect(page.locator("#clock")).to_have_text("0:29")
    page.reload()
    expect(page.locator("#clock")).to_have_text("0:29")
    assert current.loaded().scores == (-10, 0)


def test_a_move_from_another_window_is_shown_and_not_overwritten(phone):
    page = sit(phone)
    current.change(lambda practice: computer.reply(turns.pass_turn(practice)))
    for _ in range(2):
        press(page, "Pass")
    expect(page.get_by_role("alert")).to_contain_text("another window")
    says(page, "The computer played")
    assert len(current.loaded().moves) == 2


def test_a_damaged_game_gives_way_to_one_from_a_screenshot(desktop):
    storage.write(storage.file_named("game"), [])
    desktop.goto("/play")
    expect(desktop.get_by_role("alert")).to_contain_text("is damaged")
    offered = desktop.locator("#setup [name]")
    expect(offered).to_have_count(len(Settings().to_dict()) - 1)  # the names have their own fields
    for name, choices in CHOICES.items():
        texts = desktop.locator(f"[name={name}] option").all_text_contents()
        assert len(set(texts) - {""}) == len(choices)
    desktop.locator("[type=file]").set_input_files(SCREENSHOT)
    expect(desktop.locator("#board .tile")).to_have_count(len(label().placed))
    expect(desktop.get_by_role("alert")).to_contain_text("It is kept as")


def test_each_colour_style_has_its_own_board(desktop):
    plain = "at => getComputedStyle(at).backgroundColor"
    styles = ("standard", "wood", "sea", "berry")
    assert len({square(sit(desktop, colours=style), "B1").evaluate(plain) for style in styles}) == 4
