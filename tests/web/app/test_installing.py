"""Getting the phone app, and its updates, onto a phone."""

import json
import random

import pytest
from playwright.sync_api import expect

from feudbot.messages.catalogue import page_labels
from scripts.app_driver import call, install, wait_until
from scripts.build_app import archives
from scripts.drawn_games import random_position
from tests.web.advising import choose, press, settled
from tests.web.app.releases import with_changed_page
from tests.web.examples import SCREENSHOT, screenshot, typed


def next_release(files, mark):
    """The same app with another welcome."""
    name, new = "labels/en.json", mark.encode()
    return with_changed_page(
        files, lambda page: {name: page[name].replace(b"From screenshot", new)}
    )


def test_a_first_visit_on_a_poor_connection(host, opened, tmp_path):
    host.withheld = ("parts/numpy-",)
    with opened(tmp_path / "profile") as context:
        page = context.new_page()
        page.goto(host.app)
        wait_until(page, "engine", "unstarted")
        host.withheld = ("parts/nn-", "parts/sv-")
        with page.expect_navigation():
            press(page, "Try again")
        choose(page, SCREENSHOT)  # before the engine is there
        assert settled(page)
        wait_until(page, "offline", "incomplete")
        norwegian = call(page, "/api/read", screenshot(random_position("nb", random.Random(1))))
        assert "language_lacks_list" in [doubt["code"] for doubt in norwegian["doubts"]]
        swedish = typed("AEILNST", "sv", "ES")
        assert "not on this phone yet" in call(page, "/api/best", swedish)["error"]
        host.withheld = ()
        press(page.locator("#app-status"), "Try again")
        expect(page.locator("#app-status")).to_contain_text("works in flight mode")
        assert call(page, "/api/best", swedish, strategy="greedy")["candidates"]
    large = [path for path in host.asked if path.endswith((".wasm", ".zip"))]
    assert len(large) == len(set(large)) == 2


def test_an_update_is_offered_only_when_it_is_whole(host, files, opened, tmp_path):
    with opened(tmp_path / "profile") as context:
        page, other = context.new_page(), context.new_page()
        install(page, host.app)
        call(page, "/api/words/da/ban", {"words": ["HUS"]})
        newer = next_release(files, "Newer")
        cut_short = {name: data[:-9] for name, data in newer.items() if name.endswith("en.json")}
        archives.to_folder(newer | cut_short, host.folder)
        ended = page.evaluate("""async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
          return installing.state;
        }""")
        assert ended == "redundant"
        page.reload()
        expect(page.locator("#welcome")).to_contain_text("From screenshot")
        assert call(page, "/api/words/da")["banned"] == ["HUS"]
        expect(page.locator("#app-status")).to_be_empty()

        archives.to_folder(newer, host.folder)
        host.asked.clear()
        other.goto(host.app)
        expect(other.locator("#app-status")).to_contain_text("A new version is ready")
        expect(other.locator("#welcome")).to_contain_text("From screenshot")
        assert not [path for path in host.asked if "/parts/" in path]
        # Chromium may put the takeover off for minutes, if the old worker is still serving files.
        for tab in page, other:
            wait_until(tab, "engine", "ready")
            wait_until(tab, "offline", "saved", "ready")
        host.withheld = ("/",)
        press(other, "Update")
        for tab in page, other:
            expect(tab.locator("#welcome")).to_contain_text("Newer")
        assert call(other, "/api/words/da")["banned"] == ["HUS"]


def test_a_first_move_shows_at_once_and_a_new_screenshot_ends_the_search(offline):
    offline.evaluate("""localStorage.setItem(
      "feudbot.advice.options", JSON.stringify({ format: 1, value: { seconds: 30 } }))""")
    offline.reload()
    choose(offline, screenshot(random_position("da", random.Random(3), 40)))
    expect(offline.locator("#verdict:has(.headline) .checking")).to_be_visible()
    jobs = (
        "python.runPython('import gc; sum(type(x).__name__ == \"Job\" for x in gc.get_objects())')"
    )
    assert offline.workers[0].evaluate(jobs) == 1
    choose(offline, json.dumps(typed(rack="")).encode())
    expect(offline.locator("#enter-rack")).to_be_visible()
    call(offline, "/api/words/da")
    assert offline.workers[0].evaluate(jobs) == 0


def test_the_word_forms_the_puzzles_and_the_licences_in_flight_mode(offline):
    def has_forms():
        path = "/app/feudbot/dictionaries/da/forms.gz"
        return offline.workers[0].evaluate(f"python.FS.analyzePath('{path}').exists")

    wait_until(offline, "worker", "resting")
    assert not has_forms()
    checked = call(offline, "/api/words/da/check", word="recks")
    assert (checked["forms"][0]["lemma"], has_forms()) == ("reck", True)
    assert offline.evaluate("fetch('manifest.webmanifest').then((found) => found.ok)")
    offline.goto("puzzles.html?puzzle=free-grid")
    expect(offline.locator("#standings")).to_contain_text("for this phone only")
    press(offline, "Settings")
    offline.get_by_role("link", name="Sources and licences").click()
    offline.get_by_text("Dansk · Danish", exact=True).click()
    expect(offline.get_by_text("Stavekontrolden - Danish dictionary")).to_be_visible()


@pytest.mark.parametrize("is_safari", [False, True])
def test_a_browser_that_may_clear_the_data_is_named_once_with_two_ways_out(offline, is_safari):
    offline.add_init_script("navigator.storage.persist = async () => false")
    if is_safari:
        offline.add_init_script("navigator.standalone = false")
    offline.reload()
    call(offline, "/api/words/da/ban", {"words": ["HUS"]})
    offline.locator("#app-status .mayClear .primary").click()
    steps = page_labels("en")["app"]["protecting"]["apple" if is_safari else "others"]
    expect(offline.locator("#how-to-install")).to_have_text(steps)
    offline.locator("#save-copy").click()
    with offline.expect_download():
        press(offline, "Save to a file")
    offline.reload()
    for word in "KAT", "BIL":
        call(offline, "/api/words/da/ban", {"words": [word]})
    expect(offline.locator("#app-status .mayClear")).to_have_count(0)


def test_a_page_that_is_kept_for_the_back_button_ends_its_worker_and_starts_afresh(offline):
    send = "(type) => { dispatchEvent(new PageTransitionEvent(type, { persisted: true })); }"
    wait_until(offline, "engine", "ready")
    with offline.workers[0].expect_event("close"):
        offline.evaluate(send, "pagehide")
    with offline.expect_navigation():
        offline.evaluate(send, "pageshow")
    assert call(offline, "/api/words/da")["banned"] == []
