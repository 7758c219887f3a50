"""The coach in the phone app, in flight mode."""

from playwright.sync_api import expect

from tests.web import playing
from tests.web.training import card_on_show, give_up, judged


def test_a_player_with_no_games_trains_on_words_and_a_position(offline):
    offline.get_by_role("link", name="Today's training").click()
    playing.press(offline, "Start")
    asked, kinds = [], set()
    while len(kinds) < 2:  # the words come at once, and a position when it has been made
        asked.append(card_on_show(offline))
        if is_position := offline.locator("#board").count():
            for _ in "asked", "sure":
                playing.press(offline, "Pass")
            judged(offline, "wrong")
            expect(offline.locator(".choices small")).to_have_text(
                ["Best", "Tempting", "Your answer"]
            )
        else:
            give_up(offline)
            expect(offline.locator(".meaning a")).to_be_visible()
        kinds.add(is_position)
        playing.press(offline, "Next")
    offline.goto("train.html")
    playing.press(offline, "Continue")
    assert card_on_show(offline) not in asked
