"""The coach in the phone app, in flight mode."""

from playwright.sync_api import expect

from tests.web.advising import press
from tests.web.training import card_on_show, give_up, judged


def test_a_player_with_no_games_trains_on_words_and_a_position(offline):
    offline.get_by_role("link", name="Today's training").click()
    press(offline, "Start")
    word = give_up(offline)
    expect(offline.locator(".meaning p").first).to_be_visible()
    expect(offline.locator("#card-title")).not_to_have_text("Card 1 of 8")  # a position has come
    offline.reload()
    press(offline, "Next")
    assert card_on_show(offline) != word
    expect(offline.locator("#card-title")).to_contain_text("Card 2 of")
    offline.locator("#pass").click()
    offline.locator("dialog .primary").click()
    judged(offline, "wrong")
    expect(offline.locator(".choices small")).to_have_text(["Best", "Tempting", "Yours now"])
