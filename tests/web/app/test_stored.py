"""The player's data in the phone app."""

import json

import pytest
from playwright.sync_api import expect

from feudbot import words
from scripts.app_driver import call, wait_until
from tests.service.test_backup import saved
from tests.service.test_upgrades import GAME, write_old_home
from tests.stored import as_saved, files_in, opened_game
from tests.web.advising import ban, choose, press, settled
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
        ban(page, word)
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
        page.locator(".game a").click()
        assert settled(page) != word
        assert banned(page) == [word]
        assert call(page, "/api/play", **key)["game"]["turns"] == game["turns"]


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
    offline.workers[0].evaluate(NO_ROOM)
    assert "no room" in call(offline, "/api/words/da/ban", {"words": ["KAT"]})["error"]
    assert "no room" in call(offline, "/api/play/new", {"game": "1" * 16})["error"]
    assert (banned(offline), call(offline, "/api/play/games")["games"]) == (["HUS"], [])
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
    offline.evaluate(listing, {"format": 3})
    offline.reload()
    expect(offline.locator("#app-status")).to_contain_text("will not store anything")
    call(offline, "/api/words/da/ban", {"words": ["HUS"]})
    assert banned(offline) == ["HUS"]
    assert offline.evaluate(listing, None) == {"format": 3}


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


AS_RELEASED = """async (files) => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const database = await done(indexedDB.open("feudbot"));
  const store = database.transaction("home", "readwrite").objectStore("home");
  store.clear();
  for (const [path, bytes] of Object.entries(files)) store.put(Uint8Array.from(bytes), path);
  const stamps = Object.fromEntries(Object.keys(files).map((path) => [path, "old"]));
  await done(store.put({ format: 1, stamps }, "/"));
}"""
NO_ROOM = """() => {
  const put = IDBObjectStore.prototype.put;
  self.makeRoom = () => { IDBObjectStore.prototype.put = put; };
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def with_old_files(page, files):
    wait_until(page, "engine", "ready")
    page.evaluate(AS_RELEASED, {name: list(data) for name, data in files.items()})


def game_names(page):
    return sorted(game["name"] for game in call(page, "/api/play/games")["games"])


def test_what_the_release_stored_opens_even_on_a_full_phone_and_with_a_new_id(open_offline, home):
    write_old_home(home)
    words.ban("da", ["HUS"])
    with open_offline() as page:
        with_old_files(page, files_in(home))
        page.workers[0].evaluate(NO_ROOM)
        names = game_names(page)
        assert (len(names), banned(page)) == (3, ["HUS"])
        page.workers[0].evaluate("makeRoom()")
        call(page, "/api/play/games/delete", {"game": "11111111"})
        page.evaluate("localStorage.clear()")
    with open_offline() as page:
        assert game_names(page) == [name for name in names if name != "Replaced"]
        assert len(call(page, "/api/puzzle/archive", puzzle="three-plays")["played"]) == 1


@pytest.mark.parametrize(("release", "count"), [("a3ab24f", 1), ("09efedb", 6)])
def test_a_releases_real_folder_opens_whole(offline, shared, release, count):
    with_old_files(offline, old := files_in(shared / "released" / f"home-{release}"))
    listed = call(offline, "/api/play/games")
    assert (len(listed["games"]), listed["unreadable"]) == (count, [])
    for game in listed["games"]:
        assert call(offline, "/api/play", game=game["id"])["game"]["position"]["rack"]
    backup = call(offline, "/api/backup/save", b'{"kept": {}}')
    assert backup["warnings"] == []
    assert backup["content"]["files"].keys() == {name for name in old if name.startswith("words/")}
    assert {"result", "three_plays", "settings"} <= backup["content"]["documents"].keys()


def test_a_move_stores_a_few_chunks_of_a_large_store_and_another_tab_gets_them(offline):
    game = as_saved(opened_game(GAME))
    games = [game | {"id": f"{number:08x}", "name": "Old"} for number in range(400)]
    content = saved() | {"documents": {"practice_game": games}}
    assert call(offline, "/api/backup/restore", json.dumps(content).encode())["added"]
    other = offline.context.new_page()
    other.goto(offline.url)
    assert game_names(other) == ["Old"] * 400
    offline.workers[0].evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      self.keys = [];
      IDBObjectStore.prototype.put = function (value, key) {
        keys.push(key);
        return put.call(this, value, key);
      };
    }""")
    call(offline, "/api/play/games/rename", {"game": "000000c8", "name": "New"})
    chunks = [key for key in offline.workers[0].evaluate("keys") if key.startswith("feudbot.db")]
    assert 0 < len(chunks) <= 5
    assert game_names(other)[0] == "New"
