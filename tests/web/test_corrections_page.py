"""Correcting a reading, entering a position, and moves that Wordfeud rejects, in Chromium."""

import json
import re
from threading import Event

import pytest
from playwright.sync_api import expect

from feudbot import FeudbotError, paths, words
from feudbot.rules import spell
from feudbot.service import advice
from feudbot.words import downloading, list_files, packing
from feudbot.words.table import Mark
from tests.web.advising import (
    advised,
    ban,
    edit_square,
    laid,
    new_tiles,
    press,
    settled,
    square,
    visit,
)
from tests.web.examples import POSITION, smudged, typed

pytestmark = pytest.mark.usefixtures("searched")

DOUBTED = re.compile("doubt")


def test_a_doubted_square_stands_out_until_it_is_corrected(page, searched):
    advised(page, smudged(typed(), (7, 8)))
    expect(square(page, "I8")).to_have_class(DOUBTED)
    expect(page.locator("#doubts")).to_contain_text("I8 was read as")
    square(page, "I8").click()
    press(page.get_by_role("dialog"), "Æ")
    page.locator("#rack .slot").first.click()
    press(page.get_by_role("dialog"), "Blank")
    press(edit_square(page, "A2"), "TW")
    for _ in ("before a reload", "after it"):
        settled(page)
        expect(square(page, "I8")).to_have_accessible_name("I8, Æ, 4 points")
        expect(page.locator("#doubts")).to_be_hidden()
        page.reload()
    report = searched[-1][1]
    position = report.reading.position
    assert (position.board[7][8], spell(position.rack), position.bonuses[1][0]) == (
        "Æ",
        "?AFFERS",
        "T",
    )
    settled(page)
    assert new_tiles(page) == laid(report.advice.candidates[0].move)


def test_a_doubt_can_be_confirmed_but_what_is_impossible_cannot(phone):
    advised(phone, smudged(typed(), (7, 8)))
    press(phone, "It's right")
    expect(square(phone, "I8")).not_to_have_class(DOUBTED)
    press(edit_square(phone, "A1"), "Z")
    expect(phone.locator("#doubts")).to_contain_text("The tile on A1 touches no other tile")
    # The screen's tiles left now differ too, but they may be misread, so that can be confirmed.
    lone = phone.locator("#doubts > *, #doubts li").filter(has_text="touches no other tile").last
    expect(lone.get_by_role("button", name="It's right")).to_have_count(0)
    press(lone, "Change")
    press(phone, "Remove the tile")
    expect(phone.locator("#doubts")).to_be_hidden()


def test_a_position_is_entered_from_nothing(phone, searched):
    visit(phone)
    press(phone, "Enter a position by hand")
    expect(phone.locator("#position")).to_be_visible()
    phone.locator("#game-language").click()
    phone.get_by_label("The game's language").select_option("Spanish")
    expect(phone.locator("#game-language")).to_contain_text("Spanish")
    square(phone, "H8").click()
    for word, complaint in [
        ("<b>", "'<' is not a letter in Spanish."),
        ("a" * 9, "runs off the board"),
    ]:
        phone.get_by_label("A whole word").fill(word)
        press(phone, "Down")
        expect(phone.get_by_role("dialog")).to_contain_text(complaint)
    phone.get_by_label("A whole word").fill("chino")
    press(phone, "Down")
    square(phone, "H9").click()
    phone.get_by_label("It is a blank").check()
    press(phone, "Close")
    press(phone, "Enter your tiles")
    phone.get_by_label("All your tiles").fill("llames_o")
    press(phone, "Use")
    settled(phone)
    position = searched[-1][1].reading.position
    assert position.placed == ((7, 7, "CH"), (8, 7, "i"), (9, 7, "N"), (10, 7, "O"))
    assert spell(position.rack) == "[LL]AMES?O"


def test_the_letter_keys_and_the_unseen_tiles_follow_the_alphabet(phone):
    advised(phone, json.dumps(typed()).encode())
    phone.locator("#tiles-left").click()
    assert phone.locator("#unseen ul").first.locator("b").all_text_contents()[-4:] == [*"YÆØÅ"]
    press(phone, "Close")
    keys = edit_square(phone, "H8").locator(".keys").first.get_by_role("button")
    assert keys.all_text_contents()[-4:] == [*"ZÆØÅ"]


def test_letters_are_typed_straight_onto_the_board(desktop, searched):
    advised(desktop, json.dumps(typed()).encode())
    square(desktop, "J8").focus()
    for key in ("ArrowDown", "o", "x", "Backspace", "l"):
        desktop.keyboard.press(key)
    expect(square(desktop, "J11")).to_be_focused()
    settled(desktop)
    assert searched[-1][1].reading.position.placed[3:] == ((8, 9, "O"), (9, 9, "L"))


def test_a_language_that_lacks_a_tile_is_refused_and_the_position_stays(phone):
    word = advised(phone, json.dumps(typed(centre="SØ")).encode())
    phone.locator("#game-language").click()
    phone.get_by_label("The game's language").select_option("English")
    expect(phone.locator("#problem")).to_contain_text("'Ø' on I8 is not a tile in English")
    assert settled(phone) == word


def test_a_rejected_word_is_banned_and_the_next_move_shows_at_once(page, searched, monkeypatch):
    word = advised(page, json.dumps(POSITION).encode())
    moves = [candidate.move for candidate in searched[0][1].advice.candidates]
    following = next(move for move in moves if word not in move.words)
    release, consult = Event(), advice.consult_steps
    monkeypatch.setattr(
        advice, "consult_steps", lambda *a, **k: release.wait(120) and consult(*a, **k)
    )
    try:
        with page.expect_response("**/ban"):
            ban(page, word)
        expect(page.locator("#undo")).to_contain_text(f"Banned: {word}")
        assert (new_tiles(page), words.own_words("da").banned) == (laid(following), {word})
    finally:
        release.set()
    assert settled(page) == searched[-1][1].advice.candidates[0].move.word != word
    expect(page.locator("#aim-best")).to_have_attribute("aria-pressed", "true")
    page.reload()
    press(page, "Undo")
    expect(page.locator(".headline h2")).to_have_text(word)
    assert not words.own_words("da").banned


def test_unsure_words_are_listed_first_and_undo_restores_an_allowed_word(phone, searched):
    listed = packing.pack([("HUS", Mark.SURE), ("HUSE", Mark.ONE_SOURCE)], "a test")
    paths.write_atomically(list_files.imported_path("da"), listed)
    words.allow("da", ["kaffers"])
    assert advised(phone, json.dumps(typed()).encode()) == "KAFFERS"
    expect(phone.locator("#verdict .warning")).to_contain_text("Wordfeud may reject HUSE.")
    phone.locator("#rejected").click()
    assert phone.locator("dialog label").all_text_contents() == ["HUSEunsure", "KAFFERS"]
    expect(phone.get_by_role("button", name="Ban and show")).to_be_disabled()
    phone.get_by_label("KAFFERS").check()
    press(phone, "Ban and show the next move")
    press(phone, "Undo")
    expect(phone.locator(".headline h2")).to_have_text("KAFFERS")
    assert words.own_words("da").allowed == {"KAFFERS"}


def test_a_word_on_the_board_that_the_list_lacks_can_be_added(phone):
    advised(phone, json.dumps(typed(centre="ZOX")).encode())
    expect(phone.locator("#notes")).to_contain_text("The board has ZOX, which the word list lacks")
    with phone.expect_response("**/api/best*"):
        press(phone, "Yes, add to the list")
    assert words.own_words("da").allowed == {"ZOX"}


def test_a_button_fetches_the_official_danish_list(phone, monkeypatch):
    answers = [None, b"COR.1.110.01\thus\t\tsb.itk.pl.ubest\thuse\tN\n" * 3000]

    def download(_url):  # in place of the network
        if (answer := answers.pop(0)) is None:
            raise FeudbotError("it took too long")
        return answer

    monkeypatch.setattr(downloading, "download", download)
    advised(phone, json.dumps(typed("E")).encode())
    press(phone, "Fetch the official list")
    sheet = phone.get_by_role("dialog")
    expect(sheet).to_contain_text("COR could not be fetched (it took too long)")
    press(sheet, "Close")
    press(phone, "Fetch the official list")
    expect(sheet).to_contain_text("Fetched 1 word from COR")
    press(sheet, "Close")
    settled(phone)
    expect(phone.get_by_role("button", name="Fetch the official list")).to_have_count(0)
    assert list(words.Lexicon.load("da")) == ["HUSE"]


def test_the_bokmaal_offer_comes_until_it_is_answered(phone):
    advised(phone, json.dumps(typed("E") | {"language": "nb"}).encode())
    expect(phone.locator("#offer")).to_contain_text("NSF")
    press(phone, "No thanks")
    expect(phone.locator("#offer")).to_have_count(0)
    assert [bool(words.official_list_offer(code)) for code in ("nb", "da")] == [False, True]
