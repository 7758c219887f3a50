"""The phone app as one document with one worker, which loses nothing while it starts."""

import json

from playwright.sync_api import expect

from scripts.app_driver import call, install, wait_until
from scripts.build_app import archives
from tests.web.advising import ban, choose, listed, press, settled
from tests.web.app.releases import with_changed_page
from tests.web.examples import SCREENSHOT, played, screenshot

# While the entry is set, the engine gets no question, as if it were still starting.
SLOW_START = """if (location.protocol === "http:" && localStorage.starting)
  Worker.prototype.postMessage = () => {};"""
QUICK = json.dumps({"format": 1, "value": {"seconds": 0.1}})


def think_briefly(page):
    page.evaluate("(options) => { localStorage['feudbot.advice.options'] = options; }", QUICK)


def open_section(page, name):
    page.locator("nav").get_by_role("link", name=name).click()


def test_one_worker_serves_every_view(offline):
    think_briefly(offline)
    wait_until(offline, "engine", "ready")
    [worker] = offline.workers
    choose(offline, *(screenshot(played(seed)[4][0]) for seed in (1, 2)))
    expect(listed(offline).locator(".move")).to_have_count(2)
    offline.locator(".game a").first.click()
    word = settled(offline)
    for section, part in ("Practice", "#setup"), ("Puzzles", "#rack .tile"):
        open_section(offline, section)
        expect(offline.locator(part).first).to_be_visible()
    open_section(offline, "My games")
    assert settled(offline) == word
    offline.locator("#overview").click()
    offline.get_by_role("link", name="See the review").click()
    expect(offline.locator("html")).to_have_attribute("data-view", "review")
    assert offline.workers == [worker]


def test_a_ban_and_a_picture_outlast_another_view_a_reload_and_an_update(
    host, files, opened, tmp_path
):
    with opened(tmp_path / "profile") as context:
        context.add_init_script(SLOW_START)
        install(page := context.new_page(), host.app)
        think_briefly(page)
        choose(page, SCREENSHOT)
        word = settled(page)
        page.evaluate("localStorage.starting = 1")
        page.reload()
        ban(page, word)
        expect(page.locator(".headline h2")).not_to_have_text(word)
        position = played(1)[4][0]
        choose(page, screenshot(position))
        expect(page.locator("#verdict")).to_have_count(0)
        open_section(page, "Practice")
        open_section(page, "My games")
        archives.to_folder(with_changed_page(files, lambda _: {"new.json": b"{}"}), host.folder)
        page.reload()
        expect(page.locator("#waiting .spinner")).to_be_visible()

        page.locator("#app-status .waiting").wait_for()
        page.evaluate("localStorage.removeItem('starting')")
        with page.expect_navigation():
            press(page, "Update")
        settled(page)
        expect(page.locator("#overview")).to_contain_text("{}–{}".format(*position.scores))
        assert call(page, "/api/words/da")["banned"] == [word]
