"""Undo, the language, own words and screenshots that come again, in Chromium at phone size."""

import json
import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from feudbot import Position, paths, words
from feudbot.rules import square_name
from feudbot.service import settings
from feudbot.words.dictionaries import dictionary_in_use
from scripts.drawn_games import random_layout
from tests.stored import ask, filed
from tests.web.advising import (
    advised,
    choose,
    edit_square,
    open_position_sheet,
    owner_of,
    press,
    settled,
    square,
    visit,
)
from tests.web.examples import played, screenshot, smudged, typed

pytestmark = pytest.mark.usefixtures("searched")

UNDO = "Undo the last edit"
NOTHING_UNSENT = "() => !localStorage['feudbot.advice.unsent']?.includes('step')"


def shown(page):
    """The open position as the service has it, once the page has nothing more on its way."""
    page.locator('#verdict[aria-busy="false"]').wait_for()
    page.wait_for_function(NOTHING_UNSENT)
    id = page.url.rpartition("=")[2]
    return ask("POST /api/games/position", owner=owner_of(page), id=id)


def open_position(page):
    """What an edit can change."""
    entry = shown(page)
    return entry["position"], entry["doubts"], entry["one_score"]


def correct(page, at, key):
    press(edit_square(page, at), key)


def set_language(page, name):
    page.locator("#game-language").click()
    page.get_by_label("The game's language").select_option(name)
    expect(page.locator("#game-language")).to_have_text(name)


def type_score(page, whose, score):
    open_position_sheet(page).get_by_label(whose).fill(score)
    press(page, "Close")


def choose_again(page, data):
    with page.expect_response("**/api/games/add*"):
        choose(page, data)
    settled(page)


def test_every_edit_is_undone_in_turn_also_after_a_reload(phone):
    advised(phone, smudged(typed(), (7, 8)))
    expect(phone.locator("#undo-edit")).to_be_hidden()

    def take_rack_tile():
        phone.locator("#rack .slot").first.click()
        press(phone, "Remove the tile")

    def lay_word():
        square(phone, "J8").click()
        phone.get_by_label("A whole word").fill("sol")
        press(phone, "Down")
        expect(square(phone, "J10").locator(".letter")).to_have_text("L")

    def one_score():
        type_score(phone, "Your score", "12")
        expect(phone.locator("#notes")).to_contain_text("One alone does not count")

    seen = []
    for edit in (
        lambda: press(phone, "It's right"),
        lambda: correct(phone, "H8", "M"),
        lay_word,
        lambda: correct(phone, "J10", "TW"),
        take_rack_tile,
        one_score,
        lambda: type_score(phone, "The opponent's score", "30"),
        lambda: set_language(phone, "Swedish"),
    ):
        seen.append(open_position(phone))
        edit()
        assert open_position(phone) != seen[-1]
    expect(phone.locator("#overview")).to_contain_text("12–30")
    phone.reload()
    while seen:
        press(phone, UNDO)
        assert open_position(phone) == seen.pop()
    expect(phone.locator("#undo-edit")).to_be_hidden()
    expect(phone.locator("#doubts")).to_contain_text("I8 was read as")


def test_each_browser_keeps_its_own_language(new_page):
    dutch, danish = new_page(), new_page(locale="da-DK")
    advised(dutch, json.dumps(typed(language="nl")).encode())
    assert settings.last_language() == "nl"
    visit(danish)
    press(danish, "Indtast selv en stilling")
    expect(danish.locator("#game-language")).to_have_text("Dansk")
    expect(danish.locator("#game-language")).to_be_in_viewport(ratio=1)
    # An E has the same points in every language.
    tied = screenshot(Position.from_dict(typed("EEEEEEE", centre="")))
    for page, name, code in [(danish, "Dansk", "da"), (dutch, "Dutch", "nl")]:
        settings.remember_language("fi")
        choose_again(page, tied)
        expect(page.locator("#game-language")).to_have_text(name)
        assert shown(page)["language_guessed"]
        for path, menu in [("/play", "select[name=language]"), ("/puzzles", "#language")]:
            settings.remember_language("fi")
            page.goto(path)
            expect(page.locator(menu)).to_have_value(code)


def test_words_are_learned_one_by_one_and_no_ban_is_lifted_unasked(phone):
    words.ban("da", ["hus"])
    fields = typed(centre="HUS")
    fields["board"][8:10] = [".......Z.......", ".......XOZ....."]
    advised(phone, screenshot(Position.from_dict(fields)))
    expect(phone.locator("#notes .note").filter(has_text=re.compile("HUS|XOZ"))).to_have_count(1)

    def own():
        settled(phone)
        return words.own_words("da").allowed, words.own_words("da").banned

    def learn(*chosen):
        phone.locator("#learn").click()
        expect(phone.locator("dialog :checked")).to_have_count(0)
        for word in chosen:
            phone.get_by_label(word).check()
        press(phone, "Add to the list")
        expect(phone.locator("#notes")).to_contain_text(f"Added: {' and '.join(chosen)}")

    learn("XOZ")
    assert own() == ({"XOZ"}, {"HUS"})
    learn("HUS", "HZX")
    assert own() == ({"XOZ", "HUS", "HZX"}, set())
    phone.reload()
    press(phone, "Undo")
    expect(phone.locator("#undo-learn")).to_have_count(0)
    assert own() == ({"XOZ"}, {"HUS"})


def test_settings_list_every_language_and_keep_a_word_that_was_not_lifted(phone):
    words.ban("da", ["hus"])
    words.ban("sv", ["bil"])
    words.allow("nl", ["zox"])
    advised(phone, json.dumps(typed()).encode())
    press(phone, "Settings")
    listed = phone.locator("#own-words")
    expect(listed).to_contain_text(re.compile("in Danish:HUS.*in Swedish:BIL.*in Dutch: 1 word"))
    phone.route("**/sv/undo", lambda route: route.abort(), times=1)
    press(listed, "Lift the ban on BIL")
    expect(listed.get_by_role("alert")).to_be_in_viewport()
    assert words.own_words("sv").banned == {"BIL"}
    press(listed, "Lift the ban on BIL")
    expect(listed).not_to_contain_text("BIL")
    assert (words.own_words("sv").banned, words.own_words("da").banned) == (set(), {"HUS"})


def test_a_line_that_spells_no_word_is_named_with_the_advice_and_in_settings(phone):
    (folder := words.own_words("da").folder).mkdir(parents=True, exist_ok=True)
    (folder / "banned.txt").write_text("# mine\n<b>e-mail</b>\n", encoding="utf-8")
    named = re.compile(r"2 \('<b>e-mail</b>'\).*banned\.txt")
    advised(phone, json.dumps(typed()).encode())
    expect(phone.locator("#notes")).to_contain_text(named)
    press(phone, "Settings")
    expect(phone.locator("#own-words")).to_contain_text(named)


def test_the_dictionary_is_chosen_also_when_its_file_is_damaged(phone):
    advised(phone, json.dumps(typed(language="en", centre="CAT")).encode())
    press(phone, "Settings")
    with phone.expect_response("**/api/best*"):
        phone.get_by_label("Dictionary").select_option("US")
    expect(phone.locator("#notes")).to_contain_text("The advice goes by")
    assert dictionary_in_use("en") == "us"
    (paths.home() / "words" / "en" / "dictionary.json").write_text("{", encoding="utf-8")
    phone.reload()
    expect(phone.locator("#problem")).to_contain_text("choose the dictionary again under Settings")
    press(phone, "Settings")
    with phone.expect_response("**/api/best*"):
        phone.get_by_label("Dictionary").select_option("International")
    expect(phone.locator("#problem")).to_be_empty()
    assert dictionary_in_use("en") == "standard"


def test_the_bonus_under_a_misread_tile_is_asked_for_or_found_in_the_game(phone):
    layout = random_layout(random.Random(4))
    first, second = (
        replace(position, rules=replace(position.rules, bonuses=layout))
        for position, _ in played(1)[2:5:2]
    )
    covered = {(row, column) for row, column, _ in second.placed}
    beside = [(r, c + 1) for r, c in sorted(covered) if c < 14 and (r, c + 1) not in covered]
    row, column = next((r, c) for r, c in beside if layout[r][c] != ".")
    at, bonus = square_name((row, column)), layout[row][column]
    label = {"d": "DL", "t": "TL", "D": "DW", "T": "TW"}[bonus]
    advised(phone, screenshot(replace(second, board=second.board_with([(row, column, "E")]))))
    correct(phone, at, "Remove the tile")
    expect(phone.locator("#doubts")).to_contain_text(f"Which bonus is on {at}?")
    press(phone.locator("#doubts"), label)
    assert open_position(phone)[0]["bonuses"][row][column] == bonus

    press(phone, UNDO)
    press(phone, UNDO)
    again = json.dumps(open_position(phone)[0]).encode()
    choose_again(phone, screenshot(first))
    choose_again(phone, again)
    correct(phone, at, "Remove the tile")
    expect(square(phone, at)).to_contain_text(label)
    expect(phone.locator("#doubts")).not_to_contain_text("Which bonus")
    assert [len(game) for game in filed(owner_of(phone))] == [2]


def test_a_screenshot_that_comes_again_keeps_scores_and_corrections(phone):
    picture = screenshot(Position.from_dict(typed()))
    advised(phone, picture)
    type_score(phone, "Your score", "12")
    type_score(phone, "The opponent's score", "30")
    choose_again(phone, picture)
    expect(phone.locator("#overview")).to_contain_text("12–30")
    correct(phone, "H8", "M")
    for data in (picture, picture + b"\0"):  # the same file, and another of the same screen
        choose_again(phone, data)
        entry = shown(phone)
        assert filed(owner_of(phone)) == [["KAFFERS"]]
        assert (entry["position"]["board"][7][7], entry["position"]["scores"]) == ("M", [12, 30])
    press(phone, "Drop the corrections")
    expect(square(phone, "H8")).to_contain_text("H")
    press(phone, UNDO)
    expect(square(phone, "H8")).to_contain_text("M")


def test_danish_letters_come_back_with_the_language(phone):
    advised(phone, screenshot(Position.from_dict(typed("KÆFFÅRS", centre="SØM"))))
    set_language(phone, "English")
    assert not set("ÆØÅ") & set(json.dumps(open_position(phone)[0], ensure_ascii=False))
    correct(phone, "J8", "D")
    phone.reload()  # so the picture is gone
    set_language(phone, "Danish")
    position = open_position(phone)[0]
    assert (position["board"][7][7:10], position["rack"]) == ("SØD", "KÆFFÅRS")
