"""The questions that a player asks on the advice page, at a phone's size."""

import json
import re

import pytest
from playwright.sync_api import expect

from feudbot.rules import square_name
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.inference import holdings, infer
from scripts.measure_choices import bank
from tests.strategy.games import danish
from tests.web.advising import (
    advised,
    choose,
    laid,
    marked,
    new_tiles,
    press,
    settled,
    square,
    visit,
)
from tests.web.examples import SCREENSHOT, typed

pytestmark = pytest.mark.usefixtures("searched")


def figures(page, selector):
    texts = page.locator(selector).all_inner_texts()
    return [float(re.search(r"-?[\d.]+", text.replace("−", "-"))[0]) for text in texts]


def names(placements):
    return {square_name((row, column)) for row, column, _ in placements}


def lay(page, at, *slots):
    page.locator(f'#laying-board [data-at="{at}"]').click()
    for slot in slots:
        page.locator(f'#laying-rack [data-slot="{slot}"]').click()


def test_why_has_the_parts_that_add_up_and_draws_the_risk(phone, searched):
    advised(phone, SCREENSHOT)
    advice = searched[-1][1].advice
    expect(phone.locator(".parts, .reasons, #board .reply")).to_have_count(0)
    index, risky = next(
        (at, c) for at, c in enumerate(advice.candidates) if c.risk and c.risk.is_my_doing
    )
    phone.locator("#aim-all").click()
    phone.locator(f"#candidate-{index}").click()
    press(phone, "Close")
    phone.locator("#why").click()
    parts = figures(phone, ".parts tbody tr:not([data-part=value], [data-part=chance]) td")
    totals = figures(phone, ".parts [data-part=value] td") or [sum(parts[::2])] * 2
    assert [sum(parts[::2]), sum(parts[1::2])] == totals
    assert parts

    example = risky.risk.example
    expect(phone.locator(".reasons")).to_contain_text(f"{example.word} for {example.score}")
    phone.locator("#show-reply").click()
    assert marked(phone, "reply") == names(example.placements)


def test_an_empty_square_shows_its_threats_and_the_block_and_can_be_corrected(phone, searched):
    advised(phone, SCREENSHOT)
    best = searched[-1][1].advice.candidates[0]
    empty = next(at for at in ("K10", "L9") if at not in names(best.move.placements))
    with phone.expect_response("**/api/threats*block=true*") as response:
        square(phone, empty).click()
    answer, panel = response.value.json(), phone.locator("#threats")
    expect(panel).to_contain_text(answer["block_notes"][0]["message"])
    expect(panel).to_contain_text(answer["summary"]["message"])
    assert marked(phone, "reply") == names(answer["words"][0]["placements"])
    phone.locator("#threat-1").click()
    assert marked(phone, "reply") == names(answer["words"][1]["placements"])
    phone.locator("#threat-block").click()
    block = tuple((r, c, tile.upper()) for r, c, tile in answer["block"]["placements"])
    assert (new_tiles(phone), marked(phone, "reply")) == (block, set())

    phone.go_back()
    expect(panel).to_have_count(0)
    assert new_tiles(phone) == laid(best.move)

    square(phone, "A15").click()
    expect(panel).to_contain_text("No threat")
    press(panel, "Edit square")
    press(phone.locator(".sheet"), "DW")
    expect(square(phone, "A15")).to_have_text("DW")
    expect(panel).to_have_count(0)


def test_a_laid_move_is_rated(phone, searched):
    advised(phone, json.dumps(typed()).encode())
    press(phone, "How good is my move?")
    expect(phone.locator("#tap-to-correct")).to_be_hidden()  # a tap now lays a tile
    lay(phone, "A1", 4, 5)
    press(phone, "Rate it")
    expect(phone.locator("#my-move .warning")).to_contain_text("touch")
    press(phone, "Recall")
    lay(phone, "K8", 4)
    phone.reload(wait_until="networkidle")
    press(phone, "Rate it")
    verdict = phone.locator("#my-verdict")
    phone.locator("#why").click()
    expect(verdict).to_contain_text("HUSE is a sure word.")
    advice = searched[-1][1].advice
    best, [mine] = advice.candidates[0], advice.yours
    behind = f"{best.value - mine.value:.0f} points behind"
    expect(verdict).to_contain_text(behind)
    press(phone, "Close")
    expect(phone.locator("#standing")).to_contain_text(behind)
    assert (settled(phone), new_tiles(phone)) == ("HUSE", ((7, 10, "E"),))
    press(phone, "Best")
    assert new_tiles(phone) == laid(best.move)


def test_tiles_that_are_placed_in_the_screenshot_are_rated(phone, shared, searched):
    visit(phone)
    choose(phone, shared / "cases" / "my-move.png")
    for _ in ("before a reload", "after it"):
        assert settled(phone) == "SÆBE"
        expect(phone.locator(".headline")).to_contain_text("28 pointsYour move · L6 across")
        expect(phone.locator("#gist")).to_contain_text(
            searched[-1][1].advice.candidates[0].move.word
        )
        phone.reload()


def test_the_page_says_what_the_opponent_probably_lacks(phone):
    def lacks_a_blank(position):
        found = infer(position, danish(), Options(effort=0.1))
        return found and any(h.tile == "?" and h.chance < 0.06 for h in holdings(position, found))

    position = next(p for p, _ in bank(danish(), "casual", 40, 3) if lacks_a_blank(p)).to_dict()
    advised(phone, json.dumps(position).encode())
    phone.locator("#tiles-left").click()
    expect(phone.locator("#holdings")).to_contain_text("probably has no blank")
    press(phone, "Close")
    unmarked = json.dumps(position | {"last_move": None, "rack": position["rack"][0]}).encode()
    choose(phone, unmarked)
    expect(phone.locator("#rack .letter")).to_have_count(1)
    settled(phone)
    phone.locator("#tiles-left").click()
    expect(phone.locator("#unseen")).to_be_visible()
    expect(phone.locator("#holdings")).to_be_hidden()
