"""What the analysis teaches, and what it keeps back when hints come first, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.review.test_mistakes import whole_game
from tests.web.advising import choose, new_tiles, press, visit
from tests.web.examples import file, played

pytestmark = pytest.mark.usefixtures("searched")


def analysed(page, named):
    visit(page)
    with page.expect_response("**/api/games/review*") as answered:
        choose(page, *(file(json.dumps(p.to_dict()).encode(), f"{name}.json") for name, p in named))
    expect(page.locator(".analysis")).to_be_visible()
    return answered.value.json()["games"]


def test_a_game_has_reasons_a_curve_a_ledger_and_leftovers(phone):
    [game] = analysed(phone, whole_game()[0])
    worst = game["turns"][game["costliest"][0]]
    expect(phone.locator(".lesson .reason")).to_have_text(worst["reasons"])
    grades = [turn["grade_text"] for turn in game["turns"] if turn["grade"]]
    expect(phone.locator(".turn .grade")).to_have_text(grades)
    expect(phone.locator(".curve path")).to_have_count(len(game["turns"]))
    expect(phone.locator(".curve path.swing")).to_have_count(1)
    expect(phone.locator(".curve")).to_contain_text(f"swung on turn {game['swing']['turn'] + 1},")
    phone.locator(".curve circle").first.click()
    expect(phone.locator(".lesson h3")).to_contain_text(f"Turn {min(game['mistakes']) + 1} cost")
    phone.locator(".ledger summary").click()
    ledger = phone.locator(".ledger b").all_inner_texts()
    *parts, lead = (int(text.replace("−", "-")) for text in ledger)
    assert min(*parts, lead) < 0  # so that there is a minus sign to look at
    assert not re.search(r"-\d", phone.locator(".analysis").inner_text())
    assert sum(parts) == lead == game["scores"][0] - game["scores"][1]
    expect(phone.locator(".leftovers")).to_contain_text("{}–{}".format(*game["scores"]))
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_hints_first_keeps_the_better_moves_back(phone):
    options = json.dumps({"format": 1, "value": {"hints": True}})
    phone.add_init_script(f"localStorage['feudbot.advice.options'] = {options!r}")
    named = whole_game()[0]
    game, alone = analysed(phone, [*named[1:4], ("other", played(2)[8][0])])
    worst, view = game["turns"][game["costliest"][0]], phone.locator(".analysis")
    phone.locator(".costliest button").first.click()
    assert len(new_tiles(phone, ".analysis")) == len(worst["placements"])
    expect(view).not_to_contain_text(worst["shown"][1]["text"])
    expect(view.locator(".reason")).to_have_count(0)
    press(phone, "Show the better move")
    expect(view).to_contain_text(worst["shown"][1]["text"])
    assert len(new_tiles(phone, ".analysis")) == len(worst["best"]["placements"])
    phone.locator("#analysis-game-1").click()
    expect(view).to_contain_text("The best move is hidden")
    # The board's own words are listed, and the best move may make one of them again.
    best, on_board = alone["study"]["advice"]["candidates"][0]["word"], alone["study"]["words"]
    assert view.inner_text().count(best) == sum(best in word for word in on_board)
    assert new_tiles(phone, ".analysis") == ()
