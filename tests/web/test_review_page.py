"""The review of a filed game, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from feudbot import words
from feudbot.review.reviewer import Reviewer
from feudbot.rules import spell
from feudbot.service.history import reviews
from tests.review.test_mistakes import whole_game
from tests.stored import IDA, ask, file_position
from tests.web.advising import laid, new_tiles, press
from tests.web.examples import played, smudged
from tests.web.fitting import SMALL_SCREENS, assert_fits, turn_to

pytestmark = pytest.mark.usefixtures("searched")

ROUTE = "**/api/games/review*"
MARKUP = "<img src=x onerror=alert(1)>"


def filed(*turns, seed=1):
    """The id of a game with my positions on these turns."""
    return [file_position(played(seed)[at][0]) for at in turns][-1]["game"]


def with_a_blunder():
    return [file_position(position) for _, position in whole_game()[0][1:4]][-1]["game"]


def store(page, name, value):
    entry = json.dumps({"format": 1, "value": value})
    page.context.add_init_script(f"localStorage['feudbot.{name}'] ??= {entry!r}")


def visit(page, game):
    store(page, "play.owner", IDA)
    page.goto(f"/?review={game}")


def finished(page):
    page.locator(".report:not(:has(progress))").wait_for()


def reviewed(page, game):
    visit(page, game)
    finished(page)
    return ask("POST /api/games/review", owner=IDA, game=game)


def call(page, module, name):
    page.evaluate(f"async () => (await import('/static/{module}.js')).{name}")


def hold(page):
    """Keep back each question that takes thinking, in the list that is returned."""
    held = []

    def sort(route):
        if route.request.post_data_json["judge"] == 0:
            route.continue_()
        else:
            held.append(route)

    page.route(ROUTE, sort)
    return held


def next_held(page, held):
    while not held:
        page.wait_for_timeout(20)
    return held.pop()


def is_open(page, at):
    expect(page.locator(".turn-view h2")).to_contain_text(f" {at + 1} · ")


def test_a_whole_game_opens_on_its_result_curve_and_graded_turns(phone):
    id = [file_position(position) for _, position in whole_game()[0]][-1]["game"]
    ask("POST /api/games/set", owner=IDA, game=id, name=MARKUP)
    game = ask("POST /api/games/review", owner=IDA, game=id)
    phone.set_viewport_size({"width": 390, "height": 720})
    visit(phone, id)
    score, grades = "{}–{}".format(*game["scores"]), [t["grade"] for t in game["turns"]]
    expect(phone.locator(".result")).to_contain_text(score)
    expect(phone.locator(".way-back .opponent")).to_have_text(MARKUP)
    for part in ".result", ".course svg", ".grade-counts", "#review-turn-4":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    marks = phone.locator(".turn .badge").evaluate_all("all => all.map(it => it.dataset.mark)")
    assert marks == [grade for grade in grades if grade]
    for grade in set(marks):
        expect(phone.locator(f"[data-grade={grade}] b")).to_have_text(str(grades.count(grade)))
    expect(phone.locator(".line .known")).to_have_count(len(grades))
    expect(phone.locator(".line .swing")).to_have_count(1)
    expect(phone.locator(".leftovers")).to_contain_text(score)

    phone.locator(".ledger summary").click()
    ledger = phone.locator(".ledger b").all_inner_texts()
    *parts, lead = (int(text.replace("−", "-")) for text in ledger)
    assert min(*parts, lead) < 0  # so that there is a minus sign to look at
    assert sum(parts) == lead == game["scores"][0] - game["scores"][1]
    worst = game["mistakes"][0]
    phone.locator(f".mistakes [data-turn='{worst}']").click()
    is_open(phone, worst)
    expect(phone.locator(".reason")).to_contain_text(game["turns"][worst]["word"], ignore_case=True)
    said = "\n".join(phone.locator(".report :not(:has(*))").all_text_contents())
    assert not re.search(r"-\d|\d\.\d", said)


def test_it_fills_in_and_a_waiting_turn_is_not_one_that_cannot_be_judged(phone):
    held = hold(phone)
    visit(phone, filed(0, 2, 6))
    expect(phone.locator(".turn .word")).to_have_text([move.word for _, move in played(1)[:6]])
    for waiting in 2, 1:
        expect(phone.locator(".turn [data-mark=waits]")).to_have_count(waiting)
        expect(phone.locator("progress")).to_have_attribute("value", str(2 - waiting))
        expect(phone.locator(".turn [data-mark=unjudged]")).to_have_count(1)
        expect(phone.locator(".ledger, p.totals, #review-worst, .line .unknown")).to_have_count(0)
        next_held(phone, held).continue_()
    finished(phone)
    expect(phone.locator(".ledger, p.totals, .line .unknown")).to_have_count(3)


def test_it_ends_with_little_extra_work_when_the_store_keeps_no_verdict(phone, monkeypatch):
    judged, verdict = [], Reviewer.verdict
    monkeypatch.setattr(Reviewer, "verdict", lambda *a: judged.append(a[1]) or verdict(*a))
    monkeypatch.setattr(reviews, "keep_verdicts", lambda *_: None)
    visit(phone, filed(0, 2, 4, 6, 8))
    finished(phone)
    assert judged == [0, 0, 2, 0, 2, 4, 6]


def test_a_cut_leaves_it_unfinished_until_it_is_tried_again(phone):
    held = hold(phone)
    visit(phone, filed(0, 2))
    next_held(phone, held).abort()
    expect(phone.locator("#problem")).to_be_visible()
    expect(phone.locator("progress, .ledger")).to_have_count(0)
    phone.locator(".totals button").click()
    next_held(phone, held).continue_()
    expect(phone.locator(".ledger")).to_be_visible()
    expect(phone.locator("#problem")).to_be_empty()


def test_leaving_stops_the_work_and_another_game_shows_nothing_of_the_first(phone):
    first, second, held = filed(0, 2), filed(0, 2, seed=2), hold(phone)
    visit(phone, first)
    for address in f"./?review={second}", "./":
        unanswered = next_held(phone, held)
        with phone.expect_event("requestfailed"):
            call(phone, "shell/history", f"go('{address}')")
        unanswered.abort()
        expect(phone.locator(".turn .word", has_text=played(1)[0][1].word)).to_have_count(0)


def test_an_open_turn_outlasts_a_reload_and_its_position_and_back_closes_it(page):
    id, (position, move) = filed(0, 2, 4), played(1)[2]
    game = reviewed(page, id)
    page.locator("#review-turn-2").click()
    page.reload()
    is_open(page, 2)
    assert new_tiles(page, ".report") == laid(move)
    page.locator("#review-move-best").click()
    better = new_tiles(page, ".report")
    assert [tile[:2] for tile in better] == [
        tuple(tile[:2]) for tile in game["turns"][2]["best"]["placements"]
    ]
    page.locator("#review-open").click()
    expect(page).to_have_url(re.compile(game["positions"][game["turns"][2]["file"]]))
    expect(page.locator("#rack .letter")).to_have_text([t.strip("?") for t in position.rack])
    page.go_back()
    is_open(page, 2)
    assert new_tiles(page, ".report") == better
    page.go_back()
    expect(page.locator(".report.open")).to_have_count(0)
    expect(page.locator("#review-turn-2")).to_be_focused()
    page.go_forward()
    is_open(page, 2)

    page.locator("nav a").first.click()
    call(page, "shell/history", f"go('./?review={id}')")
    expect(page.locator(".report:not(.open) .result")).to_be_visible()


def test_a_turn_fits_small_screens_and_keeps_its_layout_from_step_to_step(new_page):
    page = new_page(locale="da-DK")
    reviewed(page, with_a_blunder())
    page.locator("#review-turn-0").click()
    steps = "#review-previous", "#review-next"
    together = ".report .board", *steps, ".turn-view h2", "#review-close", ".choices"
    expect(page.locator(steps[0])).to_be_disabled()
    for screen in SMALL_SCREENS:
        turn_to(page, screen)
        assert_fits(page, *together)
        boxes = [page.locator(part).bounding_box() for part in (together[0], *steps)]
        page.locator(steps[1]).dblclick()
        is_open(page, 2)
        for at in 1, 0:
            page.locator(steps[0]).press("Enter")
            is_open(page, at)
            assert_fits(page, *together)
            assert [page.locator(part).bounding_box() for part in (together[0], *steps)] == boxes


def test_a_coached_game_keeps_the_better_move_back(phone):
    ask("POST /api/games/set", owner=IDA, game=(id := with_a_blunder()), coached=True)
    game = reviewed(phone, id)
    worst, view = game["turns"][game["mistakes"][0]], phone.locator(".report")
    phone.locator("#review-worst").click()
    assert len(new_tiles(phone, ".report")) == len(worst["placements"])
    expect(view).not_to_contain_text(worst["best"]["word"], ignore_case=True)
    expect(view.locator(".reason")).to_have_count(0)
    phone.locator("#review-move-best").click()
    expect(view.locator(".choices")).to_contain_text(worst["best"]["word"])
    expect(view.locator(".reason")).to_be_visible()
    assert len(new_tiles(phone, ".report")) == len(worst["best"]["placements"])


def test_a_lone_screenshot_has_its_doubts_and_its_move_unless_it_is_coached(phone):
    position = played(2)[8][0]
    picture = smudged(position.to_dict(), position.placed[0][:2])
    entry = ask("POST /api/games/add", data=picture, owner=IDA, file=MARKUP)
    ask("POST /api/games/set", owner=IDA, game=entry["game"], coached=True)
    best = reviewed(phone, entry["game"])["study"]["advice"]["candidates"][0]
    expect(phone.locator(".study")).not_to_contain_text(best["word"])
    assert new_tiles(phone, ".report") == ()
    assert not ask("POST /api/games/position", owner=IDA, id=entry["id"])["saw_answer"]
    ask("POST /api/games/set", owner=IDA, game=entry["game"], coached=False)
    with phone.expect_response("**/api/games/advised*"):
        phone.reload()
    assert ask("POST /api/games/position", owner=IDA, id=entry["id"])["saw_answer"]
    expect(phone.locator(".doubts p").first).to_contain_text(MARKUP)
    expect(phone.locator(".study")).to_contain_text(best["word"], ignore_case=True)
    assert len(new_tiles(phone, ".report")) == len(best["placements"])
    phone.locator("#review-latest").click()
    expect(phone).to_have_url(re.compile(entry["id"]))


def test_gaps_and_scores_that_disagree_are_told_in_danish_too(new_page):
    page, (first, second) = new_page(locale="da-DK"), (played(1)[at][0].to_dict() for at in (8, 10))
    second["scores"][0] += 100
    file_position(first)
    game = reviewed(page, file_position(second, name="sidst.png")["game"])
    expect(page.locator(".report .warning")).to_contain_text("Pointene i sidst.png")
    expect(page.locator(".report .gap")).to_have_count(len(game["gaps"]))
    assert game["gaps"]


def test_a_skipped_turn_is_judged_once_its_rack_is_typed_and_again_after_a_ban(phone):
    id = filed(0, 4)
    reviewed(phone, id)
    phone.locator("#review-turn-2").click()
    phone.locator("#type-rack").click()
    phone.get_by_role("dialog").get_by_role("textbox").fill(spell(played(1)[2][0].rack))
    press(phone, "Judge the turn")
    expect(phone.locator("#review-move-best")).to_be_visible()
    is_open(phone, 2)
    best = phone.locator("#review-move-best b").inner_text()
    words.ban("da", [best])
    call(phone, "settings/options", "wordsChanged()")
    finished(phone)
    assert best not in phone.locator(".choices b").all_inner_texts()


def test_a_change_that_this_tab_had_under_way_is_followed(phone):
    id = filed(0, 2)
    reviewed(phone, id)
    before = phone.locator(".result").inner_text()
    call(phone, "games/filed", f"changeGames('/set', {{body: {{game: '{id}', resigned: 'me'}}}})")
    expect(phone.locator(".result")).not_to_have_text(before)


def test_a_game_that_another_tab_deletes_or_that_never_was_leads_back(phone):
    id = filed(0, 2)
    reviewed(phone, id)
    phone.locator("#review-turn-0").click()
    other = phone.context.new_page()
    other.goto("/?review=unknown")
    expect(other.locator(".gone")).to_be_visible()
    call(other, "games/filed", f"changeGames('/delete', {{body: {{game: '{id}'}}}})")
    expect(phone.locator(".report")).to_have_count(0)
    phone.locator(".gone a").click()
    expect(phone.locator("html")).to_have_attribute("data-view", "games")
