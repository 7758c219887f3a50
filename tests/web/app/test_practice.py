"""Practice games in the phone app, and carrying one between it and a server."""

from playwright.sync_api import expect

from tests.web.finger import Finger
from tests.web.playing import game_of, lay, press, says, settled, sit


def carry(source, target, name):
    for step in ("Practice games", f"More about {name}"):
        press(source, step)
    with source.expect_download() as download:
        press(source, "Save the game to a file")
    press(source, "Close")
    press(source, "Close")
    press(target, "Practice games")
    with target.expect_file_chooser() as chooser:
        press(target, "Open from a file")
    chooser.value.set_files(download.value.path())
    expect(target.get_by_role("dialog")).to_have_count(0)
    expect(target.locator("#history caption")).to_have_text(name)


def test_a_game_is_carried_to_the_app_played_beside_another_and_carried_back(offline, phone):
    sit(phone, teacher=True, spelling="ten", hints=3)
    offline.get_by_role("link", name="Practice").click()
    offline.get_by_label("The game's name").fill("In the train")
    Finger(offline).double_tap(offline.get_by_role("button", name="Start"))
    expect(offline.locator("#history caption")).to_have_text("In the train")
    carry(phone, offline, "Game 1")

    for _ in range(2):
        lay(offline, [(6, 7, "X")])
        Finger(offline).double_tap(offline.locator("#primary"))
        says(offline, "lacks XM")
    lay(offline, [(6, 7, "A")])
    press(offline, "Play")
    says(offline, "The computer is thinking")
    offline.reload()
    says(offline, "The computer played")
    settled(offline)
    lesson = offline.locator("#notes .lesson p").text_content()
    assert "AM cost" in lesson
    expect(offline.locator("#problem")).to_be_empty()

    carry(offline, phone, "Game 1")
    expect(phone.locator("#notes .lesson p")).to_have_text(lesson)
    assert [turn.kind for turn in game_of(phone).turns] == ["misspelt", "play", "play"]
    press(offline, "Practice games")
    expect(offline.locator("button.game b")).to_have_text(["Game 1", "In the train"])
