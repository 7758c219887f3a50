"""Whom the advice assumes, and saying otherwise, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from feudbot.messages import say
from tests.web.advising import choose, press, settled, visit
from tests.web.examples import played


@pytest.mark.usefixtures("searched")
def test_the_player_overrules_the_rating_and_the_game_remembers_it(phone):
    def assume(level, label):
        press(phone.locator("#opponent"), "Change")
        phone.get_by_label("Opponent's level").select_option(label=label)
        expect(phone.locator("#opponent")).to_contain_text(say(f"assumes_{level}"))
        phone.keyboard.press("Escape")
        settled(phone)
        return int("".join(filter(str.isdigit, phone.locator(".chance").inner_text())))

    visit(phone)
    choose(phone, json.dumps(played(1)[6][0].to_dict() | {"scores": [60, 130]}).encode())
    settled(phone)
    assert assume("expert", "An expert") < 50 < assume("beginner", "A beginner")
    phone.reload()
    settled(phone)
    expect(phone.locator("#opponent")).to_contain_text(say("assumes_beginner"))
