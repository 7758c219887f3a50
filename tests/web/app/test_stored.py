"""The player's data in the phone app."""

from playwright.sync_api import expect

from feudbot import words
from scripts.app_driver import call, wait_until
from tests.web.advising import choose, press, settled
from tests.web.examples import SCREENSHOT
from tests.web.playing import key_of
from tests.web.playing import press as press_in_game
from tests.web.playing import settled as game_settled


def banned(page):
    return call(page, "/api/words/da")["banned"]


def test_a_ban_a_game_and_a_practice_turn_survive_closing_the_browser(open_offline):
    with open_offline() as page:
        choose(page, SCREENSHOT)
        word = settled(page)
        page.locator("#rejected").click()
        page.get_by_role("checkbox", name=word).check()
        press(page, "Ban and show the next move")
        expect(page.locator("#undo")).to_be_visible()
        page.get_by_role("link", name="Practice").click()
        press_in_game(page, "Start")
        game_settled(page)
        press_in_game(page, "Pass")
        press_in_game(page, "Pass")
        game_settled(page)
        key = key_of(page)._asdict()
        game = call(page, "/api/play", **key)["game"]
        assert len(game["turns"]) >= 2
    with open_offline() as page:
        assert settled(page) != word
        assert banned(page) == [word]
        assert call(page, "/api/play", **key)["game"]["turns"] == game["turns"]
        press(page, "Games")
        expect(page.get_by_role("dialog")).to_contain_text("Danish")


def test_two_tabs_keep_each_other_s_changes(offline):
    other = offline.context.new_page()
    other.goto(offline.url)
    for page, word in (offline, "HUS"), (other, "KAT"), (offline, "BIL"):
        call(page, "/api/words/da/ban", {"words": [word]})
    call(other, "/api/words/da/undo", {"words": ["HUS"]})
    assert banned(offline) == banned(other) == ["BIL", "KAT"]


def test_a_tab_that_is_closed_in_mid_write_stores_all_or_nothing(offline):
    call(offline, "/api/words/da/allow", {"words": ["HUS"]})
    # A ban changes two files. The tab is ended when the first is in the transaction.
    offline.workers[0].evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...given) {
        put.apply(this, given);
        postMessage({ topic: "test", state: "writing" });
        for (;;);
      };
    }""")
    offline.evaluate("""async () => {
      const here = document.querySelector("script").src;
      const { api } = await import(new URL("../shared/api.js", here));
      api("/api/words/da/ban", { body: { words: ["HUS"] } });
    }""")
    wait_until(offline, "test", "writing")
    other = offline.context.new_page()
    other.goto(offline.url)
    offline.close()
    own = call(other, "/api/words/da")
    assert (own["allowed"], own["banned"]) == (["HUS"], [])


def test_a_full_store_is_said_and_changes_nothing(offline):
    call(offline, "/api/words/da/ban", {"words": ["HUS"]})
    offline.workers[0].evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      self.makeRoom = () => { IDBObjectStore.prototype.put = put; };
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    assert "no room" in call(offline, "/api/words/da/ban", {"words": ["KAT"]})["error"]
    assert "no room" in call(offline, "/api/play/new", {"settings": {}})["error"]
    assert (banned(offline), call(offline, "/api/play")["game"]) == (["HUS"], None)
    assert "position" in call(offline, "/api/read", SCREENSHOT)  # whose language is not kept
    offline.workers[0].evaluate("makeRoom()")
    call(offline, "/api/words/da/ban", {"words": ["KAT"]})
    assert banned(offline) == ["HUS", "KAT"]


def test_a_store_from_a_later_release_is_left_alone_and_said(offline):
    wait_until(offline, "engine", "ready")
    listing = """async (later) => {
      const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
      const database = await done(indexedDB.open("feudbot"));
      const store = database.transaction("home", "readwrite").objectStore("home");
      return done(later ? store.put(later, "/") : store.get("/"));
    }"""
    offline.evaluate(listing, {"format": 2})
    offline.reload()
    expect(offline.locator("#app-status")).to_contain_text("will not store anything")
    call(offline, "/api/words/da/ban", {"words": ["HUS"]})
    assert banned(offline) == ["HUS"]
    assert offline.evaluate(listing, None) == {"format": 2}


def test_data_goes_between_the_app_and_the_server_by_file(offline, phone, tmp_path):
    def your_data(page):
        press(page, "Settings")
        press(page, "Save or restore")

    def carry(source, target):
        with source.expect_download() as download:
            press(source, "Save to a file")
        with target.expect_file_chooser() as chooser:
            press(target, "Restore from a file")
        chooser.value.set_files(download.value.path())
        expect(target.get_by_role("dialog").get_by_role("listitem").first).to_be_visible()

    assert call(offline, "/api/words/en/import", b"cat\ndog\ncaf\xe9\n", force=True)["kept"] == 3
    call(offline, "/api/words/da/ban", {"words": ["HUS"]})
    words.ban("da", ["KAT"])
    phone.goto("/")
    your_data(offline), your_data(phone)
    carry(offline, phone), carry(phone, offline)
    assert banned(offline) == sorted(words.own_words("da").banned) == ["HUS", "KAT"]
    offline.reload()
    assert call(offline, "/api/words/en")["size"] == len(words.Lexicon.load("en")) == 3
